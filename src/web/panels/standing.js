// What is out of the ordinary about a game: that it is another's, has expired, or counts nowhere.

/** @import { Pack } from "../types.js" */
/** @import { Match } from "../play/match.js" */
import { button, h } from "../dom.js";
import { attempt, noticeLine } from "../notice.js";
import { linkTo } from "../place.js";
import { startGame } from "../play/games.js";
import { dayName } from "../words.js";

const BARS = {
  theirs: ["This is someone else's game", "You can look at it, but not play it."],
  expired: ["This game has expired", "It lay unplayed for too long, and the server has dropped it."],
  disowned: ["This game cannot go on", "The player who began it has been deleted, or is not the one on this device."],
};

/** @param {Pack} pack @param {Match} match */
export function standingPanel(pack, { game, barred }) {
  const { preset, rules, daily, challenge, room, player } = game;
  if (!barred) {
    if (!player && !challenge && !room) return h("p", "muted", "This game has no player, so it counts in no stats and on no leaderboard.");
    return daily && !daily.ranked && h("p", "muted", `This is the daily of ${dayName(daily.date)}. Played out of its day, it counts in no stats and on no leaderboard.`);
  }
  const [notice, isTheirs] = [noticeLine(), barred === "theirs"];
  const label = isTheirs ? "Play your own" : "New game";
  const samePuzzle = isTheirs && (daily ? linkTo("daily", pack.id, preset, daily.date) : challenge && linkTo("challenge", challenge));
  return h("section", "card narrow",
    h("h2", { tabindex: -1 }, BARS[barred][0]),
    h("p", {}, BARS[barred][1]),
    samePuzzle ? h("a", { class: "button primary", href: samePuzzle }, label) : button("primary", () => attempt(notice, () => startGame({ pack: pack.id, preset, rules })), label),
    notice,
  );
}
