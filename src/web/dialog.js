// Modal dialogs. The browser keeps the focus inside, and gives it back on closing.

/** @import { Child } from "./dom.js" */
import { button, h } from "./dom.js";
import { icon } from "./icons.js";

/** @param {string} title @param {Child[]} content */
export function openDialog(title, ...content) {
  const close = button({ class: "icon", "aria-label": "Close" }, () => dialog.close(), icon("absent"));
  const dialog = h("dialog", { "aria-label": title, closedby: "any" }, h("div", "heading", h("h2", {}, title), close), ...content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {string} question @param {string} consequence @param {string} verb @returns {Promise<boolean>} */
export function confirmed(question, consequence, verb) {
  const [no, yes] = [button("", () => dialog.close(), "Keep playing"), button("primary", () => dialog.close("yes"), verb)];
  const dialog = openDialog(question, h("p", {}, consequence), h("div", "buttons", no, yes));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}
