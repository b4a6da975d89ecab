// A daily's leaderboard, and the time until the next.

/** @import { Pack } from "../types.js" */
import { call, timeZone } from "../api.js";
import { openDialog } from "../dialog.js";
import { button, fill, h, table } from "../dom.js";
import { load } from "../load.js";
import { attempt, noticeLine } from "../notice.js";
import { ownId } from "../play/player.js";
import { nullOn } from "../refusals.js";
import { counted, duration, number, playerName, presetName } from "../words.js";

export const PLACES_SHOWN = 10;

/** @param {Pack} pack @param {string} preset */
export const openLeaderboard = (pack, preset) => openDialog(`${pack.name} today`, dailyPanel(pack, preset, "today"));

/** The best places, and the player's own. @param {Pack} pack @param {string} preset @param {string} date */
export function dailyPanel(pack, preset, date) {
  const notice = noticeLine();
  const panel = h("div", "stack", notice);
  attempt(notice, async () => {
    const [path, query] = [{ pack: pack.id, date }, { preset, time_zone: timeZone }];
    const player = await ownId();
    const [daily, { items }, own] = await Promise.all([
      call("get", "/v1/packs/{pack}/dailies/{date}", { path, query }),
      call("get", "/v1/packs/{pack}/dailies/{date}/leaderboard", { path, query: { ...query, limit: PLACES_SHOWN } }),
      player ? call("get", "/v1/packs/{pack}/dailies/{date}/leaderboard/me", { path, query }).catch(nullOn("unauthorized")) : null,
    ]);
    const standings = async () => (await load(import("./standings.js"))).openStandings(pack, preset);
    fill(panel,
      h("p", "muted", `${presetName(pack, preset)}, daily #${daily.number}: ${counted(daily.played, "player")} finished, and ${number(daily.won)} won.`),
      ...places(items, own, ["Guesses", "Time"], ({ guesses, seconds }) => [String(guesses), duration(seconds)]),
      daily.won > items.length && items.length < PLACES_SHOWN && h("small", {}, "A win with a hint, or with no player, takes no place."),
      own?.entry?.player.name === null && h("small", {}, "You can choose a name in Settings."),
      button("", () => attempt(notice, standings), "Standings"),
      notice,
      countdown(Date.parse(daily.closes_at)),
    );
  });
  return panel;
}

/**
 * A table of the best places and the player's own, wherever that is.
 * @template {{ rank: number, player: { id: string, name: string | null } }} Place
 * @param {Place[]} best @param {{ entry: Place | null, of: number } | null} own @param {string[]} headings @param {(place: Place) => string[]} cellsOf
 */
export function places(best, own, headings, cellsOf) {
  const id = own?.entry?.player.id ?? null;
  const all = own?.entry && !best.some(({ player }) => player.id === id) ? [...best, own.entry] : best;
  const rows = all.map((place) => ({ cells: [number(place.rank), playerName(place.player, id), ...cellsOf(place)], isOwn: place.player.id === id }));
  return [
    rows.length ? table(["Rank", "Player", ...headings], rows) : h("p", {}, "Nobody is on the board yet."),
    own?.entry && h("p", {}, `You are number ${number(own.entry.rank)} of ${number(own.of)}.`),
  ];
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
