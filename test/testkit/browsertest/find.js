// @ts-check
// Finds things as a person does: by what they say. Each function answers null until its element is there.
(() => {
  /** @param {string | null | undefined} text */
  const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();

  /**
   * The first visible element with exactly this name, or else the first whose name starts with it.
   * @template {HTMLElement} T
   * @param {Iterable<T>} elements
   * @param {(element: T) => (string | null | undefined)[]} namesOf
   * @param {string} name
   */
  function named(elements, namesOf, name) {
    const shown = [...elements].filter((element) => element.checkVisibility());
    return (
      shown.find((element) => namesOf(element).some((each) => tidy(each) === name)) ??
      shown.find((element) => namesOf(element).some((each) => tidy(each).startsWith(name)))
    );
  }

  /** @param {string} name */
  function field(name) {
    /** @type {NodeListOf<HTMLInputElement>} */
    const fields = document.querySelectorAll("input, textarea, select");
    return named(fields, (f) => [...[...(f.labels ?? [])].map((label) => label.innerText), f.ariaLabel, f.name], name);
  }

  /**
   * Where to click. The page may shift before the mouse arrives, so a click that lands elsewhere is swallowed,
   * and leaves data-missed on the root element.
   * @param {HTMLElement | undefined} element
   */
  function aim(element) {
    if (!element) return null;
    // A person has read the page by now, so its buttons no longer guard against a double click.
    for (const animation of document.body.getAnimations()) animation.finish();
    const { dataset } = document.documentElement;
    const attempt = (dataset.missed = String(Math.random()));
    /** @param {EventTarget} part */
    const isAim = (part) => part === element || (part instanceof HTMLLabelElement && part.control === element);
    /** @param {Event} click */
    const judge = (click) => {
      if (dataset.missed !== attempt) return;
      if (click.composedPath().some(isAim)) return void delete dataset.missed;
      click.preventDefault();
      click.stopPropagation();
    };
    addEventListener("click", judge, { capture: true, once: true });
    element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    const box = element.getClientRects()[0];
    return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
  }

  /**
   * @param {HTMLInputElement} input
   * @param {string} value
   */
  function enter(input, value) {
    input.focus();
    input.value = value;
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
    return true;
  }

  return {
    /** @param {string} name */
    clickable(name) {
      // The page's own controls come before the navigation's, and a form's button before the summary that opened it.
      const selectors = ["main button", "main a[href], main summary", "button, a[href], summary"];
      const all = selectors.flatMap((selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]));
      return aim(named(all, (element) => [element.innerText, element.ariaLabel], name));
    },
    /** @param {string} name */
    box: (name) => aim(field(name)),
    /** @param {string} name */
    checked: (name) => field(name)?.checked ?? null,
    posting: () => document.querySelector("[inert]") !== null,
    missed: () => "missed" in document.documentElement.dataset,
    /** @param {string} name */
    value: (name) => field(name)?.value ?? null,
    /** @param {string} name */
    path(name) {
      const input = field(name);
      return input ? `document.querySelectorAll("input")[${[...document.querySelectorAll("input")].indexOf(input)}]` : null;
    },
    /** @type {(name: string, value: string) => boolean | null} */
    fill(name, value) {
      const input = field(name);
      return input ? enter(input, value) : null;
    },
    /** @type {(name: string, choice: string) => boolean | null} */
    choose(name, choice) {
      const select = field(name);
      const options = [...(select?.querySelectorAll("option") ?? [])];
      const option = options.find((o) => o.text === choice || o.value === choice) ?? options.find((o) => o.text.startsWith(choice));
      return select && option ? enter(select, option.value) : null;
    },
    /** @param {string} selector */
    focused: (selector) => document.activeElement?.matches(selector) || null,
    /** @param {string} text */
    shows: (text) => tidy(document.body?.innerText).includes(tidy(text)) || null,
  };
})()
