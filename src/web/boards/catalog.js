// The board of a catalog: its clues, a search box, and under it a card for each guess, the newest first.

/** @import { Board, BoardSetup, Game, Guess, Pack, Schemas, Turn } from "../types.js" */
import { fill, h, picture } from "../dom.js";
import { icon } from "../icons.js";
import { attributeWords, distanceWords, hintedLabels, spelled, textOf, turnWords } from "../words.js";
import { cluesPanel } from "./clues.js";
import { attributeCell } from "./pieces.js";
import { searchBox } from "./search.js";

const COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/** @param {BoardSetup} setup @returns {Board} */
export function catalogBoard({ pack, game, enter, onEdit, notice }) {
  /** @type {Set<string | undefined>} */
  const guessed = new Set();
  const search = searchBox({ pack, guessed, enter, onEdit });
  const top = h("div", "ask", search.element, notice);
  const [sent, played] = [h("div", "guesses sent"), h("div", "guesses")];
  const [hinted, clues] = [hintedLabels(pack, game.rules), cluesPanel(game)];
  const invitation = h("p", "invitation", `Name any one to begin.${hinted && ` You will learn how it compares with the answer in: ${hinted}.`}`);
  const element = h("div", "board", clues.element, top, invitation, sent, played);

  /** @type {Board["show"]} */
  function show({ game: now, waiting, isPlayable }) {
    const { turns } = now;
    for (const turn of turns.slice(played.children.length)) {
      guessed.add(turn.guess.entry?.id);
      played.prepend(guessCard(pack, now, turn, element.isConnected));
    }
    clues.show(now);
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

/** @param {Schemas["Distance"] | null} distance */
function distanceCell(distance) {
  const cell = attributeCell("Distance", distance ? `${distance.km.toLocaleString("en")} km` : "not known", distance?.km === 0 ? "correct" : "plain", null);
  if (distance?.compass) {
    cell.title = distanceWords(distance);
    cell.appendChild(icon("higher")).style.rotate = `${45 * COMPASS.indexOf(distance.compass)}deg`;
  }
  return cell;
}

/** @param {Pack} pack @param {Game} game @param {Turn} turn @param {boolean} isNew */
function guessCard(pack, { rules, reveal }, turn, isNew) {
  const [{ guess, hint }, name, answer] = [turn, spelled(pack, turn.guess), reveal?.secret.text];
  const cells = (hint.kind === "attributes" ? hint.attributes : []).map((attribute, at) => {
    const { label, value, verdict } = attributeWords(pack, attribute);
    const cell = attributeCell(label, value, attribute.result, attribute.direction);
    cell.title = verdict;
    cell.style.setProperty("--at", String(at));
    return cell;
  });
  if (rules.distance && hint.kind === "attributes") cells.push(distanceCell(hint.distance));
  if (cells.length === 0) cells.push(guess.text === answer ? attributeCell("Right", "", "correct", null) : attributeCell("Wrong", "", "incorrect", null));
  return h("div", { class: `guess ${isNew ? "new" : ""} ${cells.length === 1 ? "brief" : ""}`, role: "img", "aria-label": turnWords(pack, turn, answer) },
    h("span", "who", picture(name, guess.entry?.images.icon), h("b", {}, name)),
    h("span", "cells", ...cells),
  );
}
