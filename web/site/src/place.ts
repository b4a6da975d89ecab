// Where the player is. The URL's fragment names the screen, so that a reload or a link comes back to it.

import { site } from "./site";

let stay = new AbortController();

/** Ends the stay on one screen, and begins the next. */
export function moveOn(): AbortSignal {
  stay.abort();
  stay = new AbortController();
  return stay.signal;
}

/** Aborts once the player has left the screen that they are on now. */
export const thisStay = (): AbortSignal => stay.signal;

/** The parts are such as `"game", id`. */
export const linkTo = (...parts: string[]): string => `#/${parts.map(encodeURIComponent).join("/")}`;

/** For someone else to open: at the site's own address, or else at this page's. */
export function fullLinkTo(...parts: string[]): string {
  return new URL(linkTo(...parts), site.url ? `${site.url}/` : new URL(".", location.href)).href;
}

/** The fragment's parts, decoded. `decodeURIComponent` would throw on a link that a chat has cut short. */
export function partsOfPlace(): string[] {
  const parts = location.hash.split("/").slice(1);
  return parts.map((part) => new URLSearchParams(`part=${part}`).get("part") ?? "");
}

/** Has the screen drawn anew, under whatever dialog is open. */
export const redraw = (): void => void dispatchEvent(new Event("redraw"));

export const onRedraw = (listener: () => void): void => addEventListener("redraw", listener);

/** The page is in another page's frame. A browser may then deny storage, so leaving the page can lose the player. */
export const isFramed = window !== parent;
