// A challenge's link: a game for a friend, and the results for whoever sent it.

/** @import { Screen } from "../types.js" */
import { call } from "../api.js";
import { button, h, table } from "../dom.js";
import { copyBox } from "../panels/copy.js";
import { figures, winsChart } from "../panels/stats.js";
import { fullLinkTo, linkTo, partsOfPlace, redraw } from "../place.js";
import { gameOnChallenge, ownChallenges } from "../play/challenges.js";
import { ownId } from "../play/player.js";
import { nullOn } from "../refusals.js";
import { dayName, number, outcomeWords, playerName } from "../words.js";
import { cardScreen } from "./card.js";

/** @param {string} code @param {AbortSignal} signal @returns {Promise<Screen | null>} */
export async function challengeScreen(code, signal) {
  const isOwn = ownChallenges().some((own) => own.code === code);
  const wantsResults = partsOfPlace()[2] === "results";
  const game = isOwn || wantsResults ? null : await gameOnChallenge(code);
  if (game) {
    if (!signal.aborted) location.replace(linkTo("game", game.id));
    return null;
  }
  const { pack: id, played, won, distribution, expires_at: expiresAt } = await call("get", "/v1/challenges/{code}", { path: { code } });
  const pack = await call("get", "/v1/packs/{pack}", { path: { pack: id } }).catch(nullOn("pack_not_found"));
  const [{ items }, me] = await Promise.all([call("get", "/v1/challenges/{code}/results", { path: { code } }), ownId()]);
  const rows = items.map(({ player, status, guesses, assisted, finished_at: at }) => ({
    cells: [new Date(at).toLocaleDateString("en", { month: "short", day: "numeric" }), player ? playerName(player, me) : "Someone", `${outcomeWords(status, guesses)}${assisted ? ", with a hint" : ""}`],
    isOwn: player?.id === me,
  }));
  return cardScreen(isOwn ? "Your challenge" : wantsResults ? "How this challenge has gone" : "You have had your try at this challenge",
    h("p", "muted", `${pack?.name ?? id}. The link works until ${dayName(Date.parse(expiresAt))}.`),
    played ? figures({ Finished: number(played), Won: number(won) }) : h("p", {}, "Nobody has finished it yet."),
    winsChart(distribution),
    rows.length > 0 && table(["Date", "Player", "Result"], rows),
    isOwn && copyBox("The link to send", fullLinkTo("challenge", code)),
    button("", redraw, "Refresh"),
  );
}
