// Who this device plays as.

import type { Call } from "./calls.js";
import type { Memory } from "./memory.js";
import { Observable } from "./observable.js";
import { nullOn, Refusal } from "./refusal.js";
import type { Schemas } from "./types.js";

export type TokenSource = string | (() => string | Promise<string>);

export interface StoredPlayer {
  token: string;
  /** The id that goes with the token, or empty while it is not known. */
  player: string;
}

/** A stored token is never thrown away unasked, since it is the only way back to its player. */
export class Player extends Observable {
  readonly #call: Call;
  readonly #memory: Memory<StoredPlayer>;
  readonly #given: TokenSource | undefined;
  #givenId: string | null = null;
  #refusedToken = "";
  #signingUp: Promise<boolean> | null = null;

  constructor(call: Call, memory: Memory<StoredPlayer>, given?: TokenSource) {
    super();
    this.#call = call;
    this.#memory = memory;
    this.#given = given;
  }

  /** The stored token, which another device can `use`. Empty if there is none. */
  get token(): string {
    return this.#memory.read().token;
  }

  /** Null until the player has been made or read. */
  get id(): string | null {
    return this.#given ? this.#givenId : this.#memory.read().player || null;
  }

  /** The server has refused the stored token. Each request that it refuses is sent again with no token. */
  get isUnknown(): boolean {
    return this.#refusedToken !== "" && this.#refusedToken === this.token;
  }

  /** What the next request is sent with. */
  async bearer(): Promise<string> {
    return typeof this.#given === "function" ? this.#given() : (this.#given ?? this.token);
  }

  /** Notes that the server gave a 401 for `token`. True if the request may be sent again with no token. */
  refused(token: string): boolean {
    if (this.#given || !token) return false;
    this.#refusedToken = token;
    this.tell();
    return true;
  }

  /** Null where there is no token, or the server does not know the stored one. */
  async read(): Promise<Schemas["Player"] | null> {
    if (this.#given) {
      const player = await this.#call("get", "/v1/players/me");
      this.#givenId = player.id;
      return player;
    }
    const { token } = this;
    const player = token ? await this.#call("get", "/v1/players/me").catch(nullOn("unauthorized")) : null;
    if (player && token === this.token) this.#become(token, player.id);
    return player;
  }

  /** It asks the server where the id is not known yet, or where a `token` function may have changed accounts. */
  async findId(): Promise<string | null> {
    const known = typeof this.#given === "function" ? null : this.id;
    return known ?? (await this.read())?.id ?? null;
  }

  /** Makes a player, unless there is one. False where the server lets nobody sign up. */
  signUp(): Promise<boolean> {
    return (this.#signingUp ??= this.#signUp().finally(() => (this.#signingUp = null)));
  }

  async #signUp(): Promise<boolean> {
    if (this.#given) return true;
    const hasToken = this.token !== "";
    if (await this.read()) return true;
    if (hasToken) {
      const detail = "The server does not know the stored token.";
      throw new Refusal("unauthorized", { detail, params: { reason: "unknown_token" } });
    }
    const made = await this.#call("post", "/v1/players").catch(nullOn("forbidden", "unauthorized"));
    // Another tab may have signed up meanwhile.
    if (made && !this.token) this.#become(made.token, made.player.id);
    return made !== null;
  }

  async rename(name: string): Promise<Schemas["Player"]> {
    await this.signUp();
    return this.#call("patch", "/v1/players/me", { body: { name } });
  }

  /** For each preset that has been played. A daily's streak is by the date in `timeZone`. */
  async stats(timeZone: string = deviceZone()): Promise<Schemas["Stats"][]> {
    if (!(await this.bearer())) return [];
    const query = { limit: 1000, time_zone: timeZone };
    const stats = this.#call("get", "/v1/players/me/stats", { query });
    return (await (this.#given ? stats : stats.catch(nullOn("unauthorized"))))?.items ?? [];
  }

  /** Adds the player's daily stats from another site. Null if this preset has had its import. */
  async importStats(old: Schemas["StatsImport"], timeZone: string = deviceZone()): Promise<Schemas["Stats"] | null> {
    await this.signUp();
    const parts = { body: old, query: { time_zone: timeZone } };
    return this.#call("post", "/v1/players/me/stats/imports", parts).catch(nullOn("already_imported"));
  }

  /** The player of `token` becomes the account of the `token` option. Null where there is no token to link. */
  async link(token: string = this.token): Promise<Schemas["Player"] | null> {
    if (!token) return null;
    const player = await this.#call("post", "/v1/players/me/links", { body: { token } });
    this.#givenId = player.id;
    this.tell();
    return player;
  }

  /** Takes the player of another device's token in place of this one. It rejects, and changes nothing, for a bad one. */
  async use(token: string): Promise<Schemas["Player"]> {
    const player = await this.#call("get", "/v1/players/me", { token });
    this.#become(token, player.id);
    return player;
  }

  /** Gives a token for one more device. */
  async addToken(): Promise<string> {
    return (await this.#call("post", "/v1/players/me/tokens")).token;
  }

  /** Gives a new token. All the others stop working. */
  async replaceToken(): Promise<string> {
    const { token } = await this.#call("post", "/v1/players/me/token");
    if (!this.#given) this.#become(token, this.id ?? "");
    return token;
  }

  /** Gives up the stored token. The server keeps the player, and the next game makes another. */
  signOut(): void {
    this.#become("", "");
  }

  /** Deletes the player on the server, and then all that is stored here. A failure leaves the token to try again. */
  async delete(): Promise<void> {
    const token = await this.bearer();
    if (token) await this.#call("delete", "/v1/players/me", { token });
    this.forget();
  }

  /** Clears all that is stored here. The server keeps the player. */
  forget(): void {
    this.#memory.clear();
    this.tell();
  }

  #become(token: string, player: string): void {
    this.#memory.write({ token, player });
    this.#refusedToken = "";
    this.tell();
  }
}

/** UTC where the device does not know its own. */
export function deviceZone(): string {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return zone && zone !== "Etc/Unknown" ? zone : "UTC";
}
