// The player's record with one preset.

/** @import { Pack, Schemas } from "../types.js" */
import { call } from "../api.js";
import { openDialog } from "../dialog.js";
import { bar, h } from "../dom.js";
import { NO_PLAYER, signUp } from "../games.js";
import { recall } from "../memory.js";
import { attempt, noticeLine, say } from "../notice.js";
import { counted, number } from "../words.js";

/** @param {Pack} pack @param {string} preset */
export function openStats(pack, preset) {
  const notice = noticeLine();
  const dialog = openDialog("Your stats", h("p", "muted", `${pack.name}, ${pack.presets.find(({ id }) => id === preset)?.name}`), notice);
  attempt(notice, async () => {
    await signUp();
    if (!recall("token")) return say(notice, NO_PLAYER);
    const { items: all } = await call("get", "/v1/players/me/stats", { query: { limit: 1000 } });
    const own = all.filter((stats) => stats.pack === pack.id && stats.preset === preset);
    if (!own.length) say(notice, "Nothing yet. Games count when they have a preset's own rules and are no challenge.");
    dialog.append(...own.map(section));
  });
}

/** @param {Schemas["Stats"]} stats */
function section({ is_daily: isDaily, played, won, distribution, current_streak: streak, best_streak: best }) {
  const figures = { Played: number(played), Won: `${Math.round((100 * won) / played)}%`, Streak: number(streak), "Best streak": number(best) };
  const most = Math.max(...Object.values(distribution));
  const bars = Object.entries(distribution).map(([guesses, wins]) =>
    h("li", {}, h("b", {}, counted(Number(guesses), "guess", "guesses")), bar(wins / most, counted(wins, "win"), wins === most ? "best" : "")));
  return h("section", "stack",
    h("h3", {}, isDaily ? "Dailies" : "Free play"),
    h("dl", "figures", ...Object.entries(figures).map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)))),
    bars.length > 0 && h("ol", { class: "chart", "aria-label": "Wins by number of guesses" }, ...bars),
  );
}
