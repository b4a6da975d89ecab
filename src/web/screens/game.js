// One game: its board, and what can be done with it.

/** @import { Board, BoardSetup, Game, Guess, Pack, Screen } from "../types.js" */
import { call } from "../api.js";
import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { load } from "../load.js";
import { onChangeInAnotherTab } from "../memory.js";
import { attempt, noticeLine, refuse, say, whileWaiting } from "../notice.js";
import { actionBar } from "../panels/actions.js";
import { endPanel } from "../panels/end.js";
import { standingPanel } from "../panels/standing.js";
import { openStats } from "../panels/stats.js";
import { linkTo } from "../place.js";
import { adopt, hasPresetRules, note, notedGame, readGame } from "../play/games.js";
import { Match } from "../play/match.js";
import { ownId } from "../play/player.js";
import { counted, presetName, textOf, turnWords } from "../words.js";
import { cardScreen } from "./card.js";

/** @param {string} id @param {AbortSignal} signal @returns {Promise<Screen | null>} */
export async function gameScreen(id, signal) {
  const game = await readGame(id);
  if (game.room && !game.reveal) {
    if (!signal.aborted) location.replace(linkTo("room", game.room));
    return null;
  }
  const [pack, player] = await Promise.all([packOf(game), ownId()]);
  const isSpoiler = game.daily !== null && (game.turns.length > 0 || game.reveal !== null);
  // Whoever has the link to a game with no player may play it.
  const isOwn = game.player ? game.player === player : notedGame(id) !== undefined || (!isSpoiler && game.status === "playing");
  if (isOwn && game.status === "playing" && !signal.aborted) adopt(game);
  const screen = playScreen(pack, game, await boardOf(pack, game), isOwn, signal);
  return isOwn || !isSpoiler ? screen : behindWarning(screen, pack, game);
}

/** @param {Game} game */
export const packOf = ({ pack, revision }) => call("get", "/v1/packs/{pack}", { path: { pack }, query: { revision } });

/** @param {Pack} pack @param {Game} game */
export async function boardOf({ kind }, { boards }) {
  if (boards) return (await load(import("../boards/many.js"), "many")).manyBoards;
  if (kind === "catalog") return (await load(import("../boards/catalog.js"), "catalog")).catalogBoard;
  return (await load(import("../boards/rows.js"))).rowBoard;
}

/** @param {Screen} screen @param {Pack} pack @param {Game} game Someone else's daily. */
function behindWarning(screen, pack, { daily, preset, reveal }) {
  function lookAnyway() {
    warning.element.replaceWith(screen.element);
    screen.focus();
  }
  const warning = cardScreen(`This shows ${reveal ? "the answer" : "hints"} to daily #${daily?.number} of ${pack.name}`,
    h("p", {}, "It is someone else's game. If you have not played that daily, looking will spoil it."),
    h("a", { class: "button primary", href: linkTo("daily", pack.id, preset, daily?.date ?? "") }, "Play it yourself"),
    button("", lookAnyway, "Show it anyway"),
  );
  return warning;
}

