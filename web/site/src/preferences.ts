// What the page keeps between visits. The client keeps the player and their games in the same stored object.

import { effect, signal } from "@preact/signals";
import { Memory, type Rules } from "guessd-client";
import { site } from "./site";

/** Servers under two prefixes of one host must not share a player. */
export const STORAGE_KEY = `guessd:${location.pathname}`;

export interface Preferences {
  /** Empty for the browser's. */
  language: string;
  /** `light`, `dark`, or empty for the site's. */
  theme: string;
  colourBlind: boolean;
  pegNumbers: boolean;
  /** The preset that was last chosen for practice, by pack. */
  presets: Record<string, string>;
  /** By pack and preset, as `pack/preset`. */
  customRules: Record<string, Rules>;
  /** The challenges that this browser has made, newest first. `game` is the one that each was made from. */
  challenges: { code: string; pack: string; game: string; madeAt: number; expiresAt: number }[];
  /** The codes of the rooms that the player has been a member of here, and has not left. Newest first. */
  rooms: string[];
}

const memory = new Memory<Preferences>(STORAGE_KEY, {
  language: "",
  theme: "",
  colourBlind: false,
  pegNumbers: true,
  presets: {},
  customRules: {},
  challenges: [],
  rooms: [],
});
const preferences = signal(memory.read());

/** A component that recalls anything is drawn again when any of it changes. */
export const recall = <Name extends keyof Preferences>(name: Name): Preferences[Name] => preferences.value[name];

export function remember(changes: Partial<Preferences>): void {
  memory.write(changes);
  preferences.value = memory.read();
}

export function forgetPreferences(): void {
  memory.clear();
  preferences.value = memory.read();
}

interface Change {
  isErased: boolean;
  hasNewPlayer: boolean;
  hasNewLanguage: boolean;
}

export function onChangeInAnotherTab(listener: (change: Change) => void, signal?: AbortSignal): void {
  function compare({ key, oldValue, newValue }: StorageEvent): void {
    if (key !== STORAGE_KEY && key !== null) return;
    const differs = (name: string): boolean => storedField(oldValue, name) !== storedField(newValue, name);
    listener({ isErased: newValue === null, hasNewPlayer: differs("token"), hasNewLanguage: differs("language") });
  }
  addEventListener("storage", compare, { signal });
}

function storedField(json: string | null, name: string): unknown {
  try {
    return JSON.parse(json ?? "{}")[name] ?? "";
  } catch {
    return "";
  }
}

onChangeInAnotherTab(() => (preferences.value = memory.read()));

effect(() => {
  const { classList, dataset } = document.documentElement;
  classList.toggle("colour-blind", recall("colourBlind"));
  classList.toggle("plain-pegs", !recall("pegNumbers"));
  dataset.theme = recall("theme") || site.theme;
});
