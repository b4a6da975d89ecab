// How the page looks.

import { field, select, toggle } from "../dom.js";
import { recall, remember } from "../memory.js";
import { redraw } from "../place.js";

export function applyLooks() {
  const { classList, dataset } = document.documentElement;
  classList.toggle("colour-blind", recall("colourBlind"));
  classList.toggle("plain-pegs", !recall("pegNumbers"));
  dataset.theme = recall("theme");
}

export const pegNumbersSwitch = () => toggle("Numbers", recall("pegNumbers"), (pegNumbers) => {
  remember({ pegNumbers });
  applyLooks();
});

/** Some text depends on the palette too. */
export const paletteSwitch = () => toggle("Color-blind palette", recall("colourBlind"), (colourBlind) => {
  remember({ colourBlind });
  redraw();
});

export function themeChoice() {
  const themes = select([["", "As the device"], ["light", "Light"], ["dark", "Dark"]], recall("theme"));
  themes.addEventListener("change", () => {
    remember({ theme: themes.value });
    applyLooks();
  });
  return field("Theme", themes);
}

/** @type {Record<string, string>} */
const COLOUR_BLIND_EMOJI = { "🟩": "🟦", "🟨": "🟧", "🟥": "⬛", "🟢": "🔵" };

/** Share text in the colours that the player saw. Its first line is no hint. @param {string} text */
export const inPalette = (text) =>
  recall("colourBlind") ? text.replace(/\n.*/g, (row) => [...row].map((emoji) => COLOUR_BLIND_EMOJI[emoji] ?? emoji).join("")) : text;
