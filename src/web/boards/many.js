// Many boards at once. The row that is being typed stays by the keys, and a solved board folds away.

/** @import { Board, BoardSetup, Game, Pack, Schemas } from "../types.js" */
import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { SLOT_WORDS, hintWords, spelled } from "../words.js";
import { unfocused } from "./keyboard.js";
import { rowInput } from "./row-input.js";
import { playedRow } from "./rows.js";

/**
 * So many fit a phone's screen together, and each keeps its place, which is that of its mark on a key.
 * With more there is a button to jump to each, and the solved ones go last.
 */
const MAX_IN_VIEW = 4;

/** @param {BoardSetup} setup @returns {Board} */
export function manyBoards(setup) {
  const [{ pack, game }, input] = [setup, rowInput(setup)];
  const { element, dock, direction } = input;
  const sheets = (game.boards ?? []).map((_, at) => sheet(pack, at + 1, direction));
  const open = h("div", "sheets", ...sheets.map((each) => each.element));
  const solved = sheets.length > MAX_IN_VIEW ? h("div", "sheets") : null;
  const jumps = solved && h("nav", { class: "jumps", "aria-label": "Unsolved boards" }, ...sheets.map((each) => each.jump));
  element.classList.add("many");
  element.style.setProperty("--across", String(sheets.length > 16 ? 8 : sheets.length > MAX_IN_VIEW ? 4 : 2));
  dock.prepend(h("div", { class: "rows", dir: direction }, input.sent, input.current));
  fill(element, jumps, open, solved, dock);

  /** @type {Board["show"]} */
  function show(match) {
    const boards = match.game.boards ?? [];
    input.show(match);
    boards.forEach((board, at) => sheets[at]?.show(match.game, board, solved));
    for (const key of input.keys) if (match.game.keyboard && key.dataset.id) markKey(key, key.dataset.id, boards);
  }

  return { element, show, focus: input.focus, typed: input.typed, type: input.type, lastTurnWords: (game) => lastTurnWords(pack, game) };
}

/** One board. @param {Pack} pack @param {number} number @param {string | null} direction */
function sheet(pack, number, direction) {
  const [summary, rows] = [h("summary", {}, `Board ${number}`), h("div", { class: "rows", dir: direction })];
  const element = h("details", { open: true, "aria-label": `Board ${number}` }, summary, h("div", "sheet", rows));
  const jump = unfocused(button({ "aria-label": `Go to board ${number}` }, () => element.scrollIntoView(), String(number)));

  /** @param {Game} game @param {Schemas["Board"]} board @param {HTMLElement | null} solved Where it goes once it is. */
  function show({ turns }, { hints, solved_at: solvedAt }, solved) {
    const played = hints.flatMap((hint, at) => (turns[at] ? [{ ...turns[at], hint }] : []));
    rows.append(...played.slice(rows.children.length).map((turn) => playedRow(pack, turn, element.isConnected)));
    const win = solvedAt && played.at(-1);
    if (!win || element.classList.contains("solved")) return;
    fill(summary, icon("correct"), h("span", "unseen", "Solved: board "), `${number}. ${spelled(pack, win.guess)}`, h("small", {}, `in ${solvedAt}`));
    [element.open, jump.hidden] = [false, true];
    element.classList.add("solved");
    solved?.append(element);
  }

  return { element, jump, show };
}

/** A cell for each board, in the boards' order. @param {HTMLElement} key @param {string} id @param {Schemas["Board"][]} boards */
function markKey(key, id, boards) {
  const slots = boards.map((board) => (board.solved_at ? undefined : board.keyboard?.[id]));
  key.querySelector(".states")?.remove();
  key.append(h("span", { class: "states", "aria-hidden": "true" }, ...slots.map((slot) => h("i", slot ?? ""))));
  const sentences = Object.entries(SLOT_WORDS).flatMap(([slot, words]) => {
    const numbers = slots.flatMap((each, at) => (each === slot ? at + 1 : []));
    return numbers.length ? `${words} on board ${numbers.join(", ")}` : [];
  });
  key.ariaDescription = sentences.join("; ") || null;
  key.classList.toggle("spent", slots.includes("absent") && slots.every((slot) => !slot || slot === "absent"));
}

/** @param {Pack} pack @param {Game} game */
function lastTurnWords(pack, { turns, boards }) {
  const turn = turns.at(-1);
  if (!turn) return "";
  const results = (boards ?? []).flatMap(({ hints, solved_at: solvedAt }, at) => {
    const hint = hints[turn.number - 1];
    return hint ? `Board ${at + 1}: ${solvedAt ? "solved" : hintWords(pack, { ...turn, hint })}.` : [];
  });
  return [`Guess ${turn.number}, ${turn.guess.text}.`, ...results].join(" ");
}
