// What this device keeps of the games that it has played.

import type { Commitments } from "./commitment.js";
import type { Memory } from "./memory.js";
import type { Game, Guess, Move } from "./types.js";

/** What is kept of one game. The commitments are those that the game had when this device first saw it. */
export interface GameNote extends Commitments {
  id: string;
  player?: string | null;
  challenge: string | null;
  room?: string | null;
  /** Its `dailyKey`. */
  daily?: string | null;
  /** Ended, expired or left for another. */
  isOver: boolean;
  status?: Game["status"];
  assisted?: boolean;
  /** How many turns the game has, so that other tabs know when to read it again. */
  turns?: number;
  /** Entered and not yet answered, and the turn that the first is meant for. */
  queue?: { guesses: Move[]; turn: number } | null;
  typed?: Guess | null;
  /** Its rules are not its preset's. */
  isCustom?: boolean;
}

const GAMES_KEPT = 200;

/** The same for every game of one daily, and null for any other game. */
export function dailyKey(game: { pack: string; preset: string; daily: { date: string } | null }): string | null {
  return game.daily && `${game.pack}/${game.preset}/${game.daily.date}`;
}

export class Notes {
  readonly #memory: Memory<{ games: GameNote[] }>;

  constructor(memory: Memory<{ games: GameNote[] }>) {
    this.#memory = memory;
  }

  /** Newest first. */
  get all(): GameNote[] {
    return this.#memory.read().games;
  }

  of(id: string): GameNote | undefined {
    return this.all.find((note) => note.id === id);
  }

  /** Notes a game as this device's, unless its secret is revealed: a commitment first seen then proves nothing. */
  add(game: Game): void {
    const { id, commitment, player, challenge, room } = game;
    if (game.reveal || this.of(id)) return;
    const boards = game.boards?.map(({ commitment }) => ({ commitment }));
    const note = { id, commitment, boards, player, challenge, room, daily: dailyKey(game), isOver: false };
    this.#memory.write({ games: [note, ...this.all].slice(0, GAMES_KEPT) });
  }

  /** Does nothing for a game that is not this device's, or is no longer. */
  change(id: string, changes: Partial<GameNote>): void {
    if (!this.of(id)) return;
    this.#memory.write({ games: this.all.map((note) => (note.id === id ? { ...note, ...changes } : note)) });
  }
}
