// The keys on the screen.

/** @import { Draft, Pack, PackSymbol } from "../types.js" */
import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { hasDigits } from "../words.js";
import { directionOf, keyRows } from "./layouts.js";

/** A click must not take the focus, or the real Enter would press this key again. @param {HTMLButtonElement} key */
export function unfocused(key) {
  key.addEventListener("mousedown", (event) => event.preventDefault());
  return key;
}

/** @param {Draft} draft @param {() => void} submit */
export const controlKeys = (draft, submit) => ({
  erase: unfocused(button({ class: "key wide", "aria-label": "Backspace" }, () => draft.erase(), icon("backspace"))),
  enter: unfocused(button("key wide enter", submit, "Enter")),
});

/** @param {Pack} pack @param {PackSymbol[]} symbols @param {Draft} draft @param {() => void} submit */
export function keyboard(pack, symbols, draft, submit) {
  const keys = new Map(symbols.map(({ id, label }) =>
    [id, unfocused(button({ class: /^[-+*/=]$/.test(id) ? "key sign" : "key", "data-id": id }, () => draft.add(id), label))]));
  const pick = (/** @type {Iterable<string>} */ ids) => [...ids].flatMap((id) => keys.get(id) ?? []);
  const { erase, enter } = controlKeys(draft, submit);
  if (hasDigits(pack)) return h("div", "keys pad", ...pick("123456789"), erase, keys.get("0") ?? h("span"), enter);

  const ids = [...keys.keys()];
  const rows = keyRows(pack.language, ids).map(pick);
  const last = [erase, ...(rows.pop() ?? []), enter];
  const element = h("div", { class: "keys", lang: pack.language, dir: directionOf(ids) }, ...[...rows, last].map((row) => h("div", {}, ...row)));
  element.style.setProperty("--key-rows", String(rows.length + 1));
  return element;
}
