// Real keys to tiles, where a tile may take several keys, as Welsh "ll" and Breton "c’h" do.

/** @import { Pack, PackSymbol } from "../types.js" */
/** @import { Draft } from "./draft.js" */

/** A letter has at most four characters, and so follows at most three tiles. */
const TILES_JOINED = [3, 2, 1];

export class Speller {
  /** @param {Pack} pack @param {PackSymbol[]} symbols @param {Draft} draft */
  constructor(pack, symbols, draft) {
    this.language = pack.language;
    this.readAs = new Map(Object.entries(pack.read_as ?? {}));
    this.draft = draft;
    this.ids = new Map(symbols.map(({ id }) => [this.read(id), id]));
    /** Marks that are no tile, but may be the middle of one. */
    this.pending = "";
  }

  /** @param {string} text */
  read(text) {
    return [...text.toLocaleLowerCase(this.language)].map((typed) => this.readAs.get(typed) ?? typed).join("");
  }

  /** Types `key` if it makes a tile, alone or with those before it, or begins to. @param {string} key */
  type(key) {
    const typed = this.pending + this.read(key);
    this.pending = "";
    const before = TILES_JOINED.map((count) => this.draft.last(count));
    const endings = [...before, []].map((ids) => ({ count: ids.length, text: this.read(ids.join("")) + typed }));
    for (const { count, text } of endings) {
      const id = this.ids.get(text);
      if (id && typed) return this.draft.add(id, count), true;
    }
    const isBegun = endings.some(({ text }) => [...this.ids.keys()].some((letter) => letter.startsWith(text)));
    if (isBegun) this.pending = typed;
    return isBegun;
  }
}