/** @param {Pack} pack @param {Game} game @param {(setup: BoardSetup) => Board} makeBoard @param {boolean} isOwn @param {AbortSignal} signal @returns {Screen & { match: Match }} */
export function playScreen(pack, game, makeBoard, isOwn, signal) {
  const [notice, progress, standing, ending] = [noticeLine(), h("p", "muted"), h("div", "standing"), h("div", "ending")];
  const spoken = h("p", { class: "unseen", "aria-live": "polite" });
  const [id, title] = [game.id, titleOf(pack, game)];
  const match = new Match(game, { changed: show, refused, stalled, repeated: ({ number }) => say(notice, `You tried that in guess ${number}. It cost nothing.`) }, signal);
  match.barred = isOwn ? null : "theirs";
  const board = makeBoard({ pack, game, notice, signal, enter, onEdit });
  const queue = () => (match.waiting.length ? { guesses: match.waiting, turn: match.turn } : null);
  const written = { typed: JSON.stringify(notedGame(id)?.typed ?? null), queue: JSON.stringify(queue()) };
  let shownTurns = game.turns.length;

  /** False if it is unchanged. An idle tab then leaves alone what another has written. @param {keyof typeof written} name @param {unknown} value */
  function keep(name, value) {
    if (JSON.stringify(value) === written[name] || signal.aborted) return false;
    written[name] = JSON.stringify(value);
    note(id, { [name]: value });
    return true;
  }

  function show() {
    const { game, isPlayable } = match;
    const [turn, hasEnded] = [game.turns.at(-1), !isPlayable && !element.classList.contains("over")];
    const left = game.rules.unlimited ? `guess ${game.turns.length + 1}` : `${counted(game.guesses_left, "guess", "guesses")} left`;
    if (isOwn) note(id, { title, turns: game.turns.length, isOver: !isPlayable });
    keep("queue", queue());
    progress.textContent = [title, game.rules.mode !== "normal" && `${game.rules.mode} mode`, isPlayable && left].filter(Boolean).join(" · ");
    if (turn && turn.number > shownTurns) spoken.textContent = board.lastTurnWords?.(game) ?? turnWords(pack, turn, game.reveal?.secret.text);
    element.classList.toggle("over", !isPlayable);
    board.show(match);
    if (hasEnded || !standing.firstChild) fill(standing, standingPanel(pack, match));
    if (game.reveal && !ending.firstChild) fill(ending, endPanel(pack, game, isOwn));
    if (hasEnded || game.turns.length > shownTurns) focus();
    shownTurns = game.turns.length;
  }

  function focus() {
    const heading = element.querySelector(":is(.standing, .verdict) h2");
    if (heading instanceof HTMLElement) heading.focus();
    else board.focus();
  }

  /** Typing clears a refusal, unless that is of a guess that has left the row. */
  function onEdit() {
    if (keep("typed", board.typed()) && notice.matches(".refusal:not(:has(.earlier))")) say(notice);
  }

  /** With nothing typed, it sends whatever has stalled. @param {Guess | null} guess */
  function enter(guess = board.typed()) {
    if (guess) {
      board.type(null);
      match.setWaiting([...match.waiting, guess]);
    }
    if (match.waiting.length) send();
    board.focus();
  }

  /** @param {number} [turn] */
  function send(turn) {
    if (match.sending) return;
    say(notice);
    whileWaiting(notice, match.send(turn));
  }

  /** @param {Guess} guess @param {string} why */
  function refused(guess, why) {
    if (match.waiting.length || board.typed()) return refuse(notice, h("span", "earlier", `"${textOf(guess, " ")}" was not played. `, why));
    board.type(guess);
    refuse(notice, why);
  }

  /** A lone guess goes back in the row, where it can be changed. @param {string} why */
  function stalled(why) {
    const [guess, ...later] = match.waiting;
    const discard = () => (match.setWaiting([]), say(notice), board.focus());
    if (guess && !later.length && !board.typed()) {
      match.setWaiting([]);
      board.type(guess);
      refuse(notice, why, button("", () => enter(), "Try again"));
    } else {
      refuse(notice, h("span", "earlier", why), button("", () => enter(null), "Try again"), button("", discard, "Discard"));
    }
  }

  const element = h("div", `game of-${pack.kind}`,
    h("div", "title", h("h1", {}, pack.name), progress),
    actionBar({ pack, match, board, notice }),
    standing,
    h("div", "table", board.element, ending),
    spoken,
    pack.credit && h("footer", {}, h("p", {}, pack.credit)),
  );
  const tools = [
    button({ class: "icon", "aria-label": "Rules" }, () => attempt(notice, async () => (await load(import("../panels/rules.js"))).openRules(pack, game.rules)), icon("rules")),
    button({ class: "icon", "aria-label": "Stats" }, () => openStats(pack, game.preset), icon("stats")),
  ];

  const catchUp = () => match.game.status === "playing" && !match.sending && match.read();
  document.addEventListener("visibilitychange", () => document.hidden || catchUp(), { signal });
  onChangeInAnotherTab(() => {
    const { turns = 0, isOver = false } = notedGame(id) ?? {};
    if (turns > shownTurns || (isOver && match.isPlayable)) catchUp();
  }, signal);
  board.type(notedGame(id)?.typed ?? null);
  show();
  if (match.waiting.length && match.isPlayable) send(match.turn);
  return { title: `${pack.name} · guessd`, tools, element, focus, match };
}

/** @param {Pack} pack @param {Game} game */
function titleOf(pack, game) {
  const preset = hasPresetRules(pack, game) ? presetName(pack, game.preset) : "Custom";
  if (game.daily) return pack.presets.length > 1 ? `Daily #${game.daily.number}, ${preset}` : `Daily #${game.daily.number}`;
  if (game.room) return `Room ${game.room}`;
  return game.challenge ? "Challenge" : preset;
}
