// A form for the rules that apply to a pack. It opens with those that were last played.

/** @import { Pack, Rules } from "../types.js" */
import { openDialog } from "../dialog.js";
import { button, field, fill, form, h, select, toggle } from "../dom.js";
import { recall, remember } from "../memory.js";
import { attempt, noticeLine, say } from "../notice.js";
import { startGame } from "../play/games.js";
import { attributeOf, presetName, symbolNoun } from "../words.js";

const [UNLIMITED, MAX_BOARDS] = [200, 32];
/** @type {[Rules["mode"], string][]} */
const MODES = [["normal", "Normal"], ["hard", "Hard: use what you find"], ["strict", "Strict: fit every hint"]];

/** @param {number} first @param {number} last */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);

/** @param {number[]} values @returns {[number, string][]} */
const numbers = (values) => values.map((value) => [value, value === UNLIMITED ? "No limit" : String(value)]);

/** @param {Pack} pack @param {string} preset @param {Rules} presetRules */
export function openCustomRules(pack, preset, presetRules) {
  const [notice, controls, key] = [noticeLine(), h("div", "stack"), `${pack.id}/${preset}`];
  let rules = { ...presetRules, ...recall("customRules")[key], clues: presetRules.clues, pool: presetRules.pool };

  function start() {
    remember({ customRules: { ...recall("customRules"), [key]: rules } });
    return startGame({ pack: pack.id, preset, rules: { ...rules, unlimited: null } });
  }

  function reset() {
    rules = { ...presetRules };
    fill(controls, ...fields(pack, rules));
    say(notice);
  }

  fill(controls, ...fields(pack, rules));
  controls.addEventListener("change", () => say(notice));
  const buttons = h("div", "buttons", button("", reset, "Reset"), h("button", "primary", "Play"));
  openDialog(`${pack.name}: your rules`, h("p", "muted", `Starting from ${presetName(pack, preset)}`), form(() => attempt(notice, start), "stack", controls, notice, buttons));
}

/** Controls that change `rules`. A value that the pack no longer has gives way to one that it has. @param {Pack} pack @param {Rules} rules */
function fields(pack, rules) {
  /**
   * Null where the rule does not apply.
   * @template {"length" | "symbol_count" | "max_guesses" | "boards" | "repeats" | "feedback" | "mode"} Rule
   * @param {string} label @param {Rule} rule @param {[NonNullable<Rules[Rule]>, string][]} options
   */
  function choice(label, rule, options) {
    if (rules[rule] === null) return null;
    const control = select(options, rules[rule]);
    const take = () => (rules[rule] = options[control.selectedIndex]?.[0] ?? rules[rule]);
    control.addEventListener("change", take);
    take();
    return h("div", typeof options[0]?.[0] === "number" ? "" : "worded", field(label, control));
  }

  const [mode, attempts, opponent] = [h("div", "worded"), h("div"), h("div", "worded")];
  const [feedback, boards] = [
    pack.symbols && choice("Feedback", "feedback", [["slots", "For each position"], ["counts", "Counts only"], ["exact", "Right places only"]]),
    choice("Boards", "boards", numbers(range(1, MAX_BOARDS))),
  ];
  let boardsBefore = rules.boards ?? 1;

  /** Draws the controls that depend on others. Each board adds an attempt, and many take no other mode and no adversary. */
  function offerTheRest() {
    const count = rules.boards ?? 1;
    if (rules.max_guesses < UNLIMITED) rules.max_guesses = Math.min(UNLIMITED, Math.max(1, rules.max_guesses + count - boardsBefore));
    boardsBefore = count;
    rules.adversary &&= count === 1;
    fill(attempts, choice("Attempts", "max_guesses", numbers([UNLIMITED, ...range(1, UNLIMITED - 1)])));
    fill(mode, choice("Mode", "mode", MODES.filter(([id]) => id === "normal" || (count === 1 && (id !== "hard" || rules.feedback === "slots")))));
    fill(opponent, toggle("Adversary: the answer dodges", rules.adversary ?? false, (isOn) => (rules.adversary = isOn)));
    opponent.hidden = rules.adversary === null || count > 1;
  }

  for (const control of [feedback, boards]) control?.addEventListener("change", offerTheRest);
  offerTheRest();

  rules.attributes &&= rules.attributes.filter((key) => attributeOf(pack, key));
  const hinted = (pack.attributes ?? []).map(({ key, label }) =>
    toggle(label, rules.attributes?.includes(key) ?? false, (isOn) => {
      rules.attributes = [...(rules.attributes ?? []).filter((other) => other !== key), ...(isOn ? [key] : [])];
    }));
  if (pack.has_locations) hinted.push(toggle("Distance", rules.distance ?? false, (isOn) => (rules.distance = isOn)));
  const noun = symbolNoun(pack).replace(/^./, (initial) => initial.toUpperCase());
  return [
    h("div", "fields",
      choice(`${noun}s`, "symbol_count", numbers(range(2, pack.symbols?.length ?? 2))),
      choice("Positions", "length", numbers(pack.lengths ?? [])),
      boards,
      attempts,
      choice("Repeats", "repeats", [["none", "None"], ["guesses", "In guesses only"], ["any", "Anywhere"]]),
      feedback,
      mode,
      opponent,
    ),
    hinted.length > 0 && h("fieldset", "switches", h("legend", {}, "Hints on"), ...hinted),
  ];
}
