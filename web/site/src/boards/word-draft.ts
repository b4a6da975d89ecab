// A word as it is being typed. The server is sent the text itself, and the tiles only show it.
//
// The pack lists its letters. For any other character, such as œ or a final ς, the server is asked which it stands for.

import { signal } from "@preact/signals";
import type { Guess, Pack } from "guessd-client";
import { graphemes } from "../language/formats";
import { textOf, type PackSymbol } from "../language/packs";
import { call } from "../play/server";
import type { RowDraft } from "./draft";

/** Some of the text, and the tiles that it makes. */
interface Part {
  text: string;
  tiles: PackSymbol[];
  isSure: boolean;
}

/** In graphemes, as Breton c’h has three. */
const LETTER_LENGTHS = [4, 3, 2, 1];
/** A script with more letters is typed in a text field, with the system's own input method. */
const MAX_KEYS = 100;

export const hasKeys = (pack: Pack): boolean => pack.kind !== "words" || (pack.symbols?.length ?? 0) <= MAX_KEYS;

const isLatin = (text: string): boolean => /\p{Script=Latin}/u.test(text);

export class WordDraft implements RowDraft {
  readonly #pack: Pack;
  readonly #length: number;
  readonly #onWrongLayout: () => void;
  readonly #letters: Map<string, PackSymbol>;
  readonly #text = signal("");
  /** The letters that each other character stands for, as the server has answered. */
  readonly #folded = signal(new Map<string, string[]>());
  readonly #asked = new Set<string>();
  #isComposing = false;

  /** `onWrongLayout` is called for a Latin letter where the pack has none, and the other way round. */
  constructor(pack: Pack, length: number, onWrongLayout: () => void) {
    this.#pack = pack;
    this.#length = length;
    this.#onWrongLayout = onWrongLayout;
    this.#letters = new Map(pack.symbols?.map((symbol) => [this.#read(symbol.id), symbol]));
  }

  get text(): string {
    return this.#text.value;
  }

  get guess(): Guess | null {
    return this.text.trim() || null;
  }

  get isShort(): boolean {
    const parts = this.#parts(this.text);
    return parts.every((part) => part.isSure) && parts.flatMap((part) => part.tiles).length < this.#length;
  }

  tilesOf(guess: Guess | null): (PackSymbol | null)[] {
    const tiles = this.#parts(textOf(guess)).flatMap((part) => part.tiles);
    return Array.from({ length: this.#length }, (_, at) => tiles[at] ?? null);
  }

  load(guess: Guess | null): void {
    this.type(textOf(guess), false);
  }

  /** With keys on the screen, text that makes no tile or is past the row's end is dropped. A plain field keeps all. */
  type(text: string, isComposing: boolean): void {
    this.#isComposing = isComposing;
    if (isComposing || !hasKeys(this.#pack)) return void (this.#text.value = text);
    const parts = this.#parts(text);
    let room = this.#length;
    // What the server has yet to read may make no tile, so it pushes out nothing that follows it.
    const kept = parts.filter(({ tiles, isSure }) => (isSure ? tiles.length && (room -= tiles.length) >= 0 : room > 0));
    this.#text.value = kept.map((part) => part.text).join("");
    if (parts.some((part) => part.tiles.length === 0 && this.#isOfAnotherScript(part.text))) this.#onWrongLayout();
  }

  add(id: string): void {
    this.type(this.text + id, false);
  }

  erase(): void {
    const kept = this.#parts(this.text).slice(0, -1);
    this.type(kept.map((part) => part.text).join(""), false);
  }

  #isOfAnotherScript(text: string): boolean {
    const isLetter = this.#pack.family === "words" && /\p{Letter}/u.test(text);
    return isLetter && isLatin(text) !== [...this.#letters.keys()].some(isLatin);
  }

  #read(text: string): string {
    const typed = [...text.normalize().toLocaleLowerCase(this.#pack.language)];
    const read = typed.map((character) => this.#pack.read_as?.[character] ?? character);
    return read.join("").normalize();
  }

  /** The longest letter that fits is taken first. */
  #parts(text: string): Part[] {
    const rest = graphemes(text.trim().slice(0, 40 * this.#length));
    const isLetter = (count: number): boolean =>
      count <= rest.length && this.#letters.has(this.#read(rest.slice(0, count).join("")));
    const parts: Part[] = [];
    while (rest.length) {
      const length = LETTER_LENGTHS.find(isLetter);
      const all = this.#read(rest.join(""));
      const isHalfTyped = length !== rest.length && [...this.#letters.keys()].some((letter) => letter.startsWith(all));
      const typed = rest.splice(0, isHalfTyped ? rest.length : (length ?? 1)).join("");
      const letter = this.#letters.get(this.#read(typed));
      if (letter) parts.push({ text: typed, tiles: [letter], isSure: true });
      else parts.push(this.#otherPart(typed, isHalfTyped ? null : this.#fold(typed)));
    }
    return parts;
  }

  /** `ids` is null where they are not known. A single tile shows what was typed. */
  #otherPart(text: string, ids: string[] | null): Part {
    const asTyped = { id: text, label: text.toLocaleUpperCase(this.#pack.language), number: null, color: null };
    const tiles = ids && ids.length !== 1 ? ids.flatMap((id) => this.#letters.get(this.#read(id)) ?? []) : [asTyped];
    return { text, tiles, isSure: ids !== null };
  }

  /** The letters that `text` stands for, which is no letter itself. Null until the server has said. */
  #fold(text: string): string[] | null {
    if (/^\p{ASCII}+$/u.test(text)) return [];
    if (!this.#asked.has(text) && !this.#isComposing) this.#ask(text);
    return this.#folded.value.get(text) ?? null;
  }

  #ask(text: string): void {
    const { id: pack, revision } = this.#pack;
    this.#asked.add(text);
    call("get", "/v1/packs/{pack}/tiles", { path: { pack }, query: { text, revision } }).then(
      ({ symbols }) => {
        this.#folded.value = new Map(this.#folded.value).set(text, symbols);
        this.type(this.text, this.#isComposing);
      },
      () => this.#asked.delete(text),
    );
  }
}
