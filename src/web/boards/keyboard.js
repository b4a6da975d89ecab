// Typing a row: keys on the screen, and the real ones.

/** @import { Pack, PackSymbol } from "../types.js" */
/** @import { Draft } from "./draft.js" */
import { button, form, h } from "../dom.js";
import { icon } from "../icons.js";
import { hasDigits } from "../words.js";
import { Speller } from "./spelling.js";

const QWERTY = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
/** A script with more symbols is typed in a text field, with the system's own input method. */
const MAX_KEYS = 100;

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

/** @template T @param {T[]} items @param {number} most */
function evenRows(items, most) {
  const count = Math.ceil(items.length / most);
  const size = Math.ceil(items.length / count);
  return Array.from({ length: count }, (_, row) => items.slice(row * size, (row + 1) * size));
}

/** @param {Pack} pack @param {PackSymbol[]} symbols @param {Draft} draft @param {() => void} submit */
export function keyboard(pack, symbols, draft, submit) {
  if (symbols.length > MAX_KEYS) return textField(pack, draft, submit);
  const speller = new Speller(pack, symbols, draft);
  const press = (/** @type {string} */ id) => (pack.kind === "words" && speller.type(id)) || draft.add(id);
  const keys = new Map(symbols.map(({ id, label }) => [id, unfocused(button({ class: "key", "data-id": id }, () => press(id), label))]));
  const pick = (/** @type {Iterable<string>} */ ids) => [...ids].flatMap((id) => keys.get(id) ?? []);
  const { erase, enter } = controlKeys(draft, submit);
  if (hasDigits(pack)) return h("div", "keys pad", ...pick("123456789"), erase, keys.get("0") ?? h("span"), enter);

  const latin = [...QWERTY.join("")];
  const others = [...keys.keys()].filter((id) => !latin.includes(id));
  const rows = pick(latin).length > 20 ? [...evenRows(pick(others), 10), ...QWERTY.map(pick)] : evenRows([...keys.values()], 9);
  const last = [erase, ...(rows.pop() ?? []), enter];
  return h("div", { class: "keys", lang: pack.language }, ...[...rows, last].map((row) => h("div", {}, ...row)));
}

/** @param {Pack} pack @param {Draft} draft @param {() => void} submit */
function textField(pack, draft, submit) {
  const input = h("input", { "aria-label": "Type your guess", lang: pack.language, autocomplete: "off" });
  const letters = () => [...new Intl.Segmenter().segment(input.value.trim())].map(({ segment }) => segment);
  input.addEventListener("input", () => draft.replace(letters()));
  return form(() => (submit(), input.select()), "entry", input, h("button", "primary", "Enter"));
}

/**
 * A peg is typed by its number, and the keys right of 9 count on. An accent that the alphabet lacks is dropped.
 * @param {Pack} pack @param {PackSymbol[]} symbols @param {string} key
 */
function symbolFor(pack, symbols, key) {
  const typed = key.toLocaleLowerCase(pack.language);
  const named = (/** @type {string} */ name) => symbols.find(({ id, number }) => id.toLowerCase() === name || String(number) === name);
  return named(typed) ?? named({ 0: "10", "-": "11", "=": "12" }[typed] ?? typed.normalize("NFD").replace(/\p{M}/gu, ""));
}

/**
 * @param {{ pack: Pack, symbols: PackSymbol[], draft: Draft, submit: () => void, row: HTMLElement, signal: AbortSignal }} board
 */
export function listenToKeys({ pack, symbols, draft, submit, row, signal }) {
  const speller = new Speller(pack, symbols, draft);
  /** @param {string} key */
  function type(key) {
    if (pack.kind === "words" && speller.type(key)) return true;
    const symbol = symbolFor(pack, symbols, key);
    if (symbol) draft.add(symbol.id);
    return symbol !== undefined;
  }

  document.addEventListener("keydown", (event) => {
    const target = event.target instanceof Element ? event.target : row;
    const isShortcut = event.metaKey || (event.ctrlKey !== event.altKey && !event.getModifierState("AltGraph"));
    if (row.hidden || isShortcut || document.querySelector("dialog") || target.matches(".entry *")) return;

    if (event.key === "Backspace") draft.erase();
    else if (event.key === "Enter" && !target.matches("a, button:not(.place)")) submit();
    else if ([...event.key].length > 1 || !type(event.key)) return;
    event.preventDefault();
    row.focus({ preventScroll: true });
  }, { signal });
}
