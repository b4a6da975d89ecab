// The pegs that a row is made from.

/** @import { Draft, PackSymbol } from "../types.js" */
import { button, h } from "../dom.js";
import { pegNumbersSwitch } from "../panels/looks.js";
import { controlKeys, unfocused } from "./keyboard.js";
import { piece } from "./pieces.js";

/** @param {PackSymbol[]} symbols @param {Draft} draft @param {() => void} submit */
export function palette(symbols, draft, submit) {
  const pegs = symbols.map((symbol) => {
    const attributes = { class: "source", "data-id": symbol.id, "aria-label": `${symbol.label}, ${symbol.number ?? ""}` };
    return unfocused(button(attributes, () => draft.add(symbol.id), piece(symbol)));
  });
  const { erase, enter } = controlKeys(draft, submit);
  return h("div", "keys", h("div", "palette", ...pegs), h("div", "controls", pegNumbersSwitch(), erase, enter));
}
