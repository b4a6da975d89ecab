// The guess that is being made. Each kind keeps it in signals, so whatever shows it follows it.

import { signal } from "@preact/signals";
import type { Guess } from "guessd-client";
import { textOf, type PackSymbol } from "../language/packs";

export interface Draft {
  /** Null while it is empty. */
  readonly guess: Guess | null;
  /** Puts a guess in place of what is there. */
  load(guess: Guess | null): void;
}

/** The draft of a code or a word. */
export interface RowDraft extends Draft {
  /** Whether it is sure not to fill the row. */
  readonly isShort: boolean;
  /** What the text field is to hold. */
  readonly text: string;
  /** One for each position. */
  tilesOf(guess: Guess | null): (PackSymbol | null)[];
  /** Takes what the text field now holds. */
  type(text: string, isComposing: boolean): void;
  add(id: string): void;
  erase(): void;
}

/** The draft in a catalog. */
export class NameDraft implements Draft {
  readonly text = signal("");

  get guess(): string | null {
    return this.text.value.trim() || null;
  }

  load(guess: Guess | null): void {
    this.text.value = textOf(guess);
  }
}
