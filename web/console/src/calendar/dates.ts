// Reading and choosing the answers of a mode's dates.

import type { Schemas } from "guessd-client";
import { call } from "../api";
import type { DailyMode } from "../games/summaries";
import { inWords } from "../ui/action";
import { dateInWords } from "../ui/words";

type CalendarDate = Schemas["CalendarDate"];

/** Without `answers`, only the dates that are final come with their answers. */
export async function readDates(mode: DailyMode, from: string, to: string, answers: boolean): Promise<CalendarDate[]> {
  const query = { preset: mode.preset.id, from, to, answers };
  return (await call("get", "/v1/packs/{pack}/dailies", { path: { pack: mode.pack.id }, query })).items;
}

export const answerOf = ({ secrets }: CalendarDate): string | undefined => secrets?.map(({ text }) => text).join(", ");

/** The parts of a request that name one date's daily. */
export const dailyOn = ({ pack, preset }: DailyMode, date: string) => ({
  path: { pack: pack.id, date },
  query: { preset: preset.id },
});

export function choose(mode: DailyMode, date: string, secrets: string[]): Promise<undefined> {
  return call("put", "/v1/packs/{pack}/dailies/{date}", { ...dailyOn(mode, date), body: { secrets } });
}

/**
 * Swaps the answers of two dates. The earlier date is written first, because its daily is the one that a player may
 * begin meanwhile. That write is then refused, and neither date has changed.
 */
export async function swap(mode: DailyMode, dates: string[]): Promise<void> {
  async function secretsOf(date: string): Promise<string[]> {
    const [day] = await readDates(mode, date, date, true);
    if (!day?.can_change) throw new Error(`The answer of ${dateInWords(date)} cannot be changed.`);
    return day.secrets?.map(({ text }) => text) ?? [];
  }
  const [earlier = "", later = ""] = dates.toSorted();
  const [first, second] = await Promise.all([secretsOf(earlier), secretsOf(later)]);
  await choose(mode, earlier, second);
  await choose(mode, later, first).catch((error: unknown) => {
    throw new Error(`Both dates now have one answer, so choose another for ${dateInWords(later)}. ${inWords(error)}`);
  });
}
