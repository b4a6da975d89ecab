// The site that this page belongs to. The server writes it into the HTML, so it is known before any request.

import type { Schemas } from "guessd-client";

/** Vite's own server, for development, writes none. */
export const site: Partial<Schemas["Site"]> = JSON.parse(document.getElementById("site")?.textContent ?? "{}");

export const siteName = site.name ?? "guessd";
