// The start screen: a card for each pack that the server offers.

/** @import { Pack, Schemas, Screen } from "../types.js" */
import { call, timeZone } from "../api.js";
import { attributeCell, piece } from "../boards/pieces.js";
import { button, fill, h, select } from "../dom.js";
import { icon } from "../icons.js";
import { load } from "../load.js";
import { recall, remember } from "../memory.js";
import { attempt, noticeLine } from "../notice.js";
import { openLeaderboard } from "../panels/daily.js";
import { openStats } from "../panels/stats.js";
import { todayPanel } from "../panels/today.js";
import { linkTo } from "../place.js";
import { ownChallenges } from "../play/challenges.js";
import { notedGame, openGames, playedDailies, startGame } from "../play/games.js";
import { counted, dayName, description, hasEquations, presetName, summary } from "../words.js";

const friends = () => load(import("../panels/friends.js"));

/** @returns {Promise<Screen>} */
export async function homeScreen() {
  /** @type {Pack[]} */
  const packs = [];
  for (let cursor = /** @type {string | null} */ (""); cursor !== null; ) {
    const page = await call("get", "/v1/packs", { query: { cursor } });
    packs.push(...page.items);
    cursor = page.next_cursor;
  }
  // The games that need no knowledge come first.
  packs.sort((a, b) => Number(a.kind === "catalog") - Number(b.kind === "catalog"));

  const [heading, notice] = [h("h1", { tabindex: -1 }, "What will you guess today?"), noticeLine()];
  const cards = packs.map((pack) => ({ pack, open: h("div", "links") }));
  attempt(notice, async () => {
    const games = await openGames();
    cards.forEach(({ pack, open }) => fill(open, ...games.filter((game) => game.pack === pack.id).map((game) => gameLink(pack, game))));
  });
  const played = playedDailies().catch(() => new Set());
  /** @type {() => unknown} */
  const join = () => attempt(notice, async () => (await friends()).openJoining(), join);
  const credits = [...new Set(packs.map((pack) => pack.credit))].map((credit) => credit && h("p", {}, credit));
  const element = h("div", "home",
    h("div", "hero", heading, h("p", {}, "The answer stays on the server, so there is no peeking."), button("quiet", join, icon("friends"), "Join a room by its code"), notice),
    h("div", "packs", ...cards.map(({ pack, open }) => card(pack, open, played))),
    h("footer", {}, ...credits, h("p", {}, h("a", { href: "docs" }, "Build your own frontend on the API"))),
  );
  return { title: "guessd", element, focus: () => heading.focus() };
}

/** @param {Pack} pack @param {Schemas["GameSummary"]} game */
function gameLink(pack, { id, preset, daily, guesses }) {
  const title = notedGame(id)?.title ?? (daily ? `Daily #${daily.number}` : presetName(pack, preset));
  return h("a", { class: "button", href: linkTo("game", id) }, h("span", {}, `Go on: ${title}`), h("small", {}, counted(guesses, "guess", "guesses")));
}

/** @param {Pack} pack @param {HTMLElement} open Links to its open games. @param {Promise<Set<unknown>>} played */
function card(pack, open, played) {
  const [notice, rulesLine, last] = [noticeLine(), h("p", "muted"), recall("presets")[pack.id]];
  const presets = select(pack.presets.map(({ id, name }) => [id, name]), pack.presets.find(({ id }) => id === last)?.id ?? pack.default_preset);
  presets.ariaLabel = `Preset of ${pack.name}`;
  presets.hidden = pack.presets.length === 1;

  const rules = () => pack.presets.find(({ id }) => id === presets.value)?.rules;
  const choice = () => ({ pack: pack.id, preset: presets.value });
  const today = todayPanel({ pack, preset: () => presets.value, played, notice });
  const daily = button("", () => attempt(notice, () => startGame({ ...choice(), daily: "today", time_zone: timeZone })), icon("daily"), "Daily");
  const leaders = button({ class: "quiet", "aria-label": "Today's leaderboard" }, () => openLeaderboard(pack, presets.value), icon("board"), "Today");
  const host = button("", () => attempt(notice, async () => (await friends()).openHosting(pack, presets.value)), icon("friends"), "Play with friends");

  function describe(now = rules()) {
    rulesLine.textContent = now ? summary(pack, now) : "";
    daily.hidden = leaders.hidden = now?.adversary ?? false;
    host.hidden = daily.hidden || (now?.boards ?? 1) > 1;
  }

  presets.addEventListener("change", () => {
    remember({ presets: { ...recall("presets"), [pack.id]: presets.value } });
    describe();
    today.refresh();
  });
  describe();

  const challenges = ownChallenges().filter((own) => own.pack === pack.id).map(({ code, madeAt }) =>
    h("a", { class: "button", href: linkTo("challenge", code) }, h("span", {}, "Your challenge"), h("small", {}, dayName(madeAt))));
  const customise = (now = rules()) => now && attempt(notice, async () => (await load(import("../panels/custom.js"))).openCustomRules(pack, presets.value, now));
  return h("section", { class: "card pack", "aria-label": pack.name },
    h("div", { class: "art", "aria-hidden": "true" }, ...art(pack)),
    h("div", "heading", h("h2", {}, pack.name), presets),
    h("p", "description", description(pack)),
    rulesLine,
    today.element,
    open,
    h("div", "links", ...challenges),
    notice,
    h("div", "buttons",
      button("primary", () => attempt(notice, () => startGame(choice())), "Play"),
      daily,
    ),
    host,
    h("div", "actions",
      button({ class: "quiet", "aria-label": "Custom rules" }, () => customise(), icon("settings"), "Custom"),
      button("quiet", () => openStats(pack, presets.value), icon("stats"), "Stats"),
      leaders,
    ),
  );
}

/** A made-up turn, drawn from the pack's own symbols or attributes. @param {Pack} pack */
function art(pack) {
  const slots = /** @type {const} */ (["correct", "absent", "present", "correct", "absent"]);
  const results = /** @type {const} */ (["correct", "incorrect", "partial"]);
  const inName = [...(hasEquations(pack) ? "2*3=6" : pack.name.toLocaleLowerCase(pack.language))].flatMap((letter) => pack.symbols?.find(({ id }) => id === letter) ?? []);
  return pack.symbols
    ? (inName.length > 3 ? inName : pack.symbols).slice(0, 5).map((symbol, at) => piece(symbol, symbol.color ? undefined : slots[at]))
    : [...(pack.attributes ?? []), ...pack.clues].slice(0, 3).map(({ label, type }, at) =>
      attributeCell(label, "", results[at] ?? "correct", at && type === "number" ? (at > 1 ? "lower" : "higher") : null));
}
