// Tiles, pegs and attribute cells. Each hint has a shape as well as a colour.

/** @import { AttributeHint, PackSymbol, Rules, Slot } from "../types.js" */
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { SLOT_WORDS } from "../words.js";

/** Whether black text stands out more than white on `#rrggbb`. @param {string} color */
function isLight(color) {
  const channel = (/** @type {number} */ at) => ((parseInt(color.slice(at, at + 2), 16) / 255 + 0.055) / 1.055) ** 2.4;
  return 0.2126 * channel(1) + 0.7152 * channel(3) + 0.0722 * channel(5) > 0.179;
}

/** A peg if the symbol has a colour, and else a tile. @param {PackSymbol} symbol @param {Slot} [slot] */
export function piece({ label, color, number }, slot) {
  if (!color) return h("span", `tile filled ${slot ?? ""} ${label.length > 2 ? "long" : ""}`, label, slot && slot !== "absent" && icon(slot));
  const peg = h("span", { class: "peg", title: label }, h("b", {}, String(number ?? label[0])), slot && hintPeg(slot));
  peg.style.setProperty("--peg", color);
  peg.style.color = isLight(color) ? "#000" : "#fff";
  return peg;
}

/** @param {Slot | "blank"} slot */
export const hintPeg = (slot) => h("span", `hint-peg ${slot}`, slot !== "blank" && icon(slot));

/** @param {Rules["feedback"]} feedback */
export function legend(feedback) {
  /** @type {Slot[]} */
  const slots = feedback === "exact" ? ["correct"] : ["correct", "present", "absent"];
  return h("p", "legend", ...slots.map((slot) => h("span", {}, hintPeg(slot), SLOT_WORDS[slot])));
}

/** @param {string} label @param {string} value @param {AttributeHint["result"] | "plain"} result @param {AttributeHint["direction"]} direction */
export function attributeCell(label, value, result, direction) {
  const mark = result !== "plain" && icon(direction ?? (result === "incorrect" ? "absent" : result));
  return h("span", `cell ${result}`, h("small", {}, label), value && h("b", {}, value), mark);
}
