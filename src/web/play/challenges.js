// Making a challenge once, and accepting one once.

/** @import { Game, Value } from "../types.js" */
import { call } from "../api.js";
import { recall, remember } from "../memory.js";
import { nullOn } from "../refusals.js";
import { adopt, readGame } from "./games.js";
import { ownId, tryToSignUp } from "./player.js";

/** Those that this browser has made, and that have not expired. */
export const ownChallenges = () => recall("challenges").filter(({ expiresAt }) => expiresAt > Date.now());

/** The challenge on a finished game's secrets: the same one each time. @param {Game} game @param {Value[]} secrets */
export async function challengeFrom({ id, pack, preset, rules }, secrets) {
  const code = ownChallenges().find(({ game }) => game === id)?.code;
  const earlier = code && (await call("get", "/v1/challenges/{code}", { path: { code } }).catch(nullOn("challenge_not_found")));
  if (earlier) return earlier;
  const made = await call("post", "/v1/challenges", { body: { pack, preset, rules, secrets: secrets.map(({ text }) => text) } });
  const noted = { code: made.code, pack, game: id, madeAt: Date.now(), expiresAt: Date.parse(made.expires_at) };
  remember({ challenges: [noted, ...ownChallenges().filter(({ game }) => game !== id)] });
  return made;
}

/** The one game of this browser or its player on a challenge, or null once that has expired or is a former player's. @param {string} code */
export async function gameOnChallenge(code) {
  const begun = recall("games").find((game) => game.challenge === code);
  if (begun?.player && begun.player !== (await ownId())) return null;
  if (begun) return readGame(begun.id).catch(nullOn("game_not_found"));
  // A challenge is in no stats, so it can do without a player.
  await tryToSignUp();
  const game = await call("post", "/v1/challenges/{code}/games", { path: { code } }).catch(nullOn("forbidden"));
  if (game?.status === "playing") adopt(game);
  return game;
}
