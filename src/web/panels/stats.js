// The player's record with one preset.

/** @import { Pack, Schemas } from "../types.js" */
import { call } from "../api.js";
import { openDialog } from "../dialog.js";
import { bar, h } from "../dom.js";
import { attempt, noticeLine, say } from "../notice.js";
import { ownId } from "../play/player.js";
import { nullOn } from "../refusals.js";
import { counted, number, presetName } from "../words.js";

/** @param {Pack} pack @param {string} preset */
export function openStats(pack, preset) {
  const notice = noticeLine();
  const dialog = openDialog("Your stats", h("p", "muted", `${pack.name}, ${presetName(pack, preset)}`), notice);
  attempt(notice, async () => {
    const all = (await ownId()) ? await call("get", "/v1/players/me/stats", { query: { limit: 1000 } }).catch(nullOn("unauthorized")) : null;
    const own = all?.items.filter((stats) => stats.pack === pack.id && stats.preset === preset) ?? [];
    if (!own.length) say(notice, "Nothing yet. A game counts once it has ended, unless it has custom rules, is a challenge or has no player.");
    dialog.append(...own.map(section));
  });
}

/** @param {Schemas["Stats"]} stats */
function section({ is_daily: isDaily, played, won, distribution, current_streak: streak, best_streak: best }) {
  return h("section", "stack",
    h("h3", {}, isDaily ? "Dailies" : "Free play"),
    figures({ Played: number(played), Won: `${Math.round((100 * won) / played)}%`, Streak: number(streak), "Best streak": number(best) }),
    winsChart(distribution),
  );
}

/** @param {Record<string, string>} values By name. */
export const figures = (values) =>
  h("dl", "figures", ...Object.entries(values).map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))));

/** @param {Record<string, number>} distribution */
export function winsChart(distribution) {
  const most = Math.max(...Object.values(distribution));
  const bars = Object.entries(distribution).map(([guesses, wins]) =>
    h("li", {}, h("b", {}, counted(Number(guesses), "guess", "guesses")), bar(wins / most, counted(wins, "win"), wins === most ? "best" : "")));
  return bars.length > 0 && h("ol", { class: "chart", "aria-label": "Wins by number of guesses" }, ...bars);
}
