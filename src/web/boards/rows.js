// The board of a code or a word: a row for each guess, and a way to type the next.

/** @import { Board, BoardSetup, Game, Pack, Turn } from "../types.js" */
import { button, fill, h } from "../dom.js";
import { hasPegs, symbolOf, symbolsOf, turnWords } from "../words.js";
import { Draft } from "./draft.js";
import { enableDragging } from "./drag.js";
import { keyboard, listenToKeys } from "./keyboard.js";
import { palette } from "./palette.js";
import { hintPeg, legend, piece } from "./pieces.js";

/** With a higher limit, rows appear as they are needed. */
const MAX_BLANK_ROWS = 12;
/** A longer row has its hint pegs under it. */
const MAX_BESIDE_HINTS = 7;

/** @param {BoardSetup} setup @returns {Board} */
export function rowBoard({ pack, game, send, notice, signal }) {
  const { feedback, symbol_count: symbolCount, max_guesses: limit } = game.rules;
  const [length, isPegs] = [game.rules.length ?? 0, hasPegs(pack)];
  const symbols = pack.symbols?.slice(0, symbolCount ?? undefined) ?? [];
  const blank = () => h("span", isPegs ? "hole" : "tile");
  const times = (/** @type {() => HTMLElement} */ make) => Array.from({ length }, make);
  const noHint = () => feedback !== "slots" && h("span", "hint-pegs", ...times(() => hintPeg("blank")));

  const draft = new Draft(length, drawDraft);
  const places = draft.ids.map((_, at) => button({ class: "place", "data-at": at, tabindex: isPegs ? 0 : -1 }, () => draft.put(at, null)));
  const current = h("div", { class: "row current", role: "group", "aria-label": "Your guess", tabindex: -1 }, ...places, noHint());
  const [played, ahead, code] = [h("div", "played"), h("div", { class: "ahead", "aria-hidden": "true" }), h("span", "code")];
  const cover = isPegs && h("div", { class: "row secret", "aria-hidden": "true" }, code, noHint());

  function drawDraft() {
    places.forEach((place, at) => {
      const id = draft.ids[at] ?? "";
      if (place.dataset.id === id) return;
      place.dataset.id = id;
      place.ariaLabel = `Position ${at + 1}: ${id ? symbolOf(pack, id).label : "empty"}`;
      fill(place, id ? piece(symbolOf(pack, id)) : blank());
    });
  }

  const submit = () => send(draft.send());
  const input = isPegs ? palette(symbols, draft, submit) : keyboard(pack, symbols, draft, submit);
  const dock = h("div", "dock", notice, input, (isPegs || feedback !== "slots") && legend(feedback));
  const rows = h("div", { class: "rows", dir: pack.kind === "words" ? directionOf(symbols[0]?.id) : null }, cover, played, current, ahead);
  const element = h("div", `board ${isPegs ? "pegs" : "tiles"} ${feedback} ${length > MAX_BESIDE_HINTS ? "long" : ""}`, rows, dock);
  element.style.setProperty("--length", String(length));
  listenToKeys({ pack, symbols, draft, submit, row: current, signal });
  if (isPegs) enableDragging(element, draft);
  drawDraft();

  /** @param {Game} game */
  function show({ turns, reveal, keyboard: tried }) {
    played.append(...turns.slice(played.children.length).map((turn) => playedRow(pack, turn, element.isConnected)));
    const blankRows = reveal || limit > MAX_BLANK_ROWS ? 0 : limit - turns.length - 1;
    fill(ahead, ...Array.from({ length: blankRows }, () => h("div", "row", ...times(blank), noHint())));
    const shown = reveal?.secret.symbols?.map((id) => piece(symbolOf(pack, id))) ?? times(blank);
    fill(code, ...shown, h("span", `cover ${reveal ? "lifted" : ""}`, ...times(() => h("b", {}, "?"))));
    current.hidden = dock.hidden = reveal !== null;
    for (const key of input.querySelectorAll("button")) {
      const slot = tried?.[key.dataset.id ?? ""];
      if (slot) Object.assign(key, { ariaDescription: slot }).dataset.slot = slot;
    }
  }

  function focus() {
    current.focus({ preventScroll: true });
    current.style.scrollMarginBottom = `${dock.offsetHeight + 8}px`;
    current.scrollIntoView({ block: "nearest" });
  }

  return { element, show, focus, type: (guess) => draft.replace(guess?.symbols ?? draft.typedAhead) };
}

/** @param {string} [letter] */
const directionOf = (letter = "") => (/[\p{Script=Hebrew}\p{Script=Arabic}\p{Script=Syriac}\p{Script=Thaana}\p{Script=Nko}\p{Script=Adlam}]/u.test(letter) ? "rtl" : "ltr");

/** @param {Pack} pack @param {Turn} turn @param {boolean} isNew */
function playedRow(pack, turn, isNew) {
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
