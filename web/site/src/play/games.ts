// The games that this player has, and what they count for.

import { dailyKey, nullOn, type Game, type Pack, type Schemas } from "guessd-client";
import { presetOf } from "../language/packs";
import { call, guessd, readGame } from "./server";

export type GameSummary = Schemas["GameSummary"];

/** Each takes a request. */
const PLAYERLESS_GAMES_OFFERED = 20;

/** Whether it has its preset's own rules, in any mode. */
export function hasPresetRules(pack: Pack, { preset, rules }: Game): boolean {
  return JSON.stringify({ ...presetOf(pack, preset)?.rules, mode: rules.mode }) === JSON.stringify(rules);
}

export function countsInStats(pack: Pack, game: Game): boolean {
  return game.player !== null && !game.challenge && !game.room && (game.daily?.ranked ?? hasPresetRules(pack, game));
}

async function playersGames(status?: "playing"): Promise<GameSummary[]> {
  if (!(await guessd.player.findId())) return [];
  const games = await call("get", "/v1/players/me/games", { query: { status } }).catch(nullOn("unauthorized"));
  return games?.items ?? [];
}

/** By `dailyKey`. `played` is a game of which this browser knows only that it is over. */
export type DailyOutcomes = Map<string | null | undefined, "won" | "lost" | "played">;

/** Of the dailies that the player has finished on any device, and this browser with no player. It never fails. */
export async function dailyOutcomes(): Promise<DailyOutcomes> {
  const outcomes: DailyOutcomes = new Map();
  for (const { daily, status, isOver, player } of guessd.notes.all) {
    if (isOver && !player) outcomes.set(daily, status ? (status === "won" ? "won" : "lost") : "played");
  }
  for (const game of await playersGames().catch(() => [])) {
    if (game.status !== "playing") outcomes.set(dailyKey(game), game.status === "won" ? "won" : "lost");
  }
  return outcomes;
}

/** The player's, and this browser's that have no player. A room's game is reached through its room. */
export async function openGames(): Promise<GameSummary[]> {
  const { notes } = guessd;
  // One that is untouched and unknown here is left over from a lost answer, or from another device.
  const own = (await playersGames("playing")).filter(
    ({ id, guesses, daily }) => guesses > 0 || daily || notes.of(id)?.isOver === false,
  );
  const unlisted = notes.all.filter((note) => !note.isOver && !note.player && !own.some(({ id }) => id === note.id));
  const playerless = await Promise.all(unlisted.slice(0, PLAYERLESS_GAMES_OFFERED).map(({ id }) => ifStillOpen(id)));
  return [...own, ...playerless.flat()].filter(({ id }) => !notes.of(id)?.room);
}

async function ifStillOpen(id: string): Promise<GameSummary[]> {
  const game = await readGame(id).catch(nullOn("game_not_found"));
  guessd.notes.change(id, { isOver: game?.status !== "playing", status: game?.status, player: game?.player });
  return game?.status === "playing" && !game.player ? [{ ...game, guesses: game.turns.length }] : [];
}

/** A free game of this preset with no guess yet, which serves in place of a new one. */
export function untouchedGame(open: GameSummary[], preset: string): GameSummary | undefined {
  return open.find((game) => {
    const note = guessd.notes.of(game.id);
    return game.preset === preset && game.guesses === 0 && !game.daily && note?.isCustom === false && !note.challenge;
  });
}
