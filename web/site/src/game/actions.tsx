// Hint, Restart and Give up. Each says what it will cost in this game, and works while a guess is on its way.

import { Refusal } from "guessd-client";
import type { VNode } from "preact";
import { t, type MessageId } from "../language/catalogue";
import { sentences } from "../language/formats";
import { spelled } from "../language/packs";
import { ONLY_BEGIN, wayToGame } from "../play/begin";
import { countsInStats } from "../play/games";
import { call, guessd } from "../play/server";
import { Button } from "../ui/controls";
import { confirmed } from "../ui/dialog";
import { focusGuess } from "../ui/screen";
import type { Play } from "./play";

export function Actions({ play }: { play: Play }): VNode {
  const { can_assist: canAssist, daily, challenge, room } = play.state.value.game;
  return (
    <div class="actions">
      {canAssist && (
        <Button class="quiet" icon="hint" onClick={async () => (await play.begun()) && askForHint(play)}>
          {t("assist.button")}
        </Button>
      )}
      {!daily && !challenge && !room && (
        <Button class="quiet" icon="restart" onClick={() => askToRestart(play)}>
          {t("restart.button")}
        </Button>
      )}
      <Button class="quiet" icon="flag" onClick={async () => (await play.begun()) && askToGiveUp(play)}>
        {t("giveUp.button")}
      </Button>
    </div>
  );
}

function agreed(title: MessageId, consequence: MessageId, yes: MessageId): Promise<boolean> {
  return confirmed({ title: t(title), consequence: t(consequence), yes: t(yes), no: t("game.keepPlaying") });
}

/** A failure needs no message of its own if it has ended the game, or is the stall that is shown already. */
function act(play: Play, action: (play: Play) => Promise<void>): void {
  const isShown = (error: unknown): boolean =>
    error instanceof Refusal && (!play.match.isPlayable || error === play.match.stall);
  play.notice.attempt(() => action(play).catch((error) => isShown(error) || Promise.reject(error)), action);
}

async function askForHint(play: Play): Promise<void> {
  const { game, stall } = play.match;
  if (stall) return play.notice.say(t("assist.afterWaiting"));
  const cost = countsInStats(play.pack, game) ? "assist.costsWin" : "assist.isShown";
  if (game.assisted || (await agreed("assist.question", cost, "assist.yes"))) act(play, showHint);
}

async function showHint({ match, pack, draft, notice }: Play): Promise<void> {
  focusGuess();
  const { remaining, guess, counts_every_word: countsEveryWord } = await match.assist();
  if (!match.isPlayable) return;
  function use(): void {
    draft.load((pack.kind === "code" ? guess?.symbols : guess?.text) ?? null);
    focusGuess();
  }
  const text = sentences(
    t(match.game.boards ? "assist.remainingOnBoards" : "assist.remaining", { count: remaining }),
    countsEveryWord && t("assist.everyWord"),
    guess && t("assist.try", { guess: spelled(pack, guess) }),
  );
  const isRowTaken = draft.guess !== null;
  if (!isRowTaken) use();
  notice.say(text, ...(isRowTaken && guess ? [{ label: t("assist.use"), run: use }] : []));
}

function costOfGivingUp({ pack, match: { game } }: Play): MessageId {
  if (game.room) return game.player ? "giveUp.inRace" : "giveUp.together";
  if (game.challenge) return "giveUp.inChallenge";
  return countsInStats(pack, game) ? "giveUp.counted" : "giveUp.free";
}

const resign = (play: Play): Promise<void> => play.match.resign();

async function askToGiveUp(play: Play): Promise<void> {
  const yes = play.match.game.room ? "giveUp.button" : "giveUp.yes";
  if (await agreed("giveUp.question", costOfGivingUp(play), yes)) act(play, resign);
}

async function askToRestart({ match, pack, notice }: Play): Promise<void> {
  const { id, preset, rules, turns, assisted } = match.game;
  const isTouched = turns.length + match.waiting.length > 0 || assisted;
  const cost = countsInStats(pack, match.game) ? "restart.counted" : "restart.free";
  if (isTouched && !(await agreed("restart.question", cost, "game.newGame"))) return;

  /** The new game comes first, so that a failure leaves this one as it was. */
  async function startOver(): Promise<void> {
    const goTo = wayToGame();
    const next = await guessd.start(pack.id, { preset, rules, ...ONLY_BEGIN });
    // If the resignation fails, or a guess is played meanwhile, the front page goes on offering the old game.
    if (isTouched) await call("post", "/v1/games/{id}/resignation", { path: { id } }).catch(() => null);
    guessd.notes.change(id, { isOver: true });
    goTo(next.game);
  }
  notice.attempt(startOver, askToRestart);
}
