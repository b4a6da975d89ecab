// Telling the player what happened, and what they can do about it.

/** @import { Child } from "./dom.js" */
import { button, fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { Refused } from "./refusals.js";

const WAITING = "Waiting for the server…";
/** A shorter wait goes unremarked. */
const PROMPT_MS = 400;

export const noticeLine = () => h("p", { class: "notice", role: "status" });

/** @param {HTMLElement} line @param {Child[]} content */
export function say(line, ...content) {
  line.classList.remove("refusal");
  fill(line, ...content);
}

/** @param {HTMLElement} line @param {Child[]} content */
export function refuse(line, ...content) {
  line.classList.add("refusal");
  fill(line, ...content);
}

/** News that outlasts a screen. It stays until it is closed. */
export const banner = h("div", { class: "banner", role: "alert" });

/** @param {Child[]} content */
export const announce = (...content) =>
  fill(banner, h("p", {}, ...content), button({ class: "icon", "aria-label": "Dismiss" }, () => fill(banner), icon("absent")));

/** @template T @param {HTMLElement} line @param {Promise<T>} work */
export async function whileWaiting(line, work) {
  const timer = setTimeout(() => line.textContent || say(line, WAITING), PROMPT_MS);
  line.classList.add("waiting");
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    line.classList.remove("waiting");
    if (line.textContent === WAITING) say(line);
  }
}

const running = new WeakSet();

/**
 * Runs `action`, and shows on `line` why it was refused, with a button to try again where that may help.
 * @param {HTMLElement} line
 * @param {() => Promise<unknown>} action
 * @param {object} [key] Only one action runs under it at a time, so that a double click acts once.
 */
export async function attempt(line, action, key = line) {
  if (running.has(key)) return;
  running.add(key);
  say(line);
  try {
    await whileWaiting(line, action());
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const ways = [error.mayPass ? { label: "Try again", action } : null, error.alternative];
    refuse(line, error.message, ...ways.map((way) => way && button("", () => attempt(line, way.action, key), way.label)));
  } finally {
    running.delete(key);
  }
}
