// Hint, Restart and Give up. Each says what it will cost in this game, and works while a guess is on its way.

/** @import { Board, Pack } from "../types.js" */
/** @import { Match } from "../play/match.js" */
import { call } from "../api.js";
import { confirmed } from "../dialog.js";
import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { attempt, say } from "../notice.js";
import { linkTo, thisStay } from "../place.js";
import { beginGame, countsInStats, note } from "../play/games.js";
import { Refused } from "../refusals.js";
import { EVERY_WORD, counted, spelled } from "../words.js";

/** @param {{ pack: Pack, match: Match, board: Board, notice: HTMLElement }} screen */
export function actionBar({ pack, match, board, notice }) {
  const { id, preset, rules, daily, challenge, room, player } = match.game;
  const [path, counts, stay] = [{ id }, countsInStats(pack, match.game), thisStay()];
  const resign = () => call("post", "/v1/games/{id}/resignation", { path });

  /** A failure that turns out to have ended the game needs no message. @param {() => Promise<void>} action */
  const act = (action) => attempt(notice, () => action().catch(async (error) => {
    if (error instanceof Refused) await match.recover(error);
    if (match.isPlayable || !(error instanceof Refused)) throw error;
  }), action);

  /** @returns {Promise<void>} */
  async function showHint() {
    board.focus();
    await match.sending;
    const turns = match.game.turns.length;
    const advice = await call("post", "/v1/games/{id}/assist", { path, body: { want: "guess" } });
    match.game.assisted = true;
    if (!match.isPlayable) return;
    if (match.sending || match.game.turns.length > turns) return showHint();
    const { remaining, guess } = advice;
    const use = () => {
      board.type((pack.kind === "code" ? guess?.symbols : guess?.text) ?? null);
      board.focus();
    };
    const isRowTaken = board.typed() !== null;
    if (!isRowTaken) use();
    const sentences = [`${counted(remaining, "answer is", "answers are")} still possible${match.game.boards ? ", on all boards together" : ""}.`, advice.counts_every_word && EVERY_WORD, guess && `Try ${spelled(pack, guess)}.`];
    say(notice, sentences.filter(Boolean).join(" "), isRowTaken && guess && button("", use, "Use it"));
  }

  async function hint() {
    const cost = counts ? "The game will not count as a win in your stats or on a leaderboard." : "Your result will show that you had help.";
    if (match.game.assisted || (await confirmed("Take a hint?", [cost], { yes: "Show a hint" }))) act(showHint);
  }

  async function showAnswer() {
    match.setWaiting(match.sending ? match.waiting.slice(0, 1) : []);
    match.learn(await resign());
  }

  async function giveUp() {
    const cost = (counts && ", and the game counts as not won") || (challenge && ", and the challenge's results show a game not won") || "";
    const inRoom = player ? "You will see the answer once the round is over." : "The round ends for everyone, and shows the answer.";
    if (await confirmed("Give up?", [room ? inRoom : `You will see the answer${cost}.`], { yes: room ? "Give up" : "Show the answer" })) act(showAnswer);
  }

  /** The new game comes first, so that a failure leaves this one as it was. @param {boolean} resigns */
  const startOver = (resigns) => beginGame({ pack: pack.id, preset, rules }, async (next) => {
    // If that fails, or a guess is played meanwhile, the start screen goes on offering the game.
    if (resigns) await resign().catch(() => null);
    if (!daily && !challenge) note(id, { isOver: true });
    if (!stay.aborted) location.assign(linkTo("game", next.id));
  });

  async function restart() {
    const [labels, staysOpen] = [{ yes: "New game" }, daily || challenge];
    const resigns = !staysOpen && (match.game.turns.length + match.waiting.length > 0 || match.game.assisted);
    const isAgreed = staysOpen
      ? confirmed("Play another game?", [`A ${daily ? "daily" : "challenge"} cannot start over. It stays open, on the start screen.`], labels)
      : !resigns || confirmed("Start over?", [counts ? "This game ends, and counts as not won." : "This game ends. It is in no stats."], labels);
    if (await isAgreed) attempt(notice, () => startOver(resigns), restart);
  }

  return h("div", "actions",
    match.game.can_assist && button("quiet", hint, icon("hint"), "Hint"),
    !room && button("quiet", restart, icon("restart"), "Restart"),
    button("quiet", giveUp, icon("flag"), "Give up"),
  );
}
