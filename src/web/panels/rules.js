// How to play, worked out from a game's rules.

/** @import { Pack, Rules } from "../types.js" */
import { attributeCell, hintPeg, piece } from "../boards/pieces.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { attributeOf, description, hasEquations, hasPegs, hintedLabels, summary, symbolNoun } from "../words.js";

const MODES = {
  normal: "",
  hard: "Hard mode: what is in the right place must stay there, and what you have found must be used.",
  strict: "Strict mode: each guess must fit every hint so far.",
};

/** @param {Pack} pack @param {Rules} rules */
export function openRules(pack, rules) {
  const noun = symbolNoun(pack);
  const usual = pack.presets.find(({ id }) => id === pack.default_preset)?.rules;
  const isAsDescribed = usual && ["feedback", "repeats", "attributes", "boards", "adversary"].every((rule) => String(Object(usual)[rule]) === String(Object(rules)[rule]));
  const repeats = rules.repeats && {
    none: `No ${noun} appears twice, in the answer or in a guess.`,
    guesses: `No ${noun} appears twice in the answer, but a guess may repeat one.`,
    any: `A ${noun} may appear more than once.`,
  }[rules.repeats];
  const notes = [
    (rules.boards ?? 1) > 1 && `Each guess is played on all ${rules.boards} boards, and each has an answer of its own. Solve them all to win. A key has a mark for each board.`,
    rules.adversary && "The adversary has chosen no answer. It gives each guess the hint that leaves the most answers possible, and never lies. Corner it: once only one answer fits, guess that.",
    hasEquations(pack) && "A guess is a true equation, such as 2+3*4=14, where * and / come before + and -. After the = there is one whole number. Only the answer itself wins, and not the same sum in another order.",
    repeats,
    rules.feedback === "counts" && "Hint pegs say how many, and not which.",
    rules.clues?.length && "Clues tell about the answer. Some open only after a few guesses.",
    rules.pool && `The answer is one of those with ${poolWords(pack, rules.pool)}. You may guess any.`,
    rules.distance && "The arrow points from your guess to the answer, as on a map.",
    hintedLabels(pack, rules) && `Each guess is compared with the answer in: ${hintedLabels(pack, rules)}. Only the right name wins, even if another matches in everything.`,
    MODES[rules.mode],
    hasPegs(pack) && "Drag or tap a peg, or type its number (0, - and = for 10 to 12). Tap a placed peg to take it back, or drag it to move it.",
  ];
  openDialog("How to play",
    isAsDescribed && h("p", {}, description(pack)),
    h("p", "muted", summary(pack, rules)),
    h("ul", "examples", ...examples(pack, rules).map(([example, meaning]) => h("li", {}, h("span", { "aria-hidden": "true" }, example), meaning))),
    ...notes.map((note) => note ? h("p", {}, note) : null),
  );
}

/** @param {Pack} pack @param {Record<string, unknown>} pool */
function poolWords(pack, pool) {
  const allowed = (/** @type {unknown} */ values) =>
    Array.isArray(values) ? values.join(" or ") : Object.entries(Object(values)).map(([end, value]) => `${end === "min" ? "from" : "up to"} ${value}`).join(" ");
  return Object.entries(pool).map(([key, values]) => `${attributeOf(pack, key)?.label} ${allowed(values)}`).join(", and ");
}

/** @param {Pack} pack @param {Rules} rules @returns {[HTMLElement, string][]} */
function examples(pack, { feedback, repeats, attributes }) {
  if (attributes?.length === 0) return [];
  const [noun, symbol] = [symbolNoun(pack), pack.symbols?.[0]];
  if (!symbol) {
    return [
      [attributeCell("", "", "correct", null), "The same as the answer's."],
      [attributeCell("", "", "partial", null), "Partly the same, or close."],
      [attributeCell("", "", "incorrect", null), "Different."],
      [attributeCell("", "", "incorrect", "higher"), "The answer's is higher, or later."],
      [attributeCell("", "", "incorrect", "lower"), "The answer's is lower, or earlier."],
    ];
  }
  const meanings = /** @type {const} */ ([
    ["correct", `A ${noun} is in the right place.`],
    ["present", `A ${noun} is in the answer, but in another place.`],
    ["absent", repeats === "guesses" && feedback === "slots" ? `A ${noun} is not in the answer.` : `A ${noun} is not in the answer, or not as often as in your guess.`],
  ]);
  return meanings.slice(0, feedback === "exact" ? 1 : 3).map(([slot, meaning]) => [feedback === "slots" ? piece(symbol, slot) : hintPeg(slot), meaning]);
}
