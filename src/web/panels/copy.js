// Text for the player to take elsewhere.

import { field, h } from "../dom.js";

/** Copies `text` where the browser allows that, and shows it either way. @param {string} label @param {string} text */
export async function copyBox(label, text) {
  const isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  const box = h("textarea", { readonly: true, rows: Math.max(2, text.split("\n").length) }, text);
  box.addEventListener("focus", () => box.select());
  return h("div", { role: "status" }, field(isCopied ? `${label}, copied` : `${label}, to copy`, box));
}
