// A game as the server last showed it, and the guesses that are on their way to it.
//
// A guess joins the queue, and is sent once those before it are answered. It names the turn that it is meant for, so
// the server refuses it if the game has a turn that the player has not seen. The same guess again is free. Together
// these make it safe to send a guess any number of times.

import { pause, TIMEOUT_MS, type Call } from "./calls.js";
import { checkProofs, proofsOf, type Commitments } from "./commitment.js";
import type { GameNote, Notes } from "./notes.js";
import { Observable } from "./observable.js";
import { isRefusal, Refusal } from "./refusal.js";
import type { Game, Guess, Move, Schemas, Turn } from "./types.js";

export interface MatchOptions {
  /** How many times a guess that did not get through is sent again, after pauses that double from half a second. */
  retries?: number;
  /** Once the retries are used up, the guesses wait for `retry` or `discard`. By default they are rejected. */
  holdsUnsent?: boolean;
  /** Turns a guess into what is sent, such as the start of a name into the whole. */
  complete?: (guess: Guess) => Promise<Guess>;
  /** The game is someone else's. It is shown, and nothing of it is stored. */
  isTheirs?: boolean;
  /** Stops the match. Guesses that still wait reject with its reason, and are sent when the game is next resumed. */
  signal?: AbortSignal;
}

/** Why a game in play cannot be played here. `disowned`: the server says that it is not this player's. */
export type Bar = "theirs" | "expired" | "disowned";

/** What has become of a guess that did not make a new turn. */
export type News =
  | { type: "repeated"; turn: Turn }
  | { type: "refused"; guess: Guess; refusal: Refusal }
  | { type: "stalled"; refusal: Refusal };

/** `resolve` and `reject` are missing for a guess from before a reload, since nobody waits for its answer. */
interface Queued {
  guess: Move;
  resolve?: (turn: Turn) => void;
  reject?: (error: unknown) => void;
}

/** A busy solver may need this long, and by then the game is marked as assisted. */
const SOLVER_TIMEOUT_MS = 30_000;
const RETRIES = 4;
const FIRST_PAUSE_MS = 500;
/** A server that asks for a longer pause gets no retry. */
const LONGEST_PAUSE_MS = 10_000;
/** The least time that is given to finding out whether a guess was played. */
const LAST_LOOK_MS = 1000;

export class Match extends Observable<News | undefined> {
  /** A new object after each change. */
  game: Game;
  barred: Bar | null;
  /** Why the waiting guesses are held, under `holdsUnsent`. */
  stall: Refusal | null = null;

  readonly #call: Call;
  readonly #notes: Notes;
  readonly #options: MatchOptions;
  readonly #path: { id: string };
  readonly #queue: Queued[];
  readonly #firstSeen: Commitments;
  /** The first of the queue, from when it is sent until its fate is known. */
  #onItsWay: Queued | null = null;
  /** The turn that the first of the queue is meant for. */
  #turn: number;
  #sending: Promise<void> | null = null;
  /** The queue as this match last stored it. A tab with nothing new leaves alone what another has stored. */
  #storedQueue: string;

  constructor(call: Call, notes: Notes, game: Game, options: MatchOptions) {
    super();
    this.#call = call;
    this.#notes = notes;
    this.#options = options;
    this.#path = { id: game.id };
    this.game = game;
    this.barred = options.isTheirs ? "theirs" : null;
    if (!options.isTheirs) notes.add(game);
    this.#firstSeen = notes.of(game.id) ?? game;

    const left = (this.isPlayable && notes.of(game.id)?.queue) || null;
    this.#storedQueue = JSON.stringify(left);
    this.#queue = left?.guesses.map((guess) => ({ guess })) ?? [];
    this.#turn = left?.turn ?? 0;
    options.signal?.addEventListener("abort", () => {
      for (const { reject } of this.#queue) reject?.(options.signal?.reason);
    });
    this.#send(this.#turn);
  }

  get isPlayable(): boolean {
    return this.game.status === "playing" && !this.barred;
  }

  /** Entered, and not yet answered. A skip is empty text here, as it is in its turn. */
  get waiting(): Guess[] {
    return this.#moves.map((move) => move ?? "");
  }

  get #moves(): Move[] {
    return this.isPlayable ? this.#queue.map(({ guess }) => guess) : [];
  }

  /** A place for the row that is being typed, which outlasts a reload. */
  get typed(): Guess | null {
    return this.#notes.of(this.game.id)?.typed ?? null;
  }

  set typed(typed: Guess | null) {
    this.#note({ typed });
  }

