// What a game tells about its answer: a quote, a picture or a sound, each once it is open.

/** @import { Game, Schemas } from "../types.js" */
import { button, fill, h } from "../dom.js";
import { counted } from "../words.js";

/** @param {Game} game */
export function cluesPanel(game) {
  const boxes = game.clues.map(({ type }) => h("figure", `clue of-${type}`));
  const element = h("div", { class: "clues", "aria-live": "polite" }, ...boxes);

  /** An open clue is drawn once, so that a sound plays on through a guess. @param {Game} now */
  function show({ clues, turns, rules }) {
    clues.forEach((clue, at) => {
      const box = boxes[at];
      if (!box || box.classList.contains("open")) return;
      const wait = clue.after >= rules.max_guesses ? "Opens at the end" : `Opens in ${counted(clue.after - turns.length, "guess", "guesses")}`;
      box.classList.toggle("open", clue.open);
      box.ariaLive = clue.open ? "polite" : "off";
      fill(box, h("figcaption", {}, clue.label), clue.open ? content(clue) : h("p", "muted", wait));
    });
  }

  return { element, show };
}

/** Its alternative text is the clue's label, which is the same whatever the answer. @param {Schemas["GameClue"]} clue @returns {HTMLElement} */
function content(clue) {
  const { type, label, text, url } = clue;
  if (!url) return h("blockquote", { dir: "auto" }, text);
  const file = type === "audio" ? h("audio", { src: url, controls: true, "aria-label": label }) : h("img", { src: url, alt: `${label} of the answer` });
  file.addEventListener("error", () => {
    /** @type {HTMLElement} */
    const failure = h("p", "notice refusal", "This clue did not load.", button("", () => failure.replaceWith(content(clue)), "Try again"));
    file.replaceWith(failure);
  });
  return file;
}
