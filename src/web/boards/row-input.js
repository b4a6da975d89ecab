// The row that is being typed, those that are on their way, and the keys or pegs that make them.

/** @import { BoardSetup, Draft, Guess, PackSymbol } from "../types.js" */
import { button, fill, h } from "../dom.js";
import { refuse } from "../notice.js";
import { hasPegs } from "../words.js";
import { CodeDraft } from "./code-draft.js";
import { enableDragging } from "./drag.js";
import { keyboard, unfocused } from "./keyboard.js";
import { directionOf } from "./layouts.js";
import { palette } from "./palette.js";
import { hintPeg, legend, piece } from "./pieces.js";
import { typingField } from "./typing.js";
import { WordDraft } from "./word-draft.js";

/** A longer row has its hint pegs under it. */
const MAX_BESIDE_HINTS = 7;
/** A script with more letters is typed in a text field, with the system's own input method. */
const MAX_KEYS = 100;

/** Its `element` holds the `dock` with the keys. A board places the rest. @param {BoardSetup} setup */
export function rowInput({ pack, game, enter, onEdit, notice, signal }) {
  const { feedback, symbol_count: symbolCount } = game.rules;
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
  const sent = h("div", "sent");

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
  const element = h("div", `board ${isPegs ? "pegs" : "tiles"} ${feedback} ${length > MAX_BESIDE_HINTS ? "long" : ""}`, dock);
  element.style.setProperty("--length", String(length));
  if (isPegs && codeDraft) enableDragging(element, places, codeDraft);

  /** @param {Guess} guess */
  function sentRow(guess) {
    const tiles = draft.tilesOf(guess);
    return h("div", { class: "row", role: "img", "aria-label": `Waiting: ${tiles.map((tile) => tile?.label).join(" ")}` }, ...tiles.map(drawn), noHint());
  }

  /** @param {{ waiting: Guess[], isPlayable: boolean }} match */
  function show({ waiting, isPlayable }) {
    fill(sent, ...waiting.map(sentRow));
    current.hidden = dock.hidden = !isPlayable;
  }

  return {
    element, dock, current, sent, direction, show, noHint,
    keys: input.querySelectorAll("button"),
    blanks: () => times(() => drawn(null)),
    focus: () => typing.field.focus({ preventScroll: true }),
    typed: () => draft.guess,
    type: (/** @type {Guess | null} */ guess) => draft.load(guess),
  };
}
