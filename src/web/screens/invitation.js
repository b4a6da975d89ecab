// A link to a daily. It starts the game if that is today's, and else says that it is another.

/** @import { Screen } from "../types.js" */
import { call, timeZone } from "../api.js";
import { button, h } from "../dom.js";
import { attempt, noticeLine } from "../notice.js";
import { linkTo } from "../place.js";
import { beginGame } from "../play/games.js";
import { Refused } from "../refusals.js";
import { dayName } from "../words.js";
import { cardScreen } from "./card.js";

/** @param {{ pack: string, preset: string }} choice @param {string} date @param {AbortSignal} signal @returns {Promise<Screen | null>} */
export async function invitationScreen({ pack, preset }, date, signal) {
  if (!/^\d{4}-\d\d-\d\d$/.test(date) || Number.isNaN(Date.parse(date))) throw new Refused("route_not_found");
  const today = await call("get", "/v1/packs/{pack}/dailies/{date}", { path: { pack, date: "today" }, query: { preset, time_zone: timeZone } });
  const play = (/** @type {string} */ daily) =>
    beginGame({ pack, preset, daily, time_zone: timeZone }, ({ id }) => signal.aborted || location.replace(linkTo("game", id)));
  if (signal.aborted) return null;
  if (date === today.date) return play(date).then(() => null);

  const [notice, isPast] = [noticeLine(), date < today.date];
  const consequence = isPast ? "You can still play it, but it counts in no stats and on no leaderboard." : "It is not that day yet where you are.";
  return cardScreen("This link is not to today's puzzle",
    h("p", {}, `It is to the daily of ${dayName(date)}. ${consequence}`),
    isPast && button("primary", () => attempt(notice, () => play(date)), "Play that one"),
    button(isPast ? "" : "primary", () => attempt(notice, () => play("today")), "Play today's"),
    notice,
  );
}
