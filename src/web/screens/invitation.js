// A link to a daily. It starts the game if that is today's, and else says that it is another.

/** @import { Screen } from "../types.js" */
import { call, timeZone } from "../api.js";
import { button, h } from "../dom.js";
import { attempt, noticeLine } from "../notice.js";
import { linkTo } from "../place.js";
import { beginGame } from "../play/games.js";
import { Refused, nullOn } from "../refusals.js";
import { dayName } from "../words.js";
import { cardScreen } from "./card.js";

/** @param {{ pack: string, preset: string }} choice @param {string} date @param {AbortSignal} signal @returns {Promise<Screen | null>} */
export async function invitationScreen({ pack, preset }, date, signal) {
  if (new Date(date).toJSON()?.slice(0, 10) !== date) throw new Refused("route_not_found");
  const dailyOf = (/** @type {string} */ date) => call("get", "/v1/packs/{pack}/dailies/{date}", { path: { pack, date }, query: { preset, time_zone: timeZone } });
  const today = await dailyOf("today");
  const play = (/** @type {string} */ daily) =>
    beginGame({ pack, preset, daily, time_zone: timeZone }, ({ id }) => signal.aborted || location.replace(linkTo("game", id)));
  if (signal.aborted) return null;
  if (date === today.date) return play(date).then(() => null);

  const [notice, isOpen] = [noticeLine(), date < today.date && (await dailyOf(date).catch(nullOn("daily_not_open"))) !== null];
  const consequence = isOpen ? "You can still play it, but it counts in no stats and on no leaderboard." : "That one is not open for you.";
  return cardScreen("This link is not to today's puzzle",
    h("p", {}, `It is to the daily of ${dayName(date)}. ${consequence}`),
    isOpen && button("primary", () => attempt(notice, () => play(date)), "Play that one"),
    button(isOpen ? "" : "primary", () => attempt(notice, () => play("today")), "Play today's"),
    notice,
  );
}
