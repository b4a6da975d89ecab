// Beginning a game, and going to it.

import { Refusal, type DailyOptions, type Game, type MatchOptions, type StartOptions } from "guessd-client";
import { t } from "../language/catalogue";
import { sentences } from "../language/formats";
import { refusalWords } from "../language/refusals";
import { linkTo, thisStay } from "../place";
import { Trouble } from "../trouble";
import { guessd } from "./server";

/** A match that is stopped from its start sends nothing. The game's own screen opens the one that plays. */
export const ONLY_BEGIN: MatchOptions = { signal: AbortSignal.abort() };

/** A way to a game's screen, which does nothing once the player has left the screen that they are on now. */
export function wayToGame(how: "assign" | "replace" = "assign"): (game: { id: string }) => void {
  const stay = thisStay();
  return ({ id }) => {
    if (!stay.aborted) location[how](linkTo("game", id));
  };
}

export async function startGame(pack: string, options: StartOptions): Promise<void> {
  const goTo = wayToGame();
  goTo((await guessd.start(pack, { ...options, ...ONLY_BEGIN })).game);
}

/** If no player can be made, it throws a `Trouble` that offers to play the daily without one. */
export async function startDaily(
  pack: string,
  options: DailyOptions,
  goTo: (game: Game) => void = wayToGame(),
): Promise<void> {
  try {
    goTo((await guessd.daily(pack, { ...options, ...ONLY_BEGIN })).game);
  } catch (error) {
    if (options.skipsSignUp || !(error instanceof Refusal && isOfSignUp(error))) throw error;
    const run = (): Promise<void> => startDaily(pack, { ...options, skipsSignUp: true }, goTo);
    const alternative = { label: t("daily.playAnyway"), run };
    throw new Trouble(sentences(refusalWords(error), t("daily.noPlayer")), { mayPass: error.mayPass, alternative });
  }
}

function isOfSignUp({ code, params, mayPass }: Refusal): boolean {
  return params.reason === "unknown_token" || (mayPass && code !== "offline" && !guessd.player.id);
}
