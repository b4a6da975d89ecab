// One game: its board, and what can be done with it.

/** @import { Game, Pack } from "../types.js" */
import { Refused, call } from "../api.js";
import { catalogBoard } from "../boards/catalog.js";
import { rowBoard } from "../boards/rows.js";
import { confirmed } from "../dialog.js";
import { button, fill, h } from "../dom.js";
import { note, startGame } from "../games.js";
import { icon } from "../icons.js";
import { attempt, noticeLine, say } from "../notice.js";
import { endPanel } from "../panels/end.js";
import { openRules } from "../panels/rules.js";
import { openStats } from "../panels/stats.js";
import { counted, spelled, turnWords } from "../words.js";

/** @param {string} id @param {AbortSignal} signal */
export async function gameScreen(id, signal) {
  const path = { id };
  let game = await call("get", "/v1/games/{id}", { path });
  const pack = await call("get", "/v1/packs/{pack}", { path: { pack: game.pack }, query: { revision: game.revision } });

  const [notice, progress, ending] = [noticeLine(), h("p", "muted"), h("div", "ending")];
  const spoken = h("p", { class: "unseen", "aria-live": "polite" });
  const board = (pack.kind === "catalog" ? catalogBoard : rowBoard)({ pack, game, notice, signal, send });
  const playAgain = () => startGame({ pack: pack.id, preset: game.preset, rules: game.rules });

  /** @param {Game} latest */
  function show(latest) {
    game = latest;
    const { commitment, isOver } = note(game);
    const left = game.rules.unlimited ? `guess ${game.turns.length + 1}` : `${counted(game.guesses_left, "guess", "guesses")} left`;
    progress.textContent = [nameOf(pack, game), game.rules.mode !== "normal" && `${game.rules.mode} mode`, !isOver && left].filter(Boolean).join(" · ");
    element.classList.toggle("over", isOver);
    board.show(game);
    if (isOver && !ending.firstChild) fill(ending, endPanel(pack, game, commitment, playAgain));
  }

  function focus() {
    const verdict = ending.querySelector("h2");
    if (verdict) verdict.focus();
    else board.focus();
  }

  /** Another tab may have ended the game. @param {() => Promise<void>} action */
  async function act(action) {
    await attempt(notice, () => action().catch(async (error) => {
      if (!(error instanceof Refused && error.code === "game_over")) throw error;
      show(await call("get", "/v1/games/{id}", { path }));
    }));
    focus();
  }

  /** @param {string | string[]} guess */
  function send(guess) {
    act(async () => {
      const answer = await call("post", "/v1/games/{id}/guesses", { path, body: { guess } });
      // A guess whose answer was lost comes back as a duplicate, though its turn is new here.
      if (answer.turn.number <= game.turns.length) say(notice, `You tried that in guess ${answer.turn.number}. It cost nothing.`);
      else board.type(null);
      spoken.textContent = turnWords(pack, answer.turn);
      show(answer.game);
    });
  }

  async function hint() {
    if (!game.assisted && !(await confirmed("Take a hint?", "The game will not count as a win in your stats or on a leaderboard.", "Show a hint"))) return;
    const { remaining, guess } = await call("post", "/v1/games/{id}/assist", { path, body: { want: "guess" } });
    game.assisted = true;
    board.type(guess);
    say(notice, `${counted(remaining, "answer is", "answers are")} still possible.${guess ? ` Try ${spelled(pack, guess)}.` : ""}`);
  }

  async function giveUp() {
    if (await confirmed("Give up?", "You will see the answer, and the game counts as not won.", "Show the answer")) {
      show(await call("post", "/v1/games/{id}/resignation", { path }));
    }
  }

  async function restart() {
    if (game.daily) {
      if (!(await confirmed("Play another game?", "The daily cannot start over. It stays open, and Daily brings you back to it.", "New game"))) return;
    } else if (game.turns.length) {
      if (!(await confirmed("Start over?", "This game counts as not won.", "New game"))) return;
      await call("post", "/v1/games/{id}/resignation", { path });
    }
    await playAgain();
  }

  const element = h("div", `game of-${pack.kind}`,
    h("div", "title", h("h1", {}, pack.name), progress),
    h("div", "actions",
      button("quiet", () => act(hint), icon("hint"), "Hint"),
      button("quiet", () => act(restart), icon("restart"), "Restart"),
      button("quiet", () => act(giveUp), icon("flag"), "Give up"),
    ),
    h("div", "table", board.element, ending),
    spoken,
    pack.credit && h("footer", {}, h("p", {}, pack.credit)),
  );
  const tools = [
    button({ class: "icon", "aria-label": "Rules" }, () => openRules(pack, game.rules), icon("rules")),
    button({ class: "icon", "aria-label": "Stats" }, () => openStats(pack, game.preset), icon("stats")),
  ];
  show(game);
  return { title: `${pack.name} · guessd`, tools, element, focus };
}

/** @param {Pack} pack @param {Game} game */
function nameOf(pack, game) {
  if (game.daily) return `Daily #${game.daily.number}`;
  if (game.challenge) return "Challenge";
  const preset = pack.presets.find(({ id }) => id === game.preset);
  return preset && JSON.stringify({ ...preset.rules, mode: game.rules.mode }) === JSON.stringify(game.rules) ? preset.name : "Custom";
}
