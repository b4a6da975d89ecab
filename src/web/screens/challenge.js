// A challenge's link: a game for a friend, and the results for whoever sent it.

/** @import { Screen } from "../types.js" */
import { call } from "../api.js";
import { button, h } from "../dom.js";
import { copyBox } from "../panels/copy.js";
import { figures, winsChart } from "../panels/stats.js";
import { fullLinkTo, linkTo, redraw } from "../place.js";
import { gameOnChallenge, ownChallenges } from "../play/challenges.js";
import { nullOn } from "../refusals.js";
import { dayName, number } from "../words.js";
import { cardScreen } from "./card.js";

/** @param {string} code @param {AbortSignal} signal @returns {Promise<Screen | null>} */
export async function challengeScreen(code, signal) {
  const isOwn = ownChallenges().some((own) => own.code === code);
  const game = isOwn ? null : await gameOnChallenge(code);
  if (game) {
    if (!signal.aborted) location.replace(linkTo("game", game.id));
    return null;
  }
  const { pack: id, played, won, distribution, expires_at: expiresAt } = await call("get", "/v1/challenges/{code}", { path: { code } });
  const pack = await call("get", "/v1/packs/{pack}", { path: { pack: id } }).catch(nullOn("pack_not_found"));
  return cardScreen(isOwn ? "Your challenge" : "You have had your try at this challenge",
    h("p", "muted", `${pack?.name ?? id}. The link works until ${dayName(Date.parse(expiresAt))}.`),
    played ? figures({ Finished: number(played), Won: number(won) }) : h("p", {}, "Nobody has finished it yet."),
    winsChart(distribution),
    isOwn && copyBox("The link to send", fullLinkTo("challenge", code)),
    button("", redraw, "Refresh"),
  );
}
