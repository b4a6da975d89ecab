// The URL's fragment names the screen, so that a reload comes back to it.

import { signal } from "@preact/signals";

function parts(): string[] {
  return location.hash
    .split("/")
    .slice(1)
    .map((part) => new URLSearchParams(`part=${part}`).get("part") ?? "");
}

/** Such as `["games", "beasts", "modes"]`. */
export const place = signal(parts());

export const linkTo = (...to: string[]): string => `#/${to.map(encodeURIComponent).join("/")}`;

export const goTo = (...to: string[]): void => location.assign(linkTo(...to));

addEventListener("hashchange", () => {
  place.value = parts();
  scrollTo(0, 0);
});
