// The games that this player has, and what they count for.

import { nullOn, type Game, type Pack, type Schemas } from "guessd-client";
import { presetOf } from "../language/packs";
import { asPlayer, call, guessd, readGame } from "./server";

export type GameSummary = Schemas["GameSummary"];

/** Each game that is offered costs a request. */
const PLAYERLESS_GAMES_OFFERED = 20;

/** Whether a game has its preset's own rules. The rule `mode`, such as hard, may differ. */
export function hasPresetRules(pack: Pack, { preset, rules }: Game): boolean {
  return JSON.stringify({ ...presetOf(pack, preset)?.rules, mode: rules.mode }) === JSON.stringify(rules);
}

/** Whether a pack can be played outside its dailies. */
export const hasPractice = (pack: Pack): boolean => pack.presets.some((preset) => !preset.daily_only);

export function countsInStats(pack: Pack, game: Game): boolean {
  return game.player !== null && !game.challenge && !game.room && (game.daily?.ranked ?? hasPresetRules(pack, game));
}

/** The player's latest hundred games. */
export async function playersGames(status?: "playing"): Promise<GameSummary[]> {
  const games = await asPlayer(() => call("get", "/v1/players/me/games", { query: { status } }));
  return games?.items ?? [];
}

/** The player's open games, and this browser's that have no player. A room's game is left to its room. */
export async function openGames(): Promise<GameSummary[]> {
  const { notes } = guessd;
  // A game that is untouched and unknown here is left over from a lost answer, or from another device.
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

/** A free game of this preset with no guess and no hint yet, which serves in place of a new one. */
export function untouchedGame(open: GameSummary[], pack: string, preset: string): GameSummary | undefined {
  return open.find((game) => {
    const note = guessd.notes.of(game.id);
    const isFree = !game.daily && note?.isCustom === false && !note.challenge && !note.assisted;
    return isFree && game.pack === pack && game.preset === preset && game.guesses === 0;
  });
}
