// One server, as one player.

import { send, type Call, type Request } from "./calls.js";
import { Match, type MatchOptions } from "./match.js";
import { Memory, type Storage } from "./memory.js";
import { dailyKey, Notes, type GameNote } from "./notes.js";
import { deviceZone, Player, type StoredPlayer, type TokenSource } from "./player.js";
import { isRefusal, nullOn, Refusal } from "./refusal.js";
import type { RoomFeed } from "./room-feed.js";
import type { Game, Schemas } from "./types.js";

export interface GuessdOptions {
  /** For the token and the games. By default it is the browser's `localStorage`, and elsewhere memory. */
  storage?: Storage;
  /** By default it is made from the server's address. */
  storageKey?: string;
  fetch?: typeof fetch;
  /** A credential of your own, or a function that gives one for each request. It is never stored. */
  token?: TokenSource;
}

export interface StartOptions extends MatchOptions {
  preset?: string;
  rules?: Schemas["RuleChanges"];
}

export interface DailyOptions extends StartOptions {
  /** `YYYY-MM-DD`. By default it is today. */
  date?: string;
  /** By default it is the device's. */
  timeZone?: string;
  /** Begins the daily without making a player. By default a failed sign-up rejects, since a win would count nowhere. */
  skipsSignUp?: boolean;
}

export class Guessd {
  readonly player: Player;
  readonly notes: Notes;
  /** Calls any route, as the player. */
  readonly call: Call;

  /** In a browser, `url` may be relative to the page. */
  constructor(url: string | URL, options: GuessdOptions = {}) {
    const root = new URL(url, globalThis.location?.href).href.replace(/\/?$/, "/");
    const { storage, storageKey = `guessd:${root}`, fetch = (...request) => globalThis.fetch(...request) } = options;
    const blank: StoredPlayer & { games: GameNote[] } = { token: "", player: "", games: [] };
    const memory = new Memory(storageKey, blank, storage);

    const call = async (method: string, route: string, parts: Partial<Request> = {}): Promise<unknown> => {
      const request = { ...parts, method, route, token: parts.token ?? (await this.player.bearer()) };
      return send(fetch, root, request).catch((error: unknown) => {
        const isUnknownPlayer = isRefusal(error, "unauthorized") && parts.token === undefined;
        if (!isUnknownPlayer || !this.player.refused(request.token)) throw error;
        return send(fetch, root, { ...request, token: "" });
      });
    };
    this.call = call as Call;
    this.player = new Player(this.call, memory, options.token || undefined);
    this.notes = new Notes(memory);
  }

  /** Clears all that is stored on this device, the token too. The server keeps the player. */
  forget(): void {
    this.player.forget();
  }

  /** A free game. It is the player's, if the server gives one. */
  async start(pack: string, options: StartOptions = {}): Promise<Match> {
    const { preset, rules } = options;
    await this.#tryToSignUp();
    return this.open(await this.call("post", "/v1/games", { body: { pack, preset, rules } }), options);
  }

  /** The player's one game of that daily: begun now, under way, or finished. */
  async daily(pack: string, options: DailyOptions = {}): Promise<Match> {
    const { preset, rules, date = "today", timeZone = deviceZone() } = options;
    if (!options.skipsSignUp) await this.player.signUp();
    const body = { pack, preset, rules, daily: date, time_zone: timeZone };
    const game = await this.call("post", "/v1/games", { body });
    // With no player the server cannot know that this device has begun the daily already.
    const begun = !game.player && this.notes.all.find((note) => !note.player && note.daily === dailyKey(game));
    return this.open((begun && (await this.#read(begun.id).catch(nullOn("game_not_found")))) || game, options);
  }

  /** The player's one game on that challenge, or this device's where there is no player. */
  async accept(code: string, options?: MatchOptions): Promise<Match> {
    const begun = this.notes.all.find((note) => note.challenge === code.toLowerCase());
    if (begun?.player && begun.player !== (await this.player.findId())) {
      const detail = "This device has had its try at the challenge.";
      throw new Refusal("forbidden", { detail, params: { reason: "challenge_tried" } });
    }
    if (begun) return this.resume(begun.id, options);
    await this.#tryToSignUp();
    return this.open(await this.call("post", "/v1/challenges/{code}/games", { path: { code } }), options);
  }

  /** It goes on with the guesses that were waiting when the game was left. */
  async resume(id: string, options?: MatchOptions): Promise<Match> {
    return this.open(await this.#read(id), options);
  }

  /** Like `resume`, for a game that you already have from `call`, such as a room's. */
  open(game: Game, options: MatchOptions = {}): Match {
    return new Match(this.call, this.notes, game, options);
  }

  /** Watches a room until the feed is closed. */
  async room(code: string): Promise<RoomFeed> {
    // The operator, and someone who is not signed in, have no player and may watch all the same.
    const identified = this.player.findId().catch(nullOn("unauthorized", "forbidden"));
    const [room] = await Promise.all([this.call("get", "/v1/rooms/{code}", { path: { code } }), identified]);
    // Imported late, so that a bundler leaves the feed and its parser out of the first script of a page.
    const { RoomFeed } = await import("./room-feed.js").catch(() => Promise.reject(new Refusal("offline")));
    const feed = new RoomFeed(this.call, this.player, room);
    // The stream's first answer sets the clock.
    await new Promise<void>((resolve) => feed.subscribe(resolve));
    return feed;
  }

  #read(id: string): Promise<Game> {
    return this.call("get", "/v1/games/{id}", { path: { id } });
  }

  /** For games that need no player, so a refusal is ignored. `offline` is thrown, to save waiting for it twice. */
  async #tryToSignUp(): Promise<void> {
    await this.player.signUp().catch((error: unknown) => {
      if (!(error instanceof Refusal) || error.code === "offline") throw error;
    });
  }
}
