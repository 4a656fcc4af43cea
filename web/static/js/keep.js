// @ts-check
// A form posts only its own fields, so the next page comes without what was typed into the others. This keeps those
// in the tab's storage until the page is shown again. data-keep, on a field or around it, says whose text it is.

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/** @returns {Field[]} */
function keptFields() {
  const fields = /** @type {NodeListOf<Field>} */ (document.querySelectorAll("textarea, input:not([type=hidden])"));
  return [...fields].filter((field) => field.closest("[data-keep]") && field.autocomplete !== "one-time-code");
}

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & {type: "checkbox" | "radio"}}
 */
const isTickable = (field) => field.type === "checkbox" || field.type === "radio";

/** @param {Field} field */
function keyOf(field) {
  const owner = field.closest("[data-keep]")?.getAttribute("data-keep");
  return JSON.stringify([owner, field.name, isTickable(field) ? field.value : ""]);
}

/** @param {Field} field */
const stateOf = (field) => (isTickable(field) ? String(field.checked) : field.value);

function restore() {
  const changed = [];
  for (const field of keptFields()) {
    const kept = sessionStorage.getItem(keyOf(field));
    if (kept === null || kept === stateOf(field)) continue;
    if (isTickable(field)) field.checked = kept === "true";
    else field.value = kept;
    changed.push(field);
  }
  // Only once all are back, so that a total is asked for the whole choice.
  for (const field of changed) field.dispatchEvent(new Event("change", { bubbles: true }));
}

/** @type {EventTarget | null} the form that is on its way, whose fields the server takes or draws again */
let submitted = null;

addEventListener("submit", ({ target, defaultPrevented }) => {
  if (!defaultPrevented) submitted = target;
});

addEventListener("pagehide", () => {
  for (const field of keptFields()) {
    if (field.form === submitted || stateOf(field) === "") sessionStorage.removeItem(keyOf(field));
    else sessionStorage.setItem(keyOf(field), stateOf(field));
  }
  submitted = null;
});

restore();
