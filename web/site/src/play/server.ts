// The server that this page came from.

import { deviceZone, Guessd, nullOn, type Game, type Pack, type Schemas } from "guessd-client";
import { locale } from "../language/catalogue";
import { translated } from "../language/translation";
import { STORAGE_KEY } from "../preferences";
import { site } from "../site";

export const guessd = new Guessd(new URL(".", document.baseURI), { storageKey: STORAGE_KEY });
export const { call } = guessd;
export const timeZone = deviceZone();

/** Only the operator makes players here, and this visitor has no player's code. They can play only final dailies. */
export const lacksCode = (): boolean => site.signup === "operator" && (!guessd.player.token || guessd.player.isUnknown);

/** Null for a visitor who is no player. */
export async function asPlayer<Answer>(read: () => Promise<Answer>): Promise<Answer | null> {
  return (await guessd.player.findId()) ? read().catch(nullOn("unauthorized")) : null;
}

/** In the player's language. With no revision, it is the current one. */
export async function readPack(pack: string, revision?: string): Promise<Pack> {
  return translated(await call("get", "/v1/packs/{pack}", { path: { pack }, query: { revision, language: locale() } }));
}

export const readGame = (id: string): Promise<Game> => call("get", "/v1/games/{id}", { path: { id } });

/** `date` may be `today`. */
export function readDaily(pack: string, preset: string, date: string): Promise<Schemas["Daily"]> {
  return call("get", "/v1/packs/{pack}/dailies/{date}", {
    path: { pack, date },
    query: { preset, time_zone: timeZone },
  });
}

/** The packs that the front page offers, in its order. */
export async function offeredPacks(): Promise<Pack[]> {
  const packs: Pack[] = [];
  let cursor: string | undefined;
  do {
    const page = await call("get", "/v1/packs", { query: { cursor, language: locale() } });
    packs.push(...page.items.map(translated));
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  if (site.packs) return site.packs.flatMap((id) => packs.find((pack) => pack.id === id) ?? []);
  // The games that need no knowledge come first.
  return packs.sort((a, b) => Number(a.kind === "catalog") - Number(b.kind === "catalog"));
}
