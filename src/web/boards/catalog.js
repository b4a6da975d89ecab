// The board of a catalog: a search box, and under it a card for each guess, the newest first.

/** @import { Board, BoardSetup, Game, Pack, Turn } from "../types.js" */
import { h, picture } from "../dom.js";
import { attributeWords, turnWords } from "../words.js";
import { attributeCell } from "./pieces.js";
import { searchBox } from "./search.js";

/** @param {BoardSetup} setup @returns {Board} */
export function catalogBoard({ pack, game, send, notice }) {
  const guessed = new Set();
  const search = searchBox(pack, guessed, send);
  const top = h("div", "ask", search.element, notice);
  const played = h("div", "guesses");
  const labels = (game.rules.attributes ?? []).map((key) => pack.attributes?.find((attribute) => attribute.key === key)?.label);
  const invitation = h("p", "invitation", `Name any one to begin. You will learn how it compares with the answer in: ${labels.join(", ")}.`);
  const element = h("div", "board", top, invitation, played);

  /** @param {Game} game */
  function show({ turns, status }) {
    for (const turn of turns.slice(played.children.length)) {
      guessed.add(turn.guess.entry?.id);
      played.prepend(guessCard(pack, turn, element.isConnected));
    }
    top.hidden = status !== "playing";
    invitation.hidden = top.hidden || turns.length > 0;
  }

  return { element, show, focus: search.focus, type: (guess) => search.type(guess?.text ?? "") };
}

/** @param {Pack} pack @param {Turn} turn @param {boolean} isNew */
function guessCard(pack, turn, isNew) {
  const { guess, hint } = turn;
  const cells = (hint.kind === "attributes" ? hint.attributes : []).map((attribute, at) => {
    const { label, value, verdict } = attributeWords(pack, attribute);
    const cell = attributeCell(label, value, attribute.result, attribute.direction);
    cell.title = verdict;
    cell.style.setProperty("--at", String(at));
    return cell;
  });
  return h("div", { class: `guess ${isNew ? "new" : ""}`, role: "img", "aria-label": turnWords(pack, turn) },
    h("span", "who", picture(guess.text, guess.entry?.images.icon), h("b", {}, guess.text)),
    h("span", "cells", ...cells),
  );
}
