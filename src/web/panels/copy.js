// Text for the player to take elsewhere.

import { button, field, h } from "../dom.js";

/** Shows all of `text`, and copies it on request. @param {string} label @param {string} text @param {boolean} [copiesAtOnce] */
export function copyBox(label, text, copiesAtOnce = false) {
  const box = h("textarea", { readonly: true, rows: 1 }, text);
  const [key, outcome] = [button("", copy, "Copy"), h("small", { role: "status" })];

  async function copy() {
    const isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    outcome.textContent = isCopied ? "Copied." : "Select the text to copy it.";
  }

  const element = h("div", "copy", h("div", "inline", field(label, box), key), outcome);
  box.addEventListener("focus", () => box.select());
  // How many lines the text wraps to depends on the width.
  new ResizeObserver(() => requestAnimationFrame(() => (box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`))).observe(element);
  if (copiesAtOnce) copy();
  return element;
}
