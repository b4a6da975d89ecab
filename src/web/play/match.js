// A game as the server last showed it, and the guesses that are on their way to it.
//
// An entered guess joins `waiting`, and is sent once those before it are answered. It names the turn
// that it is meant for, so the server refuses it if the game has a turn that the player has not seen.
// A guess that may yet be played stays in `waiting` until `send` is called again.

/** @import { Game, Guess, Turn } from "../types.js" */
import { call } from "../api.js";
import { Refused } from "../refusals.js";
import { notedGame } from "./games.js";

/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(turn: Turn) => void} repeated The guess was that turn's, and cost nothing.
 * @property {(guess: Guess, why: string) => void} refused The guess has left `waiting`, and cost nothing.
 * @property {(why: string) => void} stalled
 */

/** `disowned`: it looked like this browser's, and the server says that it is not. @typedef {"expired" | "theirs" | "disowned"} Bar */

export class Match {
  /** Why a game that has not ended cannot be played here. @type {Bar | null} */
  barred = null;
  /** @type {Promise<void> | null} */
  sending = null;

  /** @param {Game} game @param {Listener} listener @param {AbortSignal} signal */
  constructor(game, listener, signal) {
    this.game = game;
    this.listener = listener;
    this.signal = signal;
    const { waiting = [], turns = 0 } = notedGame(game.id) ?? {};
    /** After a reload, those of the last visit that did not become turns. */
    this.waiting = game.status === "playing" ? waiting.slice(game.turns.length - turns) : [];
  }

  get isPlayable() {
    return this.game.status === "playing" && !this.barred;
  }

  /** Answers can overtake each other, so one that is behind is dropped. @param {Game} game */
  learn(game) {
    const isBehind = game.turns.length < this.game.turns.length || (game.status === "playing" && this.game.status !== "playing");
    if (!isBehind) this.game = game;
    if (!this.isPlayable) this.waiting = [];
    if (!this.signal.aborted) this.listener.changed();
  }

  /** False if the game could not be read. */
  async read() {
    try {
      this.learn(await call("get", "/v1/games/{id}", { path: { id: this.game.id } }));
      return true;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (error.code === "game_not_found") this.#bar("expired");
      return false;
    }
  }

  /** Learns what a failed request means for the game. False if that stays in doubt. @param {Refused} refusal */
  async recover({ code, isDoubtful }) {
    if (code === "game_not_found") this.#bar("expired");
    if (code === "unauthorized" || code === "forbidden") this.#bar("disowned");
    return isDoubtful || code === "out_of_turn" || code === "game_over" ? this.read() : true;
  }

  /** @param {Guess[]} guesses */
  setWaiting(guesses) {
    this.waiting = guesses;
    this.learn(this.game);
  }

  /** Resolves once nothing more is on its way. */
  send() {
    return (this.sending ??= this.#sendAll().finally(() => (this.sending = null)));
  }

  /** @param {Bar} why */
  #bar(why) {
    if (this.isPlayable) this.barred = why;
    this.learn(this.game);
  }

  async #sendAll() {
    for (let guess; (guess = this.waiting[0]) && !this.signal.aborted; ) {
      const turn = this.game.turns.length + 1;
      try {
        const answer = await call("post", "/v1/games/{id}/guesses", { path: { id: this.game.id }, body: { guess: await this.#completed(guess), turn } });
        this.waiting.shift();
        this.learn(answer.game);
        if (answer.turn.number < turn) this.listener.repeated(answer.turn);
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        if (!(await this.#canGoOn(guess, turn, error))) return;
      }
    }
  }

  /** @param {Guess} guess @param {number} turn @param {Refused} refusal */
  async #canGoOn(guess, turn, refusal) {
    const isKnown = await this.recover(refusal);
    if (!this.isPlayable || this.signal.aborted) return false;
    const hasLanded = refusal.isDoubtful && this.game.turns.length >= turn;
    if (!hasLanded && (refusal.mayPass || refusal.code === "out_of_turn")) {
      const fate = isKnown ? " Your guess has not been played." : " Your guess may have been played. Sending it again costs nothing more.";
      this.listener.stalled(refusal.mayPass ? refusal.message + fate : refusal.message);
      return false;
    }
    this.setWaiting(this.waiting.slice(1));
    if (!hasLanded) this.listener.refused(guess, refusal.message);
    return true;
  }

  /** In a catalog, a string is what was typed before any match came. It stands for the first. @param {Guess} guess */
  async #completed(guess) {
    const { pack, revision, rules } = this.game;
    if (rules.feedback !== "attributes" || typeof guess !== "string") return guess;
    const { items } = await call("get", "/v1/packs/{pack}/entries", { path: { pack }, query: { q: guess, revision, limit: 1 } });
    return items[0]?.name ?? guess;
  }
}
