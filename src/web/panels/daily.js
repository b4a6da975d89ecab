// A daily's leaderboard, and the time until the next.

/** @import { Pack } from "../types.js" */
import { call, timeZone } from "../api.js";
import { openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { attempt, noticeLine } from "../notice.js";
import { ownId } from "../play/player.js";
import { counted, duration, number, presetName } from "../words.js";

const PLACES_SHOWN = 10;

/** @param {Pack} pack @param {string} preset */
export const openLeaderboard = (pack, preset) => openDialog(`${pack.name} today`, dailyPanel(pack, preset, "today"));

/** The best places, and the player's own. @param {Pack} pack @param {string} preset @param {string} date */
export function dailyPanel(pack, preset, date) {
  const notice = noticeLine();
  const panel = h("div", "stack", notice);
  attempt(notice, async () => {
    const [path, query] = [{ pack: pack.id, date }, { preset, time_zone: timeZone }];
    const player = await ownId();
    const [daily, { items }] = await Promise.all([
      call("get", "/v1/packs/{pack}/dailies/{date}", { path, query }),
      call("get", "/v1/packs/{pack}/dailies/{date}/leaderboard", { path, query: { ...query, limit: player ? 1000 : PLACES_SHOWN } }),
    ]);
    const rows = items.filter((place) => place.rank <= PLACES_SHOWN || place.player.id === player).map((place) => {
      const isOwn = place.player.id === player;
      const name = `${place.player.name ?? "No name"}${isOwn ? " (you)" : ""}`;
      return h("tr", isOwn ? "own" : "", ...[String(place.rank), name, String(place.guesses), duration(place.seconds)].map((text) => h("td", {}, text)));
    });
    const head = h("tr", {}, ...["Rank", "Player", "Guesses", "Time"].map((text) => h("th", { scope: "col" }, text)));
    fill(panel,
      h("p", "muted", `${presetName(pack, preset)}, daily #${daily.number}: ${counted(daily.played, "player")} finished, and ${number(daily.won)} won.`),
      rows.length ? h("table", {}, h("thead", {}, head), h("tbody", {}, ...rows)) : h("p", {}, "Nobody is on the board yet."),
      daily.won > items.length && items.length < PLACES_SHOWN && h("small", {}, "A win with a hint, or with no player, takes no place."),
      items.some((place) => place.player.id === player && !place.player.name) && h("small", {}, "You can choose a name in Settings."),
      countdown(Date.parse(daily.closes_at)),
    );
  });
  return panel;
}

/** @param {number} until */
function countdown(until) {
  const line = h("p", { class: "countdown", role: "timer" });
  const draw = () => {
    const seconds = Math.ceil((until - Date.now()) / 1000);
    const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((part) => String(Math.floor(part)).padStart(2, "0"));
    fill(line, ...(seconds > 0 ? ["Next daily in ", h("b", {}, parts.join(":"))] : ["A newer daily is open."]));
  };
  const ticking = setInterval(() => (line.isConnected ? draw() : clearInterval(ticking)), 1000);
  draw();
  return line;
}
