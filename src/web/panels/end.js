// What a finished game shows: the verdict, the answer, its proof, and ways to share it.

/** @import { Game, Pack } from "../types.js" */
import { call } from "../api.js";
import { piece } from "../boards/pieces.js";
import { button, fill, h, picture } from "../dom.js";
import { icon } from "../icons.js";
import { attempt, noticeLine } from "../notice.js";
import { counted, spelled, symbolsOf } from "../words.js";
import { analysisPanel } from "./analysis.js";
import { copyBox } from "./copy.js";
import { dailyPanel } from "./daily.js";
import { openStats } from "./stats.js";

/** @param {Pack} pack @param {Game} game @param {string} commitment The one that the game began with. @param {() => Promise<void>} playAgain */
export function endPanel(pack, game, commitment, playAgain) {
  if (!game.reveal) return null;
  const { secret, salt } = game.reveal;
  const [notice, shared, path] = [noticeLine(), h("div"), { id: game.id }];
  const attempts = counted(game.turns.length, "attempt");
  const verdict = { won: `Solved in ${attempts}!`, lost: `Not solved in ${attempts}`, resigned: `You gave up after ${attempts}`, playing: "" }[game.status];

  async function share() {
    fill(shared, await copyBox("Your result", (await call("get", "/v1/games/{id}/share", { path })).text));
  }

  /** A daily's answer must not travel, so its challenge draws another. */
  async function challenge() {
    const body = { pack: pack.id, preset: game.preset, rules: game.rules, secret: game.daily ? null : secret.text };
    const { code } = await call("post", "/v1/challenges", { body });
    const label = game.daily ? "A link to a new puzzle" : "A link to this same puzzle";
    fill(shared, await copyBox(label, new URL(`#/challenge/${code}`, location.href).href));
  }

  const { entry } = secret;
  const answer = entry
    ? h("div", "answer", picture(entry.name, entry.images.loading ?? entry.images.icon, "portrait"), h("b", {}, entry.name), entry.title && h("small", {}, entry.title))
    : h("div", { class: "answer pieces", role: "img", "aria-label": spelled(pack, secret), dir: "auto" },
      ...symbolsOf(pack, secret).map((symbol) => piece(symbol, game.status === "won" && !symbol.color ? "correct" : undefined)));

  return h("div", "end",
    h("section", `card verdict ${game.status}`,
      h("h2", { tabindex: -1 }, verdict),
      h("p", "muted", game.assisted ? "With a hint. The answer was" : "The answer was"),
      answer,
      proof(`${salt}:${secret.text}`, commitment),
      h("div", "buttons",
        button("primary", () => attempt(notice, playAgain), "Play again"),
        button("", () => attempt(notice, share), "Share"),
        button("", () => attempt(notice, challenge), "Challenge a friend"),
        button("", () => openStats(pack, game.preset), "Your stats"),
      ),
      notice,
      shared,
    ),
    game.daily && h("section", "card", h("h2", {}, "Leaderboard"), dailyPanel(pack, game.preset, game.daily.date, game.player)),
    game.turns.length > 0 && analysisPanel(pack, game),
  );
}

/** @param {string} revealed @param {string} commitment */
function proof(revealed, commitment) {
  const line = h("p", { class: "proof", title: `sha256(${revealed}) = ${commitment}` });
  if (!isSecureContext) {
    line.textContent = `A browser checks hashes only over HTTPS. The SHA-256 of "${revealed}" should be ${commitment}.`;
    return line;
  }
  crypto.subtle.digest("SHA-256", new TextEncoder().encode(revealed)).then((digest) => {
    const holds = Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("") === commitment;
    line.classList.add(holds ? "holds" : "broken");
    fill(line, icon(holds ? "correct" : "absent"),
      holds ? "Checked in your browser: the answer never changed." : "This is not the answer that the server committed to at the start.");
  });
  return line;
}
