// Modal dialogs. The browser keeps the focus inside, and gives it back on closing.

/** @import { Child } from "./dom.js" */
import { button, h } from "./dom.js";
import { icon } from "./icons.js";

/** For this long a new dialog ignores the pointer, or the second tap of a double one would answer it. */
const DOUBLE_TAP_MS = 500;

/** @param {string} title @param {Child[]} content */
export function openDialog(title, ...content) {
  const close = button({ class: "icon", "aria-label": "Close" }, () => dialog.close(), icon("absent"));
  const dialog = h("dialog", { class: "fresh", "aria-label": title }, h("div", "heading", h("h2", {}, title), close), ...content);
  dialog.addEventListener("close", () => dialog.remove());
  setTimeout(() => {
    dialog.classList.remove("fresh");
    dialog.setAttribute("closedby", "any");
  }, DOUBLE_TAP_MS);
  // In a game, the focus is to come back to the guess and not to the button that was pressed.
  /** @type {HTMLElement | null} */ (document.querySelector(".typing"))?.focus({ preventScroll: true });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} question
 * @param {Child[]} consequences A string is a paragraph.
 * @param {{ yes: string, no?: string }} labels
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequences, { yes, no = "Keep playing" }) {
  const buttons = h("div", "buttons", button("", () => dialog.close(), no), button("primary", () => dialog.close("yes"), yes));
  const dialog = openDialog(question, ...consequences.map((each) => (typeof each === "string" ? h("p", {}, each) : each)), buttons);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}
