// The board of a catalog: a search box, and under it a card for each guess, the newest first.

/** @import { Board, BoardSetup, Guess, Pack, Turn } from "../types.js" */
import { fill, h, picture } from "../dom.js";
import { attributeWords, hintedLabels, textOf, turnWords } from "../words.js";
import { attributeCell } from "./pieces.js";
import { searchBox } from "./search.js";

/** @param {BoardSetup} setup @returns {Board} */
export function catalogBoard({ pack, game, enter, onEdit, notice }) {
  /** @type {Set<string | undefined>} */
  const guessed = new Set();
  const search = searchBox({ pack, guessed, enter, onEdit });
  const top = h("div", "ask", search.element, notice);
  const [sent, played] = [h("div", "guesses sent"), h("div", "guesses")];
  const invitation = h("p", "invitation", `Name any one to begin. You will learn how it compares with the answer in: ${hintedLabels(pack, game.rules)}.`);
  const element = h("div", "board", top, invitation, sent, played);

  /** @type {Board["show"]} */
  function show({ game: { turns }, waiting, isPlayable }) {
    for (const turn of turns.slice(played.children.length)) {
      guessed.add(turn.guess.entry?.id);
      played.prepend(guessCard(pack, turn, element.isConnected));
    }
    fill(sent, ...waiting.map(sentCard).reverse());
    top.hidden = !isPlayable;
    invitation.hidden = top.hidden || turns.length + waiting.length > 0;
  }

  return { ...search, element, show };
}

/** @param {Guess} guess */
function sentCard(guess) {
  const name = textOf(guess);
  return h("div", { class: "guess", role: "img", "aria-label": `Waiting: ${name}` }, h("span", "who", picture(name), h("b", {}, name)));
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
