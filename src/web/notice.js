// Telling the player what happened.

import { Refused } from "./api.js";
import { h } from "./dom.js";

export const noticeLine = () => h("p", { class: "notice", role: "status" });

/** @param {HTMLElement} line @param {string} text */
export function say(line, text, isRefusal = false) {
  line.classList.toggle("refusal", isRefusal);
  line.textContent = text;
}

/**
 * Runs `action`, and shows on `line` why it was refused. It does nothing while another is running
 * there, so a double click acts once.
 * @param {HTMLElement} line
 * @param {() => Promise<unknown>} action
 */
export async function attempt(line, action) {
  if (line.classList.contains("waiting")) return;
  say(line, "");
  line.classList.add("waiting");
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    say(line, error.message, true);
  } finally {
    line.classList.remove("waiting");
  }
}
