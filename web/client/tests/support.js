// What the client's tests share: a server for each file, a storage, and a network that can fail.

import assert from "node:assert/strict";
import { after } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { Guessd } from "guessd-client";
import { startServer } from "../../../tests/web/server.js";

export { OPERATOR_KEY, GUESSD } from "../../../tests/web/server.js";

/** It lasts until the file's tests are over. */
export async function serve(...flags) {
  const server = await startServer(...flags);
  after(() => server.remove());
  return server;
}

/** Two clients with one of these are one device, before and after a reload. */
export function newStorage() {
  const items = new Map();
  return {
    items,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}

/**
 * A `fetch`, and the requests that it was given. `fate` is asked of each, and may be async. It gives `lost request`,
 * `lost answer`, a `Response` in place of the server's, or nothing to let the request through.
 */
export function newNetwork(fate = () => null) {
  const network = {
    fate,
    requests: [],
    guesses: () => network.requests.filter(isGuess).map(({ body }) => body),
    async fetch(url, init) {
      const body = typeof init.body === "string" ? JSON.parse(init.body) : null;
      const request = { line: `${init.method} ${new URL(url).pathname}`, headers: init.headers, body };
      network.requests.push(request);
      const outcome = await network.fate(request);
      if (outcome instanceof Response) return outcome;
      if (outcome === "lost answer") await (await fetch(url, init)).arrayBuffer();
      if (outcome === "lost answer" || outcome === "lost request") throw new TypeError("fetch failed");
      return fetch(url, init);
    },
  };
  return network;
}

export const isGuess = ({ line }) => line.endsWith("/guesses");

/** A fate for the first request whose method and path match. */
export function firstTime(pattern, outcome) {
  let times = 0;
  return ({ line }) => pattern.test(line) && times++ === 0 && outcome;
}

/** A match on a known secret: by default, a PIN of 15678. */
export async function knownGame(server, guessd, options, body = { pack: "pin", secret: "15678" }) {
  const { code } = await new Guessd(server.url).call("post", "/v1/challenges", { body });
  return guessd.accept(code, options);
}

export const textsOf = (game) => game.turns.map((turn) => turn.guess.text);

/** The guesses that the server has. */
export async function played(server, { game: { id } }) {
  return textsOf(await new Guessd(server.url).call("get", "/v1/games/{id}", { path: { id } }));
}

/** For each guess, its turn's number, or the code or name of its rejection. */
export function fatesOf(guesses) {
  const why = (error) => (error.name === "Refusal" ? error.code : error.name);
  return Promise.all(guesses.map((guess) => guess.then((turn) => turn.number, why)));
}

export async function until(isDone) {
  for (const deadline = Date.now() + 15_000; !isDone(); await pause(10)) {
    assert.ok(Date.now() < deadline, `never true: ${isDone}`);
  }
}
