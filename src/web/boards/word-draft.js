// A word as it is being typed. The server is sent the text itself, and the tiles only show it.
//
// The pack lists its letters. What anything else makes, such as œ or a final ς, the server is asked.

/** @import { Draft, Guess, Pack, PackSymbol } from "../types.js" */
import { call } from "../api.js";
import { graphemes, textOf } from "../words.js";

/** Some of the text, and the tiles that it makes. @typedef {{ text: string, tiles: PackSymbol[], isSure: boolean }} Part */

/** In graphemes, as Breton c’h has three. */
const LETTER_LENGTHS = [4, 3, 2, 1];

/** @implements {Draft} */
export class WordDraft {
  text = "";
  isComposing = false;
  /** The server's answers, and null while one is awaited. @type {Map<string, string[] | null>} */
  #folded = new Map();

  /**
   * @param {Pack} pack @param {number} length @param {() => void} onEdit
   * @param {boolean} keepsAll Whether text stays that makes no tile, or is past the row's end.
   */
  constructor(pack, length, onEdit, keepsAll) {
    this.pack = pack;
    this.length = length;
    this.onEdit = onEdit;
    this.keepsAll = keepsAll;
    this.letters = new Map(pack.symbols?.map((symbol) => [this.#read(symbol.id), symbol]));
  }

  get guess() {
    return this.text.trim() || null;
  }

  get isShort() {
    const parts = this.#parts(this.text);
    return parts.every((part) => part.isSure) && parts.flatMap((part) => part.tiles).length < this.length;
  }

  /** @param {Guess | null} guess */
  tilesOf(guess) {
    const tiles = this.#parts(textOf(guess)).flatMap((part) => part.tiles);
    return Array.from({ length: this.length }, (_, at) => tiles[at] ?? null);
  }

  /** @param {Guess | null} guess */
  load(guess) {
    this.type(textOf(guess), false);
  }

  /** @param {string} text All of it. @param {boolean} isComposing */
  type(text, isComposing) {
    this.isComposing = isComposing;
    let room = this.length;
    // What the server has yet to read may make no tile, so it pushes out nothing that follows it.
    const fits = (/** @type {Part} */ { tiles, isSure }) => (isSure ? tiles.length > 0 && (room -= tiles.length) >= 0 : room > 0);
    this.text = isComposing || this.keepsAll ? text : this.#parts(text).filter(fits).map((part) => part.text).join("");
    this.onEdit();
  }

  /** @param {string} id */
  add(id) {
    this.type(this.text + id, false);
  }

  erase() {
    this.type(this.#parts(this.text).slice(0, -1).map((part) => part.text).join(""), false);
  }

  /** @param {string} text */
  #read(text) {
    return [...text.normalize().toLocaleLowerCase(this.pack.language)].map((typed) => this.pack.read_as?.[typed] ?? typed).join("").normalize();
  }

  /** The longest letter that fits is taken first. @param {string} text */
  #parts(text) {
    const rest = graphemes(text.trim().slice(0, 40 * this.length));
    /** @type {Part[]} */
    const parts = [];
    while (rest.length) {
      const length = LETTER_LENGTHS.find((count) => count <= rest.length && this.letters.has(this.#read(rest.slice(0, count).join(""))));
      const all = this.#read(rest.join(""));
      const isHalfTyped = length !== rest.length && [...this.letters.keys()].some((letter) => letter.startsWith(all));
      const typed = rest.splice(0, isHalfTyped ? rest.length : (length ?? 1)).join("");
      const letter = this.letters.get(this.#read(typed));
      parts.push(letter ? { text: typed, tiles: [letter], isSure: true } : this.#otherPart(typed, isHalfTyped ? null : this.#fold(typed)));
    }
    return parts;
  }

  /** A single tile shows what was typed. @param {string} text @param {string[] | null} ids Null where they are not known. @returns {Part} */
  #otherPart(text, ids) {
    const asTyped = { id: text, label: text.toLocaleUpperCase(this.pack.language), number: null, color: null };
    const tiles = ids && ids.length !== 1 ? ids.flatMap((id) => this.letters.get(this.#read(id)) ?? []) : [asTyped];
    return { text, tiles, isSure: ids !== null };
  }

  /** @param {string} text No letter. @returns {string[] | null} */
  #fold(text) {
    if (/^\p{ASCII}+$/u.test(text)) return [];
    if (!this.#folded.has(text) && !this.isComposing) {
      const { id: pack, revision } = this.pack;
      this.#folded.set(text, null);
      call("get", "/v1/packs/{pack}/tiles", { path: { pack }, query: { text, revision } }).then(({ symbols }) => {
        this.#folded.set(text, symbols);
        this.type(this.text, this.isComposing);
      }, () => this.#folded.delete(text));
    }
    return this.#folded.get(text) ?? null;
  }
}
