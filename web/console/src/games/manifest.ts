// What a pack's pack.toml says. docs/reference/packs.md has each key; those that no form shows are kept as they are.

import type { Schemas } from "guessd-client";
import type { Draft } from "../drafts/draft";
import type { Finding } from "../drafts/findings";
import { changeToml } from "../drafts/toml";

export const MANIFEST = "pack.toml";

export interface Attribute {
  key: string;
  label?: string;
  type: Schemas["AttributeType"];
  unit?: string;
  near?: number;
  scale?: string[];
}

export const ATTRIBUTE_TYPES: [Attribute["type"], string][] = [
  ["text", "Text"],
  ["list", "List"],
  ["number", "Number"],
  ["date", "Date"],
  ["scale", "Scale"],
];

export interface Clue {
  key: string;
  label?: string;
  type: Schemas["ClueType"];
  several?: boolean;
}

export interface Preset {
  id: string;
  name?: string;
  description?: string;
  icon?: string;
  daily_only?: boolean;
  schedule?: string;
  rules?: Schemas["RuleChanges"];
}

export interface Manifest {
  kind?: string;
  name?: string;
  description?: string;
  credit?: string;
  language?: string;
  first_daily?: string;
  default_preset?: string;
  media?: boolean;
  presets?: Preset[];
  attributes?: Attribute[];
  clues?: Clue[];
  translations?: Record<string, Record<string, Record<string, unknown>>>;
}

/** What each tab of a game's editor works on. */
export interface Game {
  draft: Draft;
  manifest: Manifest;
  findings: Finding[];
}

export const labelOf = ({ key, label }: Attribute | Clue): string => label ?? key;

/** A pack that lists no presets has the one called `classic`. */
export const presetsOf = (manifest: Manifest): Preset[] => manifest.presets ?? [{ id: "classic", name: "Classic" }];

export function editManifest(draft: Draft, change: (manifest: Manifest) => Manifest): Promise<boolean> {
  return draft.edit(MANIFEST, (text) => changeToml(text, change));
}

/** Deletes the translations of `key` in `sections`, in place. A translation of something removed would be a fault. */
export function withoutTranslations(manifest: Manifest, sections: string[], key: string): Manifest {
  for (const translation of Object.values(manifest.translations ?? {})) {
    for (const section of sections) Reflect.deleteProperty(translation[section] ?? {}, key);
  }
  return manifest;
}

/** The position of the preset that a line of pack.toml is part of, or -1. */
export function presetAtLine(text: string, line: number): number {
  const headers = text.split("\n", line).filter((it) => /^\s*\[/.test(it));
  return headers.at(-1)?.includes("[presets") ? headers.filter((it) => it.includes("[[presets]]")).length - 1 : -1;
}
