// Starting games, and finding those that are still open.

/** @import { Game, NewGame, NotedGame, Pack } from "../types.js" */
import { call } from "../api.js";
import { recall, remember } from "../memory.js";
import { linkTo, thisStay } from "../place.js";
import { Refused, nullOn } from "../refusals.js";
import { ownId, tryToSignUp } from "./player.js";

const GAMES_KEPT = 200;
/** Each takes a request. */
const PLAYERLESS_GAMES_OFFERED = 20;

/** @param {string} id */
export const readGame = (id) => call("get", "/v1/games/{id}", { path: { id } });

/** @param {string} id */
export const notedGame = (id) => recall("games").find((game) => game.id === id);

/** Makes it one of this browser's games. @param {Game} game */
export function adopt(game) {
  const { id, commitment, challenge, player } = game;
  const boards = game.boards?.map(({ commitment }) => ({ commitment }));
  if (!notedGame(id)) remember({ games: [{ id, commitment, boards, challenge, player, daily: dailyKey(game), isOver: false }, ...recall("games")].slice(0, GAMES_KEPT) });
}

/** The same for every game of one daily. @param {{ pack: string, preset: string, daily: { date: string } | null }} game */
export const dailyKey = ({ pack, preset, daily }) => daily && `${pack}/${preset}/${daily.date}`;

/** The keys of those that the player has finished, on any device. */
export async function playedDailies() {
  const player = await ownId();
  const listed = (player && (await call("get", "/v1/players/me/games").catch(nullOn("unauthorized")))?.items) || [];
  const playerless = recall("games").filter((noted) => noted.isOver && !noted.player).map((noted) => noted.daily);
  return new Set([...listed.filter(({ status }) => status !== "playing").map(dailyKey), ...playerless]);
}

/** Does nothing for a game that is not this browser's, or is no longer. @param {string} id @param {Partial<NotedGame>} changes */
export function note(id, changes) {
  if (notedGame(id)) remember({ games: recall("games").map((game) => (game.id === id ? { ...game, ...changes } : game)) });
}

/** Whether it has its preset's own rules, in any mode. @param {Pack} pack @param {Game} game */
export function hasPresetRules(pack, { preset, rules }) {
  const own = pack.presets.find(({ id }) => id === preset)?.rules;
  return JSON.stringify({ ...own, mode: rules.mode }) === JSON.stringify(rules);
}

/** @param {Pack} pack @param {Game} game */
export const countsInStats = (pack, game) =>
  game.player !== null && !game.challenge && !game.room && (game.daily?.ranked ?? hasPresetRules(pack, game));

/**
 * Begins a game as a player, if the server gives one. A daily goes without only once the player has agreed.
 * @param {NewGame} body
 * @param {(game: Game) => unknown} then
 */
export async function beginGame(body, then) {
  async function begin() {
    const game = await call("post", "/v1/games", { body });
    if (game.status === "playing") adopt(game);
    await then(game);
  }
  const cause = await tryToSignUp();
  if (cause && body.daily) {
    const refusal = new Refused(cause.code, `${cause.message} You got no player, so a win would count nowhere.`);
    throw Object.assign(refusal, { alternative: { label: "Play all the same", action: begin } });
  }
  await begin();
}

/** Goes to the new game, unless the player has gone elsewhere meanwhile. @param {NewGame} body */
export function startGame(body) {
  const stay = thisStay();
  return beginGame(body, ({ id }) => stay.aborted || location.assign(linkTo("game", id)));
}

/** The player's, and this browser's that have no player. */
export async function openGames() {
  const player = await ownId();
  const listed = player ? await call("get", "/v1/players/me/games", { query: { status: "playing" } }).catch(nullOn("unauthorized")) : null;
  // One that is untouched and unknown here is left over from a lost answer, or from another device.
  const own = (listed?.items ?? []).filter(({ id, guesses, daily }) => guesses > 0 || daily || notedGame(id)?.isOver === false);
  const unlisted = recall("games").filter((noted) => !noted.isOver && !noted.player && !own.some(({ id }) => id === noted.id));
  const playerless = await Promise.all(unlisted.slice(0, PLAYERLESS_GAMES_OFFERED).map(async ({ id }) => {
    const game = await readGame(id).catch(nullOn("game_not_found"));
    note(id, { isOver: game?.status !== "playing", player: game?.player });
    return game?.status === "playing" && !game.player ? [{ ...game, guesses: game.turns.length }] : [];
  }));
  return [...own, ...playerless.flat()];
}
