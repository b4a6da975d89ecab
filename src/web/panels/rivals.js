// The colours that the others have earned in a round, and none of their guesses.

/** @import { Room, Schemas } from "../types.js" */
import { fill, h } from "../dom.js";
import { recall } from "../memory.js";
import { outcomeWords } from "../words.js";
import { memberName } from "./lobby.js";

const ROWS_SHOWN = 6;

/** @param {Room} room @param {Schemas["RoundResult"]} result */
function rival(room, { player, status, marks }) {
  const [name, last] = [room.play === "race" ? memberName(room, player) : "The room", marks.at(-1) ?? []];
  const count = (/** @type {Schemas["Slot"]} */ slot) => last.filter((mark) => mark === slot).length;
  const latest = status === "playing" && last.length > 0 ? `, the last with ${count("correct")} right and ${count("present")} near` : "";
  // A game that hints only by distance has a row with no colours.
  const rows = marks.slice(-ROWS_SHOWN).map((row) => h("span", {}, ...(row.length ? row : ["blank"]).map((slot) => h("i", slot))));
  return h("div", { class: `rival ${status}`, role: "img", "aria-label": `${name}: ${outcomeWords(status, marks.length)}${latest}` },
    h("span", "marks", ...rows),
    h("span", {}, h("bdi", {}, name), h("small", {}, outcomeWords(status, marks.length))),
  );
}

export function rivalsPanel() {
  const [strip, spoken] = [h("div", { class: "rivals", role: "group", "aria-label": "The others", tabindex: 0 }), h("p", { class: "unseen", "aria-live": "polite" })];
  /** @type {Set<string>} */
  const told = new Set();

  /** A screen reader hears only of a game's end, so that it can read the player's own. @param {Room} room */
  function show(room) {
    const [results, me] = [room.round?.over === false ? room.round.results : [], recall("player")];
    const watched = results.some(({ player }) => player === me) ? [] : results.slice(0, 1);
    const others = room.play === "race" ? results.filter(({ player }) => player !== me) : watched;
    fill(strip, ...others.map((result) => rival(room, result)));
    strip.hidden = others.length === 0;
    for (const { player, status, marks } of others.filter(({ status }) => status !== "playing")) {
      const news = `${memberName(room, player)}: ${outcomeWords(status, marks.length)}`;
      if (told.size < told.add(`${room.round?.number} ${player}`).size) spoken.textContent = news;
    }
  }

  return { element: h("div", {}, strip, spoken), show };
}
