// What this browser keeps between visits. Every tab reads it afresh, so that none writes back an old copy.

/** @import { NotedGame, Rules } from "./types.js" */

const BLANK = {
  token: "",
  player: "",
  /** `light`, `dark`, or empty for the system's. */
  theme: "",
  colourBlind: false,
  pegNumbers: true,
  /** By pack. */
  presets: /** @type {Record<string, string>} */ ({}),
  /** By pack and preset, as `pack/preset`. */
  customRules: /** @type {Record<string, Rules>} */ ({}),
  /** Newest first. */
  games: /** @type {NotedGame[]} */ ([]),
  /** Those that this browser has made, newest first. `game` is the one that each was made from. */
  challenges: /** @type {{ code: string, pack: string, game: string, madeAt: number, expiresAt: number }[]} */ ([]),
};

// Servers under two prefixes of one host must not share a player.
const KEY = `guessd:${location.pathname}`;

/** Stands in for this visit, once the browser has refused to store. @type {typeof BLANK | null} */
let unstored = null;

/** @param {string | null} json @returns {typeof BLANK} */
function parsed(json) {
  try {
    return { ...BLANK, ...JSON.parse(json ?? "{}") };
  } catch {
    return BLANK;
  }
}

function everything() {
  try {
    return unstored ?? parsed(localStorage.getItem(KEY));
  } catch {
    return BLANK;
  }
}

/** @template {keyof typeof BLANK} Name @param {Name} name @returns {(typeof BLANK)[Name]} */
export const recall = (name) => everything()[name];

/** @param {Partial<typeof BLANK>} changes */
export function remember(changes) {
  const changed = { ...everything(), ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify(changed));
  } catch {
    unstored = changed;
  }
}

export function forgetEverything() {
  unstored = null;
  try {
    localStorage.removeItem(KEY);
  } catch {
    // Nothing can have been stored.
  }
}

/** @param {(change: { isErased: boolean, hasNewPlayer: boolean }) => void} listener @param {AbortSignal} [signal] */
export function onChangeInAnotherTab(listener, signal) {
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    if (key !== KEY && key !== null) return;
    listener({ isErased: newValue === null, hasNewPlayer: parsed(oldValue).token !== parsed(newValue).token });
  }, { signal });
}
