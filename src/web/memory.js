// What this browser keeps between visits.

const BLANK = {
  token: "",
  colourBlind: false,
  pegNumbers: true,
  /** The latest games, newest first, each with the commitment that it began with. */
  games: /** @type {{ id: string, commitment: string, challenge: string | null, isOver: boolean }[]} */ ([]),
};

// Servers under two prefixes of one host must not share a player.
const KEY = `guessd:${location.pathname}`;

/** Stands in where the browser forbids storage. */
let held = BLANK;

/** @template {keyof typeof BLANK} Name @param {Name} name @returns {(typeof BLANK)[Name]} */
export function recall(name) {
  try {
    held = { ...held, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    // `held` serves for this visit.
  }
  return held[name];
}

/** @template {keyof typeof BLANK} Name @param {Name} name @param {(typeof BLANK)[Name]} value */
export function remember(name, value) {
  recall(name);
  held = { ...held, [name]: value };
  try {
    localStorage.setItem(KEY, JSON.stringify(held));
  } catch {
    // `held` serves for this visit.
  }
}
