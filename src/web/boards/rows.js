// The board of a code or a word: a row for each guess, and a way to type the next.

/** @import { Board, BoardSetup, Pack, Turn } from "../types.js" */
import { fill, h } from "../dom.js";
import { SLOT_WORDS, hasPegs, symbolOf, symbolsOf, turnWords } from "../words.js";
import { hintPeg, piece } from "./pieces.js";
import { rowInput } from "./row-input.js";

/** With a higher limit, rows appear as they are needed. */
const MAX_BLANK_ROWS = 12;

/** @param {BoardSetup} setup @returns {Board} */
export function rowBoard(setup) {
  const [{ pack, game }, input] = [setup, rowInput(setup)];
  const [{ element, dock, current, blanks, noHint }, limit] = [input, game.rules.max_guesses];
  const [played, ahead, code] = [h("div", "played"), h("div", { class: "ahead", "aria-hidden": "true" }), h("span", "code")];
  const cover = hasPegs(pack) && h("div", { class: "row secret", "aria-hidden": "true" }, code, noHint());
  const rows = h("div", { class: "rows", dir: input.direction }, cover, played, input.sent, current, ahead);
  element.prepend(h("div", "sheet", rows));

  /** @type {Board["show"]} */
  function show(match) {
    const { game: { turns, reveal, keyboard: tried }, waiting, isPlayable } = match;
    input.show(match);
    played.append(...turns.slice(played.children.length).map((turn) => playedRow(pack, turn, element.isConnected)));
    const blankRows = !isPlayable || limit > MAX_BLANK_ROWS ? 0 : limit - turns.length - waiting.length - 1;
    fill(ahead, ...Array.from({ length: blankRows }, () => h("div", "row", ...blanks(), noHint())));
    const shown = reveal?.secret.symbols?.map((id) => piece(symbolOf(pack, id))) ?? blanks();
    fill(code, ...shown, h("span", `cover ${reveal ? "lifted" : ""}`, ...shown.map(() => h("b", {}, "?"))));
    for (const key of input.keys) {
      const slot = tried?.[key.dataset.id ?? ""];
      if (slot) Object.assign(key, { ariaDescription: SLOT_WORDS[slot] }).dataset.slot = slot;
    }
  }

  function focus() {
    input.focus();
    const isUnderRows = dock.getBoundingClientRect().left < rows.getBoundingClientRect().right;
    current.style.scrollMarginBottom = `${(isUnderRows ? dock.offsetHeight : 0) + 8}px`;
    current.scrollIntoView({ block: "nearest" });
  }

  return { element, show, focus, typed: input.typed, type: input.type };
}

/** @param {Pack} pack @param {Turn} turn @param {boolean} isNew */
export function playedRow(pack, turn, isNew) {
  const { hint, guess } = turn;
  const pieces = symbolsOf(pack, guess).map((symbol, at) => piece(symbol, hint.kind === "slots" ? hint.slots[at] : undefined));
  pieces.forEach((piece, at) => piece.style.setProperty("--at", String(at)));
  const pegs = "exact" in hint && pieces.map((_, at) => {
    if (at < hint.exact) return hintPeg("correct");
    if (hint.kind === "exact") return hintPeg("blank");
    return hintPeg(at < hint.exact + hint.misplaced ? "present" : "absent");
  });
  return h("div", { class: `row ${isNew ? "new" : ""}`, role: "img", "aria-label": turnWords(pack, turn) }, ...pieces, pegs && h("span", "hint-pegs", ...pegs));
}
