// A pack's dailies: which the player has played, how many have found today's, and the latest answer.

/** @import { Pack, Schemas } from "../types.js" */
import { call, timeZone } from "../api.js";
import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { attempt } from "../notice.js";
import { dailyKey, startGame } from "../play/games.js";
import { dayName, spelled } from "../words.js";

const DAY_MS = 24 * 60 * 60 * 1000;

/** @param {Pack} pack @param {string} preset @param {Schemas["Daily"]} today */
async function latestAnswer(pack, preset, today) {
  const daysBack = Math.ceil((Date.parse(today.final_at) - Date.now()) / DAY_MS);
  if (daysBack < 1 || daysBack >= today.number) return [];
  const date = new Date(Date.parse(today.date) - daysBack * DAY_MS).toJSON().slice(0, 10);
  const { secrets } = await call("get", "/v1/packs/{pack}/dailies/{date}/answer", { path: { pack: pack.id, date }, query: { preset } });
  const [noun, verb] = secrets.length > 1 ? ["answers", "were"] : ["answer", "was"];
  const start = daysBack === 1 ? `Yesterday's ${noun}` : `The ${noun} of ${dayName(date)}`;
  return [` ${start} ${verb} `, h("b", {}, secrets.map((secret) => spelled(pack, secret)).join(", ")), "."];
}

/**
 * It asks the server only once it is on the screen, and leaves out whatever it cannot learn.
 * @param {{ pack: Pack, preset: () => string, played: Promise<Set<unknown>>, notice: HTMLElement }} setup
 */
export function todayPanel({ pack, preset, played, notice }) {
  const dailies = pack.presets.filter(({ rules }) => !rules.adversary).map(({ id, name }) => {
    const start = () => attempt(notice, () => startGame({ pack: pack.id, preset: id, daily: "today", time_zone: timeZone }));
    const label = pack.presets.length > 1 ? name : "Today";
    return { id, label, chip: button({ class: "chip", "aria-label": `Daily: ${label}` }, start, icon("daily"), label) };
  });
  const news = h("p", "muted");
  const element = h("div", "today", h("div", "chips", ...dailies.map(({ chip }) => chip)), news);

  async function read(shown = preset()) {
    if (!dailies.some(({ id }) => id === shown)) return fill(news, "The adversary has no daily.");
    const today = await call("get", "/v1/packs/{pack}/dailies/{date}", { path: { pack: pack.id, date: "today" }, query: { preset: shown, time_zone: timeZone } });
    const [answer, keys] = await Promise.all([latestAnswer(pack, shown, today).catch(() => []), played]);
    if (shown === preset()) fill(news, today.everyone.won ? `${today.everyone.won.toLocaleString("en")} found it today.` : "Nobody has found it yet today.", ...answer);
    for (const { label, chip } of dailies.filter(({ id }) => keys.has(dailyKey({ pack: pack.id, preset: id, daily: today })))) {
      chip.classList.add("played");
      chip.ariaLabel = `Daily: ${label}, played`;
      fill(chip, icon("correct"), label);
    }
  }

  const refresh = () => read().catch(() => fill(news));
  const watcher = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    watcher.disconnect();
    refresh();
  }, { rootMargin: "200px" });
  watcher.observe(element);
  return { element, refresh };
}
