// Starting games, and remembering which this browser has played.

/** @import { Game, NewGame } from "./types.js" */
import { Refused, call } from "./api.js";
import { recall, remember } from "./memory.js";

const GAMES_KEPT = 50;
export const NO_PLAYER = "This needs a player, and this server gives you none. If you have a code, enter it in Settings.";

/** Makes this browser a player, unless it is one. A server may refuse, and games are then anonymous. */
export async function signUp() {
  try {
    if (recall("token")) await call("get", "/v1/players/me").catch(() => null);
    if (!recall("token")) remember("token", (await call("post", "/v1/players")).token);
  } catch (error) {
    if (!(error instanceof Refused) || error.code === "offline") throw error;
  }
}

/** @param {Game} game */
export function note({ id, commitment, challenge, status }) {
  const first = recall("games").find((game) => game.id === id);
  const others = recall("games").filter((game) => game.id !== id);
  const noted = { id, commitment: first?.commitment ?? commitment, challenge, isOver: status !== "playing" };
  remember("games", [noted, ...others].slice(0, GAMES_KEPT));
  return noted;
}

/** @param {string} id */
export const gameLink = (id) => `#/game/${id}`;

/** @param {NewGame} body */
export async function startGame(body) {
  await signUp();
  const game = await call("post", "/v1/games", { body }).catch((error) => {
    throw error.code === "unauthorized" ? new Refused(error.code, NO_PLAYER) : error;
  });
  location.hash = gameLink(note(game).id);
}

/** A challenge that this browser has begun is resumed. @param {string} code */
export async function acceptChallenge(code) {
  const begun = recall("games").find((game) => game.challenge === code);
  const resumed = begun && (await call("get", "/v1/games/{id}", { path: { id: begun.id } }).catch(() => null));
  if (!resumed) await signUp();
  const game = resumed ?? (await call("post", "/v1/challenges/{code}/games", { path: { code } }));
  location.replace(gameLink(note(game).id));
}
