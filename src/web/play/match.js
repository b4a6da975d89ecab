// A game as the server last showed it, and the guesses that are on their way to it.
//
// An entered guess joins `waiting`, and is sent once those before it are answered. It names the turn
// that it is meant for, so the server refuses it if the game has a turn that the player has not seen.
// A guess that may yet be played stays in `waiting` until `send` is called again.

/** @import { Bar, Game, Guess, MatchListener } from "../types.js" */
import { call } from "../api.js";
import { Refused } from "../refusals.js";
import { notedGame, readGame } from "./games.js";

export class Match {
  /** @type {Bar | null} */
  barred = null;
  /** @type {Promise<void> | null} */
  sending = null;

  /** @param {Game} game @param {MatchListener} listener @param {AbortSignal} signal */
  constructor(game, listener, signal) {
    this.game = game;
    this.listener = listener;
    this.signal = signal;
    const left = game.status === "playing" ? notedGame(game.id)?.queue : null;
    this.waiting = left?.guesses ?? [];
    /** The one that the first of `waiting` is meant for. */
    this.turn = left?.turn ?? 0;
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
      this.learn(await readGame(this.game.id));
      return true;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (error.code === "game_not_found") this.#bar("expired");
      return false;
    }
  }

  /** Learns what a failed request means for the game. @param {Refused} refusal */
  async recover({ code, isDoubtful }) {
    if (code === "game_not_found") this.#bar("expired");
    if (code === "unauthorized" || code === "forbidden") this.#bar("disowned");
    if (isDoubtful || code === "out_of_turn" || code === "game_over") await this.read();
  }

  /** @param {Guess[]} guesses */
  setWaiting(guesses) {
    this.waiting = guesses;
    this.learn(this.game);
  }

  /** Only while not `sending`. It resolves once nothing more is on its way. By default, the player has seen every turn that is known here. */
  send(turn = this.game.turns.length + 1) {
    this.turn = turn;
    this.learn(this.game);
    return (this.sending = this.#sendAll().finally(() => (this.sending = null)));
  }

  /** @param {Bar} why */
  #bar(why) {
    if (this.isPlayable) this.barred = why;
    this.learn(this.game);
  }

  async #sendAll() {
    for (let guess; (guess = this.waiting[0]) && !this.signal.aborted; ) {
      const { turn } = this;
      try {
        const answer = await this.#play(guess).catch((error) => this.#settleDoubt(guess, error));
        this.waiting.shift();
        if (answer.turn.number === turn) this.turn += 1;
        this.learn(answer.game);
        if (answer.turn.number < turn) this.listener.repeated(answer.turn);
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        if (!(await this.#canGoOn(guess, error))) return;
      }
    }
  }

  /** @param {Guess} guess */
  async #play(guess) {
    return call("post", "/v1/games/{id}/guesses", { path: { id: this.game.id }, body: { guess: await this.#completed(guess), turn: this.turn } });
  }

  /** If the turn has been taken, the same guess again is free, and shows whose it was. @param {Guess} guess @param {unknown} error */
  async #settleDoubt(guess, error) {
    if (!(error instanceof Refused && error.isDoubtful)) throw error;
    const isRead = await this.read();
    if (!this.isPlayable || this.game.turns.length < this.turn) throw Object.assign(error, { isDoubtful: !isRead });
    return this.#play(guess).catch((again) => Promise.reject(again.mayPass ? error : again));
  }

  /** @param {Guess} guess @param {Refused} refusal */
  async #canGoOn(guess, refusal) {
    if (!refusal.isDoubtful) await this.recover(refusal);
    if (!this.isPlayable || this.signal.aborted) return false;
    if (refusal.mayPass || refusal.code === "out_of_turn") {
      const fate = refusal.isDoubtful ? " Your guess may have been played. Sending it again costs nothing more." : " Your guess has not been played.";
      this.listener.stalled(refusal.mayPass ? refusal.message + fate : refusal.message);
      return false;
    }
    this.setWaiting(this.waiting.slice(1));
    this.listener.refused(guess, refusal.message);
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
