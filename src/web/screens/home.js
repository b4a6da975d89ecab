// The start screen: a card for each pack that the server offers.

/** @import { Pack } from "../types.js" */
import { call, timeZone } from "../api.js";
import { attributeCell, piece } from "../boards/pieces.js";
import { button, h, select } from "../dom.js";
import { gameLink, startGame } from "../games.js";
import { icon } from "../icons.js";
import { recall } from "../memory.js";
import { attempt, noticeLine } from "../notice.js";
import { openCustomRules } from "../panels/custom.js";
import { openLeaderboard } from "../panels/daily.js";
import { summary } from "../words.js";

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

  const latest = recall("games")[0];
  const heading = h("h1", { tabindex: -1 }, "What will you guess today?");
  const resume = latest && !latest.isOver && h("a", { class: "button", href: gameLink(latest.id) }, "Go on with your last game");
  const credits = [...new Set(packs.map((pack) => pack.credit))].map((credit) => credit && h("p", {}, credit));
  const element = h("div", "home",
    h("div", "hero", heading, h("p", {}, "The answer stays on the server, so there is no peeking."), resume),
    h("div", "packs", ...packs.map(card)),
    h("footer", {}, ...credits, h("p", {}, h("a", { href: "docs" }, "Build your own frontend on the API"))),
  );
  return { title: "guessd", tools: [], element, focus: () => heading.focus() };
}

/** @param {Pack} pack */
function card(pack) {
  const notice = noticeLine();
  const rulesLine = h("p", "muted");
  const presets = select(pack.presets.map(({ id, name }) => [id, name]), pack.default_preset);
  presets.ariaLabel = `Preset of ${pack.name}`;
  presets.hidden = pack.presets.length === 1;

  const rules = () => pack.presets.find(({ id }) => id === presets.value)?.rules;
  const describe = (now = rules()) => (rulesLine.textContent = now ? summary(pack, now) : "");
  const choice = () => ({ pack: pack.id, preset: presets.value });
  presets.addEventListener("change", () => describe());
  describe();

  const customise = (now = rules()) => now && openCustomRules(pack, presets.value, now);
  return h("section", { class: "card pack", "aria-label": pack.name },
    h("div", { class: "art", "aria-hidden": "true" }, ...art(pack)),
    h("div", "heading", h("h2", {}, pack.name), presets),
    h("p", "description", pack.description),
    rulesLine,
    notice,
    h("div", "buttons",
      button("primary", () => attempt(notice, () => startGame(choice())), "Play"),
      button("", () => attempt(notice, () => startGame({ ...choice(), daily: "today", time_zone: timeZone })), icon("daily"), "Daily"),
      button({ class: "icon", "aria-label": "Custom rules", title: "Custom rules" }, () => customise(), icon("settings")),
      button({ class: "icon", "aria-label": "Today's leaderboard", title: "Today's leaderboard" }, () => openLeaderboard(pack, presets.value), icon("board")),
    ),
  );
}

/** A made-up turn, drawn from the pack's own symbols or attributes. @param {Pack} pack */
function art(pack) {
  const slots = /** @type {const} */ (["correct", "absent", "present", "correct", "absent"]);
  const results = /** @type {const} */ (["correct", "incorrect", "partial"]);
  const inName = [...pack.name.toLocaleLowerCase(pack.language)].flatMap((letter) => pack.symbols?.find(({ id }) => id === letter) ?? []);
  return pack.symbols
    ? (inName.length > 3 ? inName : pack.symbols).slice(0, 5).map((symbol, at) => piece(symbol, symbol.color ? undefined : slots[at]))
    : (pack.attributes ?? []).slice(0, 3).map(({ label, type }, at) =>
      attributeCell(label, "", results[at] ?? "correct", at && type === "number" ? (at > 1 ? "lower" : "higher") : null));
}
