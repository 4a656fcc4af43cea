// @ts-check
// The page that takes the code is the answer to a POST, which Back and Reload could only post again.
// Its place in the history goes to the link itself, which shows the offer as it then stands.

const link = document.querySelector("[data-link]")?.getAttribute("data-link");
if (link && location.pathname !== link) history.replaceState(null, "", link + location.hash);