  /** Gives the guess's turn. For a guess that was made before, that is its earlier turn. */
  guess(guess: Guess): Promise<Turn> {
    // A missing guess, such as that of an empty row, must not pass for a skip.
    return this.#enter(guess ?? "");
  }

  /** Spends a turn with no guess, in a game that has clues. It waits in the same queue. */
  skip(): Promise<Turn> {
    return this.#enter(null);
  }

  async #enter(guess: Move): Promise<Turn> {
    this.#options.signal?.throwIfAborted();
    if (this.barred === "theirs") {
      throw new Refusal("forbidden", { detail: "The game is someone else's.", params: { reason: "not_your_game" } });
    }
    if (!this.#queue.length) this.#turn = this.game.turns.length + 1;
    const turn = new Promise<Turn>((resolve, reject) => this.#queue.push({ guess, resolve, reject }));
    this.retry();
    return turn;
  }

  /** Sends the guesses that are held. The player is taken to have seen every turn that `game` has. */
  retry(): void {
    if (this.#sending) this.#changed();
    else this.#send(this.game.turns.length + 1);
  }

  /** Drops the waiting guesses, but for one that is on its way. */
  discard(): void {
    this.#dropQueue();
    this.#changed();
  }

  /** Resolves once no guess is on its way. */
  async settled(): Promise<void> {
    while (this.#sending) await this.#sending;
  }

  /** Reads the game again, as when another tab or player may have moved. False if it could not be read. */
  async refresh(timeout?: number): Promise<boolean> {
    try {
      this.#learn(await this.#call("get", "/v1/games/{id}", { path: this.#path, timeout }));
      return true;
    } catch (error) {
      if (isRefusal(error, "game_not_found")) this.#bar("expired");
      return false;
    }
  }

  async resign(): Promise<void> {
    this.discard();
    try {
      this.#learn(await this.#recovering(this.#call("post", "/v1/games/{id}/resignation", { path: this.#path })));
    } catch (error) {
      // It may be only the answer that was lost.
      if (this.game.status !== "resigned") throw error;
    }
  }

  /** The solver's advice for the game as it stands once every waiting guess is played. It marks the game `assisted`. */
  async assist(want: Schemas["Want"] = "guess"): Promise<Schemas["Assist"]> {
    await this.settled();
    if (this.stall) throw this.stall;
    const turns = this.game.turns.length;
    const request = this.#call("post", "/v1/games/{id}/assist", {
      path: this.#path,
      body: { want },
      timeout: SOLVER_TIMEOUT_MS,
    });
    const advice = await this.#recovering(request);
    this.#learn({ ...this.game, assisted: true });
    const isOvertaken = this.waiting.length > 0 || (this.isPlayable && this.game.turns.length > turns);
    return isOvertaken && !this.#options.signal?.aborted ? this.assist(want) : advice;
  }

  /** Whether the revealed secrets are those that the server had committed to when this device first saw the game. */
  verify(): Promise<boolean> {
    return checkProofs(proofsOf(this.game, this.#firstSeen));
  }

  #send(turn: number): void {
    this.#turn = turn;
    this.stall = null;
    if (this.#queue.length && !this.#options.signal?.aborted) this.#sending = this.#sendAll();
    this.#changed();
  }

  async #sendAll(): Promise<void> {
    let stall: Refusal | null = null;
    while (this.#queue[0] && !stall && !this.#options.signal?.aborted) stall = await this.#sendFirst(this.#queue[0]);
    this.#sending = null;
    this.stall = stall;
    const [first] = this.#queue;
    if (!stall || !first) return;
    if (this.#options.holdsUnsent)
      return this.#changed(this.isPlayable ? { type: "stalled", refusal: stall } : undefined);
    this.#dropQueue();
    this.#changed({ type: "refused", guess: first.guess ?? "", refusal: stall });
  }

  /** Only the first guess can have been sent, so it alone is rejected with the stall. The rest are `discarded`. */
  #dropQueue(): void {
    if (this.stall) this.#queue.shift()?.reject?.(this.stall);
    this.stall = null;
    for (const { reject } of this.#queue.splice(this.#onItsWay ? 1 : 0)) {
      reject?.(new Refusal("discarded", { detail: "The guess was not sent." }));
    }
  }

  /** Gives the refusal that holds up the whole queue, if there is one. */
  async #sendFirst(first: Queued): Promise<Refusal | null> {
    const { guess, resolve, reject } = (this.#onItsWay = first);
    let answer: Schemas["GuessResult"];
    try {
      answer = await this.#playUntilAnswered(guess);
    } catch (error) {
      const refusal = error instanceof Refusal ? error : null;
      if (refusal && !refusal.mayPass) await this.#recover(refusal);
      this.#onItsWay = null;
      if (refusal?.mayPass || refusal?.code === "out_of_turn") return refusal;
      this.#queue.shift();
      reject?.(error);
      this.#changed(refusal ? { type: "refused", guess: guess ?? "", refusal } : undefined);
      return null;
    }
    this.#onItsWay = null;
    const { turn, game } = answer;
    const isRepeated = turn.number < this.#turn;
    if (turn.number === this.#turn) this.#turn += 1;
    this.#queue.shift();
    resolve?.(turn);
    this.#learn(game, isRepeated ? { type: "repeated", turn } : undefined);
    return null;
  }

  async #playUntilAnswered(guess: Move): Promise<Schemas["GuessResult"]> {
    const { retries = RETRIES, signal } = this.#options;
    let doubt: Refusal | null = null;
    for (let tries = 0; ; tries++) {
      const deadline = Date.now() + TIMEOUT_MS;
      try {
        return await this.#play(guess);
      } catch (error) {
        if (!(error instanceof Refusal && error.mayPass)) throw error;
        if (error.isDoubtful) doubt = error;
        const wait = Math.max(Math.min(FIRST_PAUSE_MS * 2 ** tries, LONGEST_PAUSE_MS), 1000 * error.retryAfter);
        const goesOn = tries < retries && wait <= LONGEST_PAUSE_MS;
        if (goesOn && !signal?.aborted) await pause(wait, signal);
        if (signal?.aborted) throw error;
        if (goesOn) continue;
        if (doubt) return this.#settleDoubt(guess, doubt, Math.max(LAST_LOOK_MS, deadline - Date.now()));
        throw error;
      }
    }
  }

  async #play(typed: Move): Promise<Schemas["GuessResult"]> {
    const [path, turn] = [this.#path, this.#turn];
    if (typed === null) return this.#call("post", "/v1/games/{id}/skips", { path, body: { turn } });
    const guess = (await this.#options.complete?.(typed)) ?? typed;
    return this.#call("post", "/v1/games/{id}/guesses", { path, body: { guess, turn } });
  }

  /**
   * Finds out whether a guess with no answer was played. If its turn has been taken, the guess is sent again: that is
   * free, and the answer shows whether this guess or another took the turn.
   */
  async #settleDoubt(guess: Move, doubt: Refusal, timeout: number): Promise<Schemas["GuessResult"]> {
    const isRead = await this.refresh(timeout);
    if (this.game.turns.length < this.#turn) throw Object.assign(doubt, { isDoubtful: !isRead });
    return this.#play(guess).catch((again: Refusal) => Promise.reject(again.mayPass ? doubt : again));
  }

  async #recovering<Answer>(request: Promise<Answer>): Promise<Answer> {
    try {
      return await request;
    } catch (error) {
      if (error instanceof Refusal) await this.#recover(error);
      throw error;
    }
  }

  /** Learns what a failed request means for the game. */
  async #recover(refusal: Refusal): Promise<void> {
    if (isRefusal(refusal, "game_not_found")) this.#bar("expired");
    // In a room, a member may guess and yet not be the one who may resign.
    if (isRefusal(refusal, "unauthorized", "forbidden") && !this.game.room) this.#bar("disowned");
    if (refusal.isDoubtful) await this.refresh(LAST_LOOK_MS);
    else if (isRefusal(refusal, "out_of_turn", "game_over")) await this.refresh();
  }

  #bar(why: Bar): void {
    if (this.isPlayable) this.barred = why;
    this.#changed();
  }

  /** Answers can overtake each other, so a `game` that is behind the known one is dropped. */
  #learn(game: Game, news?: News): void {
    const progress = ({ turns, status, reveal }: Game): number =>
      turns.length + Number(status !== "playing") + Number(reveal !== null);
    if (progress(game) >= progress(this.game)) this.game = game;
    this.#changed(news);
  }

  #changed(news?: News): void {
    // Held guesses can never be played once the game is over or barred.
    if (this.stall && !this.isPlayable) this.#dropQueue();
    const guesses = this.#moves;
    const queue = guesses.length ? { guesses, turn: this.#turn } : null;
    const isNew = JSON.stringify(queue) !== this.#storedQueue;
    this.#storedQueue = JSON.stringify(queue);
    const { status, turns, assisted } = this.game;
    this.#note({ status, assisted, turns: turns.length, isOver: !this.isPlayable, ...(isNew && { queue }) });
    if (!this.#options.signal?.aborted) this.tell(news);
  }

  #note(changes: Partial<GameNote>): void {
    if (!this.#options.isTheirs && !this.#options.signal?.aborted) this.#notes.change(this.game.id, changes);
  }
}
