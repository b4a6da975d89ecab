// A form for the rules that apply to a pack. The server judges them, and its sentence is shown.

/** @import { Pack, Rules } from "../types.js" */
import { openDialog } from "../dialog.js";
import { field, form, h, select, toggle } from "../dom.js";
import { startGame } from "../games.js";
import { attempt, noticeLine } from "../notice.js";
import { symbolNoun } from "../words.js";

const UNLIMITED = 200;

/** @param {number} first @param {number} last */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);

/** @param {number[]} values @returns {[number, string][]} */
const numbers = (values) => values.map((value) => [value, value === UNLIMITED ? "No limit" : String(value)]);

/** @param {Pack} pack @param {string} preset @param {Rules} presetRules */
export function openCustomRules(pack, preset, presetRules) {
  const rules = { ...presetRules };
  const notice = noticeLine();

  /**
   * Null where the rule does not apply.
   * @template {"length" | "symbol_count" | "max_guesses" | "repeats" | "feedback" | "mode"} Rule
   * @param {string} label @param {Rule} rule @param {[NonNullable<Rules[Rule]>, string][]} options
   */
  function choice(label, rule, options) {
    const control = select(options, rules[rule]);
    control.addEventListener("change", () => (rules[rule] = options[control.selectedIndex]?.[0] ?? rules[rule]));
    return rules[rule] !== null && field(label, control);
  }

  const hinted = (pack.attributes ?? []).map(({ key, label }) =>
    toggle(label, rules.attributes?.includes(key) ?? false, (isOn) => {
      rules.attributes = [...(rules.attributes ?? []).filter((other) => other !== key), ...(isOn ? [key] : [])];
    }));
  const noun = symbolNoun(pack).replace(/^./, (initial) => initial.toUpperCase());
  const start = () => attempt(notice, () => startGame({ pack: pack.id, preset, rules: { ...rules, unlimited: null } }));
  /** @type {[Rules["mode"], string][]} */
  const modes = [["normal", "Normal"], ["hard", "Hard: use what you find"], ["strict", "Strict: fit every hint"]];

  openDialog(`${pack.name}: your rules`, form(start, "stack",
    h("div", "fields",
      choice(`${noun}s`, "symbol_count", numbers(range(2, pack.symbols?.length ?? 2))),
      choice("Positions", "length", numbers(pack.lengths ?? [])),
      choice("Attempts", "max_guesses", numbers([UNLIMITED, ...range(1, UNLIMITED - 1)])),
      choice("Repeats", "repeats", [["none", "None"], ["guesses", "In guesses only"], ["any", "Anywhere"]]),
      pack.symbols && choice("Feedback", "feedback", [["slots", "For each position"], ["counts", "Counts only"], ["exact", "Right places only"]]),
      choice("Mode", "mode", modes.filter(([mode]) => pack.symbols || mode !== "hard")),
    ),
    hinted.length > 0 && h("fieldset", "fields", h("legend", {}, "Hints on"), ...hinted),
    notice,
    h("button", "primary", "Play"),
  ));
}
