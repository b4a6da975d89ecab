// The row of a code as it is being made. It may have holes, since a peg can be put anywhere.

import { signal, type Signal } from "@preact/signals";
import type { Guess } from "guessd-client";
import { graphemes } from "../language/formats";
import type { PackSymbol } from "../language/packs";
import type { RowDraft } from "./draft";

/** The three keys to the right of 9 stand for the symbols numbered 10 to 12. */
const HIGH_NUMBERS: Record<string, string> = { 0: "10", "-": "11", "=": "12" };
/** An Arabic, Persian or Japanese keyboard types digits of its own. Each set runs from its zero. */
const OTHER_ZEROS = ["٠", "۰", "０"];

export class CodeDraft implements RowDraft {
  readonly text = "";
  readonly #symbols: PackSymbol[];
  /** Empty for a hole. */
  readonly #ids: Signal<string[]>;

  constructor(symbols: PackSymbol[], length: number) {
    this.#symbols = symbols;
    this.#ids = signal(Array<string>(length).fill(""));
  }

  get guess(): Guess | null {
    return this.#ids.value.some(Boolean) ? this.#ids.value : null;
  }

  get isShort(): boolean {
    return this.#ids.value.includes("");
  }

  tilesOf(guess: Guess | null): (PackSymbol | null)[] {
    return this.#ids.value.map((_, at) => this.#symbols.find(({ id }) => id === guess?.[at]) ?? null);
  }

  load(guess: Guess | null): void {
    this.#ids.value = this.tilesOf(guess).map((symbol) => symbol?.id ?? "");
  }

  /** A key, or a pasted row such as "red, green" or "12-34". */
  type(text: string, isComposing: boolean): void {
    if (isComposing) return;
    const words = text.length === 1 ? [text.toLowerCase()] : text.toLowerCase().split(/[\s,-]+/);
    for (const name of words.flatMap((word) => (this.#named(word) ? word : graphemes(word)))) {
      const key = withPlainDigit(name);
      const symbol = this.#named(name) ?? this.#named(key) ?? this.#named(HIGH_NUMBERS[key]);
      if (symbol) this.add(symbol.id);
    }
  }

  put(at: number, id: string): void {
    if (at in this.#ids.value) this.#ids.value = this.#ids.value.with(at, id);
  }

  add(id: string): void {
    this.put(this.#ids.value.indexOf(""), id);
  }

  erase(): void {
    this.put(this.#ids.value.findLastIndex(Boolean), "");
  }

  swap(from: number, to: number): void {
    const ids = this.#ids.value;
    this.#ids.value = ids.with(from, ids[to] ?? "").with(to, ids[from] ?? "");
  }

  #named(name: string | undefined): PackSymbol | undefined {
    return this.#symbols.find(
      ({ id, label, number }) => id.toLowerCase() === name || label.toLowerCase() === name || String(number) === name,
    );
  }
}

function withPlainDigit(key: string): string {
  const values = OTHER_ZEROS.map((zero) => key.charCodeAt(0) - zero.charCodeAt(0));
  return String(values.find((value) => value >= 0 && value <= 9) ?? key);
}
