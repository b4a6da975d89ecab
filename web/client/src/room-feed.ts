// A room as the server last showed it, and the server's clock. A lost connection mends itself.

import { createParser } from "eventsource-parser";
import { pause, type Call } from "./calls.js";
import { Observable } from "./observable.js";
import type { Player } from "./player.js";
import { isRefusal, type Refusal } from "./refusal.js";
import type { Room } from "./types.js";

const ROOM_LIFETIME_MS = 24 * 60 * 60 * 1000;
const RETRY_MS = 1500;
/** The server says something every 15 seconds. A stream that is silent for longer has died without a sign. */
const SILENCE_MS = 25_000;
const CLAIM_CHECK_MS = 250;

export class RoomFeed extends Observable {
  /** A new object after each change. */
  room: Room;
  /** `gone`: the room has expired. */
  state: "connected" | "lost" | "gone" = "connected";

  readonly #call: Call;
  readonly #player: Player;
  readonly #path: { code: string };
  #connection = new AbortController();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isClosed = false;
  /** The server's time less `performance.now()`. */
  #offset = -Infinity;

  constructor(call: Call, player: Player, room: Room) {
    super();
    this.#call = call;
    this.#player = player;
    this.#path = { code: room.code };
    this.room = room;
    this.#learn(room);
    this.reconnect();
  }

  /** The server's time, in milliseconds. It may lag by a second, and never runs ahead. */
  get now(): number {
    return performance.now() + this.#offset;
  }

  /** Opens the stream anew. That is worth doing when a device wakes, since its clock may have stood still. */
  reconnect(): void {
    this.#disconnect();
    if (!this.#isClosed) void this.#listen((this.#connection = new AbortController()).signal);
  }

  close(): void {
    this.#isClosed = true;
    this.#disconnect();
  }

  async join(): Promise<void> {
    await this.#player.signUp();
    await this.#call("put", "/v1/rooms/{code}/members/me", { path: this.#path });
    this.#learn(await this.#call("get", "/v1/rooms/{code}", { path: this.#path }));
  }

  async leave(): Promise<void> {
    await this.#call("delete", "/v1/rooms/{code}/members/me", { path: this.#path });
  }

  async startRound(): Promise<void> {
    this.#learn(await this.#call("post", "/v1/rooms/{code}/rounds", { path: this.#path }));
  }

  /** The latest by default. A round that is over stays as it is. */
  async endRound(number: number = this.room.round?.number ?? 1): Promise<void> {
    this.#learn(await this.#call("post", "/v1/rooms/{code}/rounds/{number}/end", { path: { ...this.#path, number } }));
  }

  /** Asks to be host. It gives true after ten seconds, or false as soon as the host's own feed has answered. */
  async takeOver(): Promise<boolean> {
    await this.#claim();
    while (this.room.claim?.player === this.#player.id && !this.#isClosed) {
      if (this.now >= Date.parse(this.room.claim.due_at)) await this.#claim();
      await pause(CLAIM_CHECK_MS);
    }
    return this.room.host === this.#player.id;
  }

  async #claim(): Promise<void> {
    this.#learn(await this.#call("put", "/v1/rooms/{code}/host", { path: this.#path }));
  }

  async #listen(signal: AbortSignal): Promise<void> {
    const parser = createParser({
      onEvent: ({ event, data }) => {
        if (event !== "room") return;
        // A server that comes back from a backup or a failover may have an earlier version, which is now the true one.
        if (this.state === "lost") this.room = JSON.parse(data);
        this.state = "connected";
        this.#learn(JSON.parse(data));
      },
    });
    try {
      const response = await this.#call("get", "/v1/rooms/{code}/events", { path: this.#path, token: "", signal });
      this.#heard(Date.parse(response.headers.get("date") ?? ""));
      const reader = response.body?.pipeThrough(new TextDecoderStream(), { signal }).getReader();
      while (reader && !signal.aborted) {
        this.#after(SILENCE_MS, () => this.#lose());
        const { value, done } = await reader.read();
        if (done) break;
        parser.feed(value);
      }
    } catch (error) {
      if (isRefusal(error, "room_not_found")) {
        this.close();
        this.state = "gone";
        this.tell();
      }
    }
    if (!signal.aborted) this.#lose();
  }

  #learn(room: Room): void {
    const isNews = room.version >= this.room.version;
    this.#heard(Date.parse(room.expires_at) - ROOM_LIFETIME_MS);
    if (isNews) this.room = room;
    if (isNews && room.claim && room.host === this.#player.id) this.#answerClaim();
    this.tell();
  }

  /** The host keeps the room by claiming it too. If that request is lost, a new stream shows the rival claim again. */
  #answerClaim(): void {
    this.#claim().catch((refusal: Refusal) => refusal.mayPass && !this.#isClosed && this.#lose());
  }

  /** Moves the estimate of the server's clock up to `time`, a moment that the server is known to have passed. */
  #heard(time: number): void {
    if (time) this.#offset = Math.max(this.#offset, time - performance.now());
  }

  #lose(): void {
    this.#disconnect();
    // At random, so that a server which comes back does not get every watcher at once.
    this.#after(RETRY_MS * (1 + Math.random()), () => this.reconnect());
    this.state = "lost";
    this.tell();
  }

  #disconnect(): void {
    this.#connection.abort();
    clearTimeout(this.#timer);
  }

  #after(milliseconds: number, action: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
