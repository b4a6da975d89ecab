// A room as the server last showed it, and the server's clock. A lost connection mends itself.

/** @import { Room } from "../types.js" */

const ROOM_LIFETIME_MS = 24 * 60 * 60 * 1000;
const RETRY_MS = 1500;
/** A stream can die without a sign, and a browser hides its heartbeats. So the room is also read this often. */
const CHECK_MS = 15_000;

export class RoomFeed {
  /** @type {"connected" | "lost" | "gone"} */
  state = "connected";
  /** @type {EventSource | undefined} */
  #stream;
  #timer = 0;
  /** The server's time less `performance.now()`. */
  #offset = -Infinity;

  /** @param {Room} room @param {() => void} changed @param {AbortSignal} signal */
  constructor(room, changed, signal) {
    this.room = room;
    this.changed = changed;
    this.signal = signal;
    signal.addEventListener("abort", () => this.#stream?.close());
    // A device that slept has a stream that may be dead, and a clock that may have stood still.
    document.addEventListener("visibilitychange", () => document.hidden || this.check(), { signal });
    addEventListener("online", () => this.check(), { signal });
    addEventListener("offline", () => this.#lose(), { signal });
  }

  /** It may lag a little, and never runs ahead. */
  get now() {
    return performance.now() + this.#offset;
  }

  /** Reads the room, and opens the stream anew unless that is up to date. */
  async check() {
    const url = `v1/rooms/${this.room.code}`;
    const response = await fetch(url, { signal: AbortSignal.timeout(CHECK_MS) }).catch(() => null);
    const json = await response?.json().catch(() => null);
    if (this.signal.aborted) return;
    if (json?.code === "room_not_found") return this.#become("gone");
    if (!response?.ok || !json) return this.#lose();
    this.#heard(Date.parse(response.headers.get("date") ?? ""));
    if (json.version > this.room.version || this.#stream?.readyState !== EventSource.OPEN) this.#listen(`${url}/events`);
    this.#checkIn(CHECK_MS);
    this.learn(json);
  }

  /** @param {Room} room */
  learn(room) {
    this.#heard(Date.parse(room.expires_at) - ROOM_LIFETIME_MS);
    if (room.version >= this.room.version) this.room = room;
    this.changed();
  }

  /** @param {string} url */
  #listen(url) {
    this.#stream?.close();
    this.#stream = new EventSource(url);
    this.#stream.addEventListener("error", () => this.#lose());
    this.#stream.addEventListener("room", ({ data }) => {
      this.state = "connected";
      this.learn(JSON.parse(data));
    });
  }

  /** @param {number} time One that the server's clock has passed. */
  #heard(time) {
    this.#offset = Math.max(this.#offset, time - performance.now() || -Infinity);
  }

  #lose() {
    this.#become("lost");
    this.#checkIn(RETRY_MS * (1 + Math.random()));
  }

  /** @param {"lost" | "gone"} state */
  #become(state) {
    this.#stream?.close();
    this.state = state;
    this.changed();
  }

  /** @param {number} delay */
  #checkIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.signal.aborted || this.check(), delay);
  }
}
