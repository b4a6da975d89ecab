// What a finished game shows: the verdict, the answer, its proof, and ways to share it.

/** @import { Game, Pack, Schemas, Value } from "../types.js" */
import { call } from "../api.js";
import { attributeCell, piece } from "../boards/pieces.js";
import { button, fill, h, picture } from "../dom.js";
import { icon } from "../icons.js";
import { attempt, noticeLine } from "../notice.js";
import { fullLinkTo, linkTo } from "../place.js";
import { challengeFrom } from "../play/challenges.js";
import { notedGame, playedDailies, startGame } from "../play/games.js";
import { counted, nameOf, number, spelled, symbolsOf, valueWords } from "../words.js";
import { analysisPanel } from "./analysis.js";
import { copyBox } from "./copy.js";
import { dailyPanel } from "./daily.js";
import { inPalette } from "./looks.js";
import { openStats } from "./stats.js";
import { todayPanel } from "./today.js";

/** @param {Pack} pack @param {Game} game @param {boolean} isOwn */
export function endPanel(pack, game, isOwn) {
  if (!game.reveal) return null;
  const reveals = game.boards?.flatMap((board) => board.reveal ?? []) ?? [game.reveal];
  const secrets = reveals.map(({ secret }) => secret);
  const attempts = counted(game.turns.length, "attempt");
  const resigned = `${game.room && !game.player ? "The host" : isOwn ? "You" : "They"} gave up after ${attempts}`;
  const verdict = { won: `Solved in ${attempts}!`, lost: `Not solved in ${attempts}`, resigned, playing: "" }[game.status];

  return h("div", "end",
    h("section", `card verdict ${game.status} ${game.boards ? "of-many" : ""}`,
      h("h2", { tabindex: -1 }, verdict),
      h("p", "muted", `${game.assisted ? "With a hint. " : ""}${introduction(game)}`),
      ...secrets.flatMap((secret, at) => answer(pack, game, secret, game.boards ? Boolean(game.boards[at]?.solved_at) : game.status === "won")),
      proof(game, reveals),
      ...(isOwn ? whatNext(pack, game, secrets) : []),
    ),
    game.daily && h("section", "card", h("h2", {}, "Leaderboard"), dailyPanel(pack, game.preset, game.daily.date)),
    game.turns.length > 0 && game.can_assist && analysisPanel(pack, game),
  );
}

/** @param {Game} game */
function introduction({ rules, boards, status }) {
  if (boards) return `${boards.filter((board) => board.solved_at).length} of ${boards.length} boards solved. The answers were`;
  if (!rules.adversary) return "The answer was";
  const start = "The adversary never chose an answer. Each of its hints left as many as it could";
  return status === "won" ? `${start}, until the only one was` : `${start}. The first that still fits them all is`;
}

/** A win shows the answer's attributes in its last turn. @param {Pack} pack @param {Game} game @param {Value} secret @param {boolean} isFound */
function answer(pack, { rules }, secret, isFound) {
  const { entry } = secret;
  if (!entry) {
    const pieces = symbolsOf(pack, secret).map((symbol) => piece(symbol, isFound && !symbol.color ? "correct" : undefined));
    return [h("div", { class: "answer pieces", role: "img", "aria-label": spelled(pack, secret), dir: "auto" }, ...pieces)];
  }
  const cells = (rules.attributes ?? []).map((key) => valueWords(pack, key, entry.attributes[key] ?? null)).map(({ label, value }) => attributeCell(label, value, "plain", null));
  return [
    h("div", "answer", picture(nameOf(pack, entry), entry.images.loading ?? entry.images.icon, "portrait"), h("b", {}, nameOf(pack, entry)), entry.title && h("small", {}, entry.title)),
    !isFound && h("div", "cells", ...cells),
  ];
}

/** @param {Pack} pack @param {Game} game @param {Value[]} secrets */
function whatNext(pack, game, secrets) {
  const [notice, shared, { id, preset, rules, daily }] = [noticeLine(), h("div", "stack"), game];

  async function share() {
    const { text } = await call("get", "/v1/games/{id}/share", { path: { id } });
    fill(shared, copyBox("Your result", inPalette(text), true));
  }

  async function challenge() {
    const { code, played, won } = await challengeFrom(game, secrets);
    const results = h("a", { href: linkTo("challenge", code) }, played ? `${number(played)} finished, and ${number(won)} won` : "Nobody has finished it yet");
    fill(shared, copyBox("A link to this same puzzle", fullLinkTo("challenge", code), true), h("p", {}, results));
  }

  const invitation = daily && (() => fill(shared, copyBox(`A link to daily #${daily.number}`, fullLinkTo("daily", pack.id, preset, daily.date), true)));
  const buttons = h("div", "buttons",
    !game.room && button("primary", () => attempt(notice, () => startGame({ pack: pack.id, preset, rules })), daily ? "Play another" : "Play again"),
    button("", () => attempt(notice, share), "Share"),
    invitation ? button("", invitation, "Invite a friend") : !rules.adversary && button("", () => attempt(notice, challenge), "Challenge a friend"),
    !game.room && button("", () => openStats(pack, preset), "Your stats"),
  );
  const today = daily && todayPanel({ pack, preset: () => preset, played: playedDailies().catch(() => new Set()), notice });
  const others = game.challenge && h("a", { href: linkTo("challenge", game.challenge, "results") }, "See how the others did");
  return [buttons, others, notice, shared, today?.element];
}

/** Only a commitment that this browser saw before the end proves that an answer never changed. @param {Game} game @param {Schemas["Reveal"][]} reveals */
function proof(game, reveals) {
  const [noted, { adversary }] = [notedGame(game.id), game.rules];
  const commitments = commitmentsOf(noted ?? game);
  const revealed = reveals.map(({ salt, secret }) => `${salt}:${adversary ? "adversary" : secret.text}`);
  const line = h("p", { class: "proof", title: revealed.map((text, at) => `sha256(${text}) = ${commitments[at]}`).join("\n") });
  if (!isSecureContext) {
    line.textContent = `A browser checks hashes only over HTTPS. ${revealed.map((text, at) => `The SHA-256 of "${text}" should be ${commitments[at]}.`).join(" ")}`;
    return line;
  }
  Promise.all(revealed.map((text) => crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)))).then((digests) => {
    const holds = digests.map((digest) => Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("")).join() === commitments.join();
    const fixed = noted ? `the ${game.boards ? "answers" : "answer"} never changed` : `${game.boards ? "each" : "the"} answer matches the game's fingerprint`;
    const proven = `Checked in your browser: ${adversary ? "this game was against the adversary from its start" : fixed}.`;
    line.classList.add(holds ? "holds" : "broken");
    fill(line, icon(holds ? "correct" : "absent"), holds ? proven : "This is not the answer that the server committed to at the start.");
  });
  return line;
}

/** @param {{ commitment: string, boards?: { commitment: string }[] | null }} game */
const commitmentsOf = (game) => (game.boards ?? [game]).map(({ commitment }) => commitment);
