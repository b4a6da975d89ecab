// Where the player is. The URL's fragment names the screen, so that a reload or a link comes back to it.

let stay = new AbortController();

/** Ends the stay on one screen, and begins the next. */
export function moveOn() {
  stay.abort();
  stay = new AbortController();
  return stay.signal;
}

/** Aborts once the player has left the screen that they are on now. */
export const thisStay = () => stay.signal;

/** @param {string[]} parts Such as `"game", id`. */
export const linkTo = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;

/** For someone else to open. @param {string[]} parts */
export const fullLinkTo = (...parts) => new URL(linkTo(...parts), location.href).href;

/** Unlike `decodeURIComponent`, it takes a link that a chat has cut short. */
export const partsOfPlace = () => location.hash.split("/").slice(1).map((part) => new URLSearchParams(`part=${part}`).get("part") ?? "");

/** Has the screen drawn anew, under whatever dialog is open. */
export const redraw = () => dispatchEvent(new Event("redraw"));
