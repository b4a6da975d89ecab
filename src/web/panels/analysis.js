// A chart of how each guess narrowed the answers down, beside the solver's choice.

/** @import { Game, Pack, Schemas, Value } from "../types.js" */
import { call } from "../api.js";
import { piece } from "../boards/pieces.js";
import { bar, fill, h } from "../dom.js";
import { attempt, noticeLine, say } from "../notice.js";
import { EVERY_WORD, counted, hasPegs, number, spelled, symbolOf } from "../words.js";

/** @param {Pack} pack @param {Game} game */
export function analysisPanel(pack, game) {
  const [notice, chart] = [noticeLine(), h("ol", "chart analysis")];
  attempt(notice, async () => {
    const { turns, counts_every_word: countsEveryWord } = await call("get", "/v1/games/{id}/analysis", { path: { id: game.id } });
    const all = turns[0]?.remaining_before ?? 1;
    // Counts fall by factors, so the bars are logarithmic.
    const share = (/** @type {number} */ left) => Math.log1p(left) / Math.log1p(all);
    const rows = turns.map((turn, at) => {
      const [played, left] = [game.turns[at]?.guess, turn.remaining_after];
      const isLastMiss = at + 1 === game.rules.max_guesses && left > 0 && played?.text !== turn.best_guess.text;
      const remark = isLastMiss ? ["On the last try, the solver's pick was ", named(pack, turn.best_guess), "."] : comparison(pack, turn);
      return h("li", {}, h("b", {}, played && named(pack, played)), bar(share(left), left ? `${number(left)} left` : "found", left ? "" : "best"), h("small", {}, ...remark));
    });
    fill(chart, h("li", {}, h("b", {}, "Start"), bar(1, counted(all, "answer"))), ...rows);
    say(notice, `How many answers were still possible after each guess${game.boards ? ", on all boards together" : ""}. ${countsEveryWord ? EVERY_WORD : ""}`);
  });
  return h("section", "card", h("h2", {}, "Analysis"), notice, chart);
}

/** @param {Pack} pack @param {Schemas["TurnAnalysis"]} turn */
function comparison(pack, { remaining_before: before, expected_remaining: own, best_expected_remaining: best, best_guess: guess }) {
  const better = named(pack, guess);
  if (own <= best) return [before === 1 ? "It was the only answer left." : "As good a guess as the solver's."];
  if (before === 1) return [better, " was the only answer left."];
  // A mean under 1 needs a guess that may win, and that tells all the other answers apart.
  if (best < 1) return [better, " would have won, or else left only one answer."];
  if (Math.round(own) === Math.round(best)) return ["Nearly as good as the solver's ", better, "."];
  return [`A guess like this leaves about ${counted(Math.round(own), "answer")}. `, better, ` leaves about ${number(Math.round(best))}.`];
}

/** @param {Pack} pack @param {Value} guess */
function named(pack, guess) {
  if (!hasPegs(pack)) return spelled(pack, guess);
  return h("span", { class: "small-pegs", role: "img", "aria-label": guess.text }, ...(guess.symbols ?? []).map((id) => piece(symbolOf(pack, id))));
}
