// The server that the console came from, as its operator.

import { signal } from "@preact/signals";
import { Guessd, isRefusal, Memory, type Call } from "guessd-client";

/** Servers under two prefixes of one host must not share anything. */
export const STORAGE_KEY = `guessd-console:${location.pathname}`;
export const ROOT = new URL(".", location.href);
/** A long timeout, for requests whose work grows with the size of a pack or of the store. */
export const PATIENT = { timeout: 600_000 };

const memory = new Memory(STORAGE_KEY, { token: "" });

/** The session's token, or empty when signed out. It is not a cookie, so no other site's request carries it. */
export const token = signal(memory.read().token);

export function keepToken(value: string): void {
  memory.write({ token: value });
  token.value = value;
}

addEventListener("storage", () => (token.value = memory.read().token));

const guessd = new Guessd(ROOT, { storageKey: STORAGE_KEY, token: () => token.peek() });

/** Calls a route as the operator. If the server refuses the session, the console signs out. */
export const call = (async (...request: Parameters<Call>) => {
  const sent = token.peek();
  try {
    return await guessd.call(...request);
  } catch (error) {
    if (isRefusal(error, "unauthorized") && sent === token.peek()) keepToken("");
    throw error;
  }
}) as Call;

/** `credential` is a link's code or the operator key. Neither is stored. */
export async function signIn(credential: string): Promise<void> {
  keepToken((await guessd.call("post", "/v1/console/sessions", { token: credential })).token);
}

export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
}

export async function allPages<Item>(read: (cursor?: string) => Promise<Page<Item>>): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await read(cursor);
    items.push(...page.items);
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return items;
}

/** The browser gets the file only once all of it has come, so a broken download is never taken for a whole one. */
export async function saveFile(response: Response, name: string): Promise<void> {
  const blob = await response.blob().catch(() => Promise.reject(new Error("The download broke off. Try again.")));
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
