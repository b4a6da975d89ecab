// The row of a code as it is being made. It may have holes, since a peg can be put anywhere.

/** @import { Draft, Guess, PackSymbol } from "../types.js" */
import { graphemes } from "../words.js";

/** The keys right of 9 count on. @type {Record<string, string>} */
const HIGH_NUMBERS = { 0: "10", "-": "11", "=": "12" };

/** @implements {Draft} */
export class CodeDraft {
  text = "";

  /** @param {PackSymbol[]} symbols @param {number} length @param {() => void} onEdit */
  constructor(symbols, length, onEdit) {
    this.symbols = symbols;
    /** Empty for a hole. @type {string[]} */
    this.ids = Array(length).fill("");
    this.onEdit = onEdit;
  }

  get guess() {
    return this.ids.some(Boolean) ? [...this.ids] : null;
  }

  get isShort() {
    return this.ids.includes("");
  }

  /** @param {Guess | null} guess */
  tilesOf(guess) {
    return this.ids.map((_, at) => this.symbols.find(({ id }) => id === guess?.[at]) ?? null);
  }

  /** @param {Guess | null} guess */
  load(guess) {
    this.ids = this.tilesOf(guess).map((symbol) => symbol?.id ?? "");
    this.onEdit();
  }

  /** A key, or a pasted row such as "red, green" or "12-34". @param {string} text @param {boolean} isComposing */
  type(text, isComposing) {
    if (isComposing) return;
    const named = (/** @type {string | undefined} */ name) => this.symbols.find(({ id, number }) => id.toLowerCase() === name || String(number) === name);
    const words = text.length === 1 ? [text.toLowerCase()] : text.toLowerCase().split(/[\s,-]+/);
    for (const name of words.flatMap((word) => (named(word) ? word : graphemes(word)))) {
      const symbol = named(name) ?? named(HIGH_NUMBERS[name]);
      if (symbol) this.add(symbol.id);
    }
    this.onEdit();
  }

  /** @param {number} at @param {string} id */
  put(at, id) {
    if (at in this.ids) this.ids[at] = id;
    this.onEdit();
  }

  /** @param {string} id */
  add(id) {
    this.put(this.ids.indexOf(""), id);
  }

  erase() {
    this.put(this.ids.findLastIndex(Boolean), "");
  }

  /** @param {number} from @param {number} to */
  swap(from, to) {
    const moved = this.ids[from] ?? "";
    this.ids[from] = this.ids[to] ?? "";
    this.put(to, moved);
  }
}
