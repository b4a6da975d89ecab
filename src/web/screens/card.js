// A screen that is one card.

/** @import { Child } from "../dom.js" */
/** @import { Screen } from "../types.js" */
import { h } from "../dom.js";

/** @param {string} title @param {Child[]} content @returns {Screen} */
export function cardScreen(title, ...content) {
  const heading = h("h1", { tabindex: -1 }, title);
  const element = h("section", "card narrow", heading, ...content, h("a", { class: "button", href: "#/" }, "All games"));
  return { title: `${title} · guessd`, element, focus: () => heading.focus() };
}
