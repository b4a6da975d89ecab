// A pack's modes, which are its presets that have a daily, and how far the player has got with each.

import { dailyKey, nullOn, type Pack, type Schemas } from "guessd-client";
import { useEffect } from "preact/hooks";
import { redraw } from "../place";
import { playersGames } from "./games";
import { guessd, lacksCode, readDaily } from "./server";

/** A timer for the whole day would stand still while a device sleeps. */
const DATE_CHECK_MS = 20_000;
export const DAY_MS = 24 * 60 * 60 * 1000;
/** How long before UTC a date can begin. */
const EARLIEST_ZONE_MS = 14 * 60 * 60 * 1000;

export const modesOf = (pack: Pack): Schemas["Preset"][] => pack.presets.filter(({ rules }) => !rules.adversary);

export interface Progress {
  /** The game's id. */
  id: string;
  /** `over`: the game has ended, and this browser does not know how. */
  state: "playing" | "won" | "lost" | "over";
  guesses: number;
}

/** Undefined for a daily that has not been begun. */
export type ProgressOf = (pack: Pack, preset: string, date: string) => Progress | undefined;

export const isFinished = (progress?: Progress): boolean => progress !== undefined && progress.state !== "playing";

/** Covers the player's recent dailies on any device, and this browser's dailies with no player. It never fails. */
export async function readProgress(): Promise<ProgressOf> {
  const stateOf = (status: Schemas["Status"]): Progress["state"] => (status === "resigned" ? "lost" : status);
  const all = new Map<unknown, Progress>();
  for (const { id, daily, status, turns = 0, isOver, player } of guessd.notes.all) {
    const state = isOver && (status ?? "playing") === "playing" ? "over" : stateOf(status ?? "playing");
    if (!player) all.set(daily, { id, state, guesses: turns });
  }
  for (const game of await playersGames().catch(() => [])) {
    all.set(dailyKey(game), { id: game.id, state: stateOf(game.status), guesses: game.guesses });
  }
  return (pack, preset, date) => all.get(dailyKey({ pack: pack.id, preset, daily: { date } }));
}

/** The first mode after `preset` that is not finished on that date, going round. */
export function nextMode(
  pack: Pack,
  preset: string,
  date: string,
  progressOf: ProgressOf,
): Schemas["Preset"] | undefined {
  const modes = modesOf(pack);
  const at = modes.findIndex(({ id }) => id === preset);
  const others = [...modes.slice(at + 1), ...modes.slice(0, Math.max(at, 0))];
  return others.find(({ id }) => !isFinished(progressOf(pack, id, date)));
}

/** Null before the pack's first daily. */
export function readToday(pack: Pack, preset = modesOf(pack)[0]?.id): Promise<Schemas["Daily"] | null> {
  return preset ? readDaily(pack.id, preset, "today").catch(nullOn("daily_not_open")) : Promise.resolve(null);
}

export function latestFinalDate(today: Schemas["Daily"]): string {
  const daysBack = Math.max(1, Math.ceil((Date.parse(today.final_at) - Date.now()) / DAY_MS));
  return new Date(Date.parse(today.date) - daysBack * DAY_MS).toJSON().slice(0, 10);
}

/** The last date whose daily this visitor may begin. Empty for none, since clues need a player on any date. */
export function latestPlayable(pack: Pack, preset: string, today: Schemas["Daily"]): string {
  if (!lacksCode()) return today.date;
  return pack.presets.find(({ id }) => id === preset)?.rules.clues?.length ? "" : latestFinalDate(today);
}

/** Draws the screen anew once the server has moved on from `today`, or with none, once the first daily has opened. */
export function useNewDay(pack: Pack | undefined, today: Schemas["Daily"] | null | undefined): void {
  useEffect(() => {
    if (!pack) return;
    const due = today ? Date.parse(today.closes_at) : Date.parse(pack.first_daily) - EARLIEST_ZONE_MS;
    const left = new AbortController();
    const check = async (): Promise<void> => {
      if (document.hidden || Date.now() < due) return;
      const now = await readToday(pack).catch(() => null);
      if (now && now.date !== today?.date && !left.signal.aborted) redraw();
    };
    const timer = setInterval(check, DATE_CHECK_MS);
    document.addEventListener("visibilitychange", check, { signal: left.signal });
    return () => {
      left.abort();
      clearInterval(timer);
    };
  }, [pack]);
}
