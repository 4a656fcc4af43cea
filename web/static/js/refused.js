// @ts-check
// A refused form's page is the answer to a POST, so Back would ask to post it again. Once a form has left
// that page, nothing typed is at stake, and its place in the history goes to the page that the form came from.

const wasRefused = document.querySelector(".refusal") !== null;

addEventListener("submit", ({ target, defaultPrevented }) => {
  const posts = !defaultPrevented && target instanceof Element && target.matches("[method=post]");
  if (wasRefused && posts && document.referrer.startsWith(location.origin + "/")) history.replaceState(null, "", document.referrer);
});

// On a slow line, the browser scrolls to a refusal when only its start has arrived.
document.querySelector("[role=alert]:focus")?.scrollIntoView({ block: "nearest" });
