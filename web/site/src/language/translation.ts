// A pack's own words in the page's language, and its entries' names in the first of the player's that it has.

import type { Entry, Game, Pack, Schemas } from "guessd-client";
import { baseOf, bestLanguage, locale } from "./catalogue";

function translationOf({ translations }: Pack): Schemas["Translation"] | undefined {
  return translations[locale()] ?? translations[baseOf(locale())];
}

/** `words[key]`, where a maker's key may be such as "constructor". */
function lookUp<Word>(words: Record<string, Word> | undefined, key: string): Word | undefined {
  return words && Object.hasOwn(words, key) ? words[key] : undefined;
}

/** The same pack, with each name and label that has a translation replaced by it. */
export function translated(pack: Pack): Pack {
  const words = translationOf(pack);
  if (!words) return pack;
  return {
    ...pack,
    name: words.name ?? pack.name,
    description: words.description ?? pack.description,
    presets: pack.presets.map((preset) => {
      const { name, description } = lookUp(words.presets, preset.id) ?? {};
      return { ...preset, name: name ?? preset.name, description: description ?? preset.description };
    }),
    symbols: pack.symbols?.map((it) => ({ ...it, label: lookUp(words.symbols, it.id) ?? it.label })) ?? null,
    clues: pack.clues.map((it) => ({ ...it, label: lookUp(words.clues, it.key) ?? it.label })),
    attributes:
      pack.attributes?.map((it) => ({
        ...it,
        label: lookUp(words.attributes, it.key) ?? it.label,
        unit: lookUp(words.units, it.key) ?? it.unit,
      })) ?? null,
  };
}

/** One value of the attribute `key`. */
export function translatedValue(pack: Pack, key: string, value: string): string {
  return lookUp(lookUp(translationOf(pack)?.values, key), value) ?? value;
}

/** A clue is one of the pack's clues or one of its attributes, whose list of values comes as one text. */
export function translatedClue(pack: Pack, clue: Game["clues"][number]): Game["clues"][number] {
  const { label } = [...pack.clues, ...(pack.attributes ?? [])].find(({ key }) => key === clue.key) ?? clue;
  const values = clue.text?.split(", ").map((value) => translatedValue(pack, clue.key, value));
  return { ...clue, label, text: values?.join(", ") ?? null };
}

export function nameOf(pack: Pack, { name, names }: Entry): string {
  return names[bestLanguage([...Object.keys(names), pack.language]) ?? ""] ?? name;
}
