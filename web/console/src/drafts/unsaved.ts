// What has been typed and not saved. The browser keeps it, so it outlives a reload and a session.

import { signal } from "@preact/signals";
import { Memory } from "guessd-client";
import { STORAGE_KEY } from "../api";

const memory = new Memory<Record<string, unknown>>(`${STORAGE_KEY}:unsaved`, {});

/** This tab's own copy, so that another tab's typing never shows up in a form here. */
const kept = signal(memory.read());

export const recall = <Value>(key: string): Value | undefined => kept.value[key] as Value | undefined;

/** Stores `value` under `key`. With no value, it forgets the key. */
export function keep(key: string, value?: unknown): void {
  memory.write({ [key]: value });
  kept.value = { ...kept.peek(), [key]: value };
}

export function forgetAllOf(draft: string): void {
  for (const key of Object.keys(kept.peek())) if (key.startsWith(`${draft}/`)) keep(key);
}
