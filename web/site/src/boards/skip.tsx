// The button that spends a turn on more of the clues, and says what that gives.

import type { Game, Pack } from "guessd-client";
import type { VNode } from "preact";
import type { Play } from "../game/play";
import { t } from "../language/catalogue";
import { translatedClue } from "../language/translation";
import { Button, keepFocus } from "../ui/controls";
import { ruleOf } from "./clue-content";

export function Skip({ play }: { play: Play }): VNode | null {
  const { game, waiting } = play.state.value;
  const gain = gainOfSkip(play.pack, game, game.turns.length + waiting.length);
  if (gainOfSkip(play.pack, game, 0) === null) return null;
  return (
    <Button class="skip" icon="skip" disabled={gain === null} onMouseDown={keepFocus} onClick={() => play.skip()}>
      {t("skip.button")} {gain && <small>{gain}</small>}
    </Button>
  );
}

/** What a skip after so many `turns` gains, in words. Empty if it only brings a clue nearer, and null if nothing. */
function gainOfSkip(pack: Pack, game: Game, turns: number): string | null {
  const last = game.rules.max_guesses - 1;
  const gains = game.clues.flatMap((clue) => {
    const { effect, seconds } = ruleOf(game, clue) ?? {};
    const step = turns + 1 - clue.after;
    if (turns >= last || clue.after > last || step >= (clue.steps ?? 1)) return [];
    if (step < 0) return "";
    if (step === 0) return t("skip.opens", { label: translatedClue(pack, clue).label });
    if (seconds) return t("skip.seconds", { seconds: (seconds[step] ?? 0) - (seconds[step - 1] ?? 0) });
    return t(effect === "zoom" || effect === "blur" || effect === "tiles" ? `skip.${effect}` : "skip.more");
  });
  return gains.find(Boolean) ?? gains[0] ?? null;
}
