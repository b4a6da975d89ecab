// The board of a code or a word: a row for each guess, and a way to type the next.

/** @import { Board, BoardSetup, Draft, Guess, Pack, PackSymbol, Turn } from "../types.js" */
import { button, fill, h } from "../dom.js";
import { refuse } from "../notice.js";
import { SLOT_WORDS, hasPegs, symbolOf, symbolsOf, turnWords } from "../words.js";
import { CodeDraft } from "./code-draft.js";
import { enableDragging } from "./drag.js";
import { keyboard, unfocused } from "./keyboard.js";
import { directionOf } from "./layouts.js";
import { palette } from "./palette.js";
import { hintPeg, legend, piece } from "./pieces.js";
import { typingField } from "./typing.js";
import { WordDraft } from "./word-draft.js";

/** With a higher limit, rows appear as they are needed. */
const MAX_BLANK_ROWS = 12;
/** A longer row has its hint pegs under it. */
const MAX_BESIDE_HINTS = 7;
/** A script with more letters is typed in a text field, with the system's own input method. */
const MAX_KEYS = 100;

/** @param {BoardSetup} setup @returns {Board} */
export function rowBoard({ pack, game, enter, onEdit, notice, signal }) {
  const { feedback, symbol_count: symbolCount, max_guesses: limit } = game.rules;
  const [length, isPegs] = [game.rules.length ?? 0, hasPegs(pack)];
  const symbols = pack.symbols?.slice(0, symbolCount ?? undefined) ?? [];
  const hasKeys = pack.kind !== "words" || symbols.length <= MAX_KEYS;
  const drawn = (/** @type {PackSymbol | null} */ symbol) => (symbol ? piece(symbol) : h("span", isPegs ? "hole" : "tile"));
  const times = (/** @type {() => HTMLElement} */ make) => Array.from({ length }, make);
  const noHint = () => feedback !== "slots" && h("span", "hint-pegs", ...times(() => hintPeg("blank")));

  const codeDraft = pack.kind === "words" ? null : new CodeDraft(symbols, length, drawDraft);
  /** @type {Draft} */
  const draft = codeDraft ?? new WordDraft(pack, length, drawDraft, !hasKeys);
  const typing = typingField({ pack, draft, submit, isSeen: !hasKeys, signal });
  const places = Array.from({ length }, (_, at) =>
    unfocused(button({ class: "place", "data-at": at, tabindex: isPegs ? 0 : -1 }, () => codeDraft?.put(at, ""))));
  const current = h("div", { class: "row current", role: "group", "aria-label": "Your guess" }, ...places, noHint(), hasKeys && typing.field);
  const [played, sent, ahead, code] = [h("div", "played"), h("div", "sent"), h("div", { class: "ahead", "aria-hidden": "true" }), h("span", "code")];
  const cover = isPegs && h("div", { class: "row secret", "aria-hidden": "true" }, code, noHint());

  function drawDraft() {
    draft.tilesOf(draft.guess).forEach((symbol, at) => {
      const [place, label] = [places[at], `Position ${at + 1}: ${symbol?.label ?? "empty"}`];
      if (!place || place.ariaLabel === label) return;
      place.ariaLabel = label;
      place.dataset.id = symbol?.id ?? "";
      fill(place, drawn(symbol));
    });
    typing.update();
    onEdit();
  }

  function submit() {
    typing.endComposition();
    if (draft.guess && draft.isShort) refuse(notice, "Fill the row first.");
    else enter();
  }

  function controls() {
    if (isPegs) return palette(symbols, draft, submit);
    return hasKeys ? keyboard(pack, symbols, draft, submit) : h("div", "entry", typing.field, unfocused(button("primary", submit, "Enter")));
  }

  const input = controls();
  const dock = h("div", "dock", notice, input, (isPegs || feedback !== "slots") && legend(feedback));
  const direction = pack.kind === "words" ? directionOf(symbols.map(({ id }) => id)) : null;
  const rows = h("div", { class: "rows", dir: direction }, cover, played, sent, current, ahead);
  const element = h("div", `board ${isPegs ? "pegs" : "tiles"} ${feedback} ${length > MAX_BESIDE_HINTS ? "long" : ""}`, h("div", "sheet", rows), dock);
  element.style.setProperty("--length", String(length));
  if (isPegs && codeDraft) enableDragging(element, places, codeDraft);

  /** @param {Guess} guess */
  function sentRow(guess) {
    const tiles = draft.tilesOf(guess);
    return h("div", { class: "row", role: "img", "aria-label": `Waiting: ${tiles.map((tile) => tile?.label).join(" ")}` }, ...tiles.map(drawn), noHint());
  }

  /** @type {Board["show"]} */
  function show({ game: { turns, reveal, keyboard: tried }, waiting, isPlayable }) {
    played.append(...turns.slice(played.children.length).map((turn) => playedRow(pack, turn, element.isConnected)));
    fill(sent, ...waiting.map(sentRow));
    const blankRows = !isPlayable || limit > MAX_BLANK_ROWS ? 0 : limit - turns.length - waiting.length - 1;
    fill(ahead, ...Array.from({ length: blankRows }, () => h("div", "row", ...times(() => drawn(null)), noHint())));
    const shown = reveal?.secret.symbols?.map((id) => piece(symbolOf(pack, id))) ?? times(() => drawn(null));
    fill(code, ...shown, h("span", `cover ${reveal ? "lifted" : ""}`, ...times(() => h("b", {}, "?"))));
    current.hidden = dock.hidden = !isPlayable;
    for (const key of input.querySelectorAll("button")) {
      const slot = tried?.[key.dataset.id ?? ""];
      if (slot) Object.assign(key, { ariaDescription: SLOT_WORDS[slot] }).dataset.slot = slot;
    }
  }

  function focus() {
    typing.field.focus({ preventScroll: true });
    const isUnderRows = dock.getBoundingClientRect().left < rows.getBoundingClientRect().right;
    current.style.scrollMarginBottom = `${(isUnderRows ? dock.offsetHeight : 0) + 8}px`;
    current.scrollIntoView({ block: "nearest" });
  }

  return { element, show, focus, typed: () => draft.guess, type: (guess) => draft.load(guess) };
}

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
