// A chart of how each guess narrowed the answers down, beside the solver's choice.

/** @import { Game, Pack, Value } from "../types.js" */
import { Refused, call } from "../api.js";
import { piece } from "../boards/pieces.js";
import { bar, fill, h } from "../dom.js";
import { attempt, noticeLine } from "../notice.js";
import { counted, hasPegs, number, spelled, symbolOf } from "../words.js";

/** @param {Pack} pack @param {Game} game */
export function analysisPanel(pack, game) {
  const [notice, chart] = [noticeLine(), h("ol", "chart analysis")];
  attempt(notice, async () => {
    const { turns } = await call("get", "/v1/games/{id}/analysis", { path: { id: game.id } }).catch((error) => {
      throw error.code === "too_large_to_solve" ? new Refused(error.code, "This game has too many answers to analyse.") : error;
    });
    const all = turns[0]?.remaining_before ?? 1;
    // Counts fall by factors, so the bars are logarithmic.
    const share = (/** @type {number} */ left) => Math.log1p(left) / Math.log1p(all);
    const rows = turns.map(({ remaining_after: left, expected_remaining: own, best_expected_remaining: best, best_guess: better }, at) => {
      const played = game.turns[at]?.guess;
      const isLastMiss = at + 1 === game.rules.max_guesses && left > 0 && played?.text !== better.text;
      const comparison = own <= best
        ? ["As good as the solver's."]
        : [`Leaves ${number(own, 2)} on average; `, named(pack, better), ` leaves ${number(best, 2)}.`];
      const remark = isLastMiss ? ["On the last try, the solver's pick was ", named(pack, better), "."] : comparison;
      return h("li", {}, h("b", {}, played && named(pack, played)), bar(share(left), left ? `${number(left)} left` : "found", left ? "" : "best"), h("small", {}, ...remark));
    });
    fill(chart, h("li", {}, h("b", {}, "Start"), bar(1, counted(all, "answer"))), ...rows);
  });
  return h("section", "card", h("h2", {}, "Analysis"), notice, chart);
}

/** @param {Pack} pack @param {Value} guess */
function named(pack, guess) {
  if (!hasPegs(pack)) return spelled(pack, guess);
  return h("span", { class: "small-pegs", role: "img", "aria-label": guess.text }, ...(guess.symbols ?? []).map((id) => piece(symbolOf(pack, id))));
}
