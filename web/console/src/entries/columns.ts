// What each column of entries.csv is, by pack.toml. Adding or removing one changes both files.

import type { Draft } from "../drafts/draft";
import {
  editManifest,
  labelOf,
  presetsOf,
  withoutTranslations,
  type Attribute,
  type Clue,
  type Manifest,
} from "../games/manifest";
import { freeId } from "../ui/words";
import { changeSheet, ENTRIES } from "./sheet";

export interface Column {
  heading: string;
  label: string;
  type: Attribute["type"] | "quote" | "image" | "audio";
  hasSeveral?: boolean;
  steps?: string[];
}

export type ColumnKind = Exclude<Column["type"], "scale"> | "icon" | "title" | "location";

export const LOCATION = ["location.latitude", "location.longitude"];
const OWN = ["name", "id", "aliases", "title"];

const LABELS: Record<string, string> = {
  name: "Name",
  aliases: "Other names",
  title: "Line under the name",
  "images.icon": "Picture beside the name",
  "location.latitude": "Latitude",
  "location.longitude": "Longitude",
};

const headingOfAttribute = (key: string): string => (OWN.includes(key) ? `attributes.${key}` : key).toLowerCase();
const headingOfClue = (key: string): string => `clues.${key}`.toLowerCase();

export function columnAt(heading: string, { attributes = [], clues = [] }: Manifest): Column {
  const attribute = attributes.find(({ key }) => headingOfAttribute(key) === heading);
  const clue = clues.find(({ key }) => headingOfClue(key) === heading.replace(/\.start$/, ""));
  if (attribute) {
    const label = attribute.unit ? `${labelOf(attribute)} (${attribute.unit})` : labelOf(attribute);
    return { heading, label, type: attribute.type, steps: attribute.scale };
  }
  if (clue && heading.endsWith(".start"))
    return { heading, label: `${labelOf(clue)}: starts at, in seconds`, type: "text" };
  if (clue)
    return {
      heading,
      label: labelOf(clue),
      type: clue.type === "text" ? "quote" : clue.type,
      hasSeveral: clue.several,
    };
  const label = LABELS[heading] ?? heading.replace(/^names\./, "Name in ").replace(/^images\./, "Picture: ");
  return { heading, label, type: heading.startsWith("images.") ? "image" : heading === "aliases" ? "list" : "text" };
}

export async function addColumn(draft: Draft, kind: ColumnKind, label: string): Promise<void> {
  let added: string[] = [];
  await editManifest(draft, (manifest) => {
    const { attributes = [], clues = [] } = manifest;
    const key = freeId(label, [...OWN, ...[...attributes, ...clues].map((it) => it.key)], "_");
    switch (kind) {
      case "icon":
      case "title":
      case "location":
        added = { icon: ["images.icon"], title: ["title"], location: LOCATION }[kind];
        return { ...manifest, media: manifest.media || kind === "icon" };
      case "quote":
      case "image":
      case "audio": {
        added = [headingOfClue(key)];
        const clue: Clue = { key, label, type: kind === "quote" ? "text" : kind };
        return { ...manifest, media: manifest.media || kind !== "quote", clues: [...clues, clue] };
      }
      default:
        added = [key];
        return { ...manifest, attributes: [...attributes, { key, label, type: kind }] };
    }
  });
  await draft.edit(ENTRIES, (text) =>
    changeSheet(text, ({ headings }) => ({ headings: [...new Set([...headings, ...added])] })),
  );
}

/** `key` is an attribute's or a clue's. */
export async function removeColumn(draft: Draft, key: string): Promise<void> {
  await editManifest(draft, (manifest) => {
    const others = <Keyed extends { key: string }>(all?: Keyed[] | null): Keyed[] | undefined =>
      all?.filter((it) => it.key !== key);
    const presets = presetsOf(manifest).map(({ rules = {}, ...preset }) => {
      Reflect.deleteProperty(rules.pool ?? {}, key);
      const attributes = rules.attributes?.filter((hinted) => hinted !== key);
      return { ...preset, rules: { ...rules, attributes, clues: others(rules.clues) } };
    });
    const rest = { ...manifest, presets, attributes: others(manifest.attributes), clues: others(manifest.clues) };
    return withoutTranslations(rest, ["attributes", "units", "values", "clues"], key);
  });
  const gone = [headingOfAttribute(key), headingOfClue(key), `${headingOfClue(key)}.start`];
  await draft.edit(ENTRIES, (text) =>
    changeSheet(text, ({ headings }) => ({ headings: headings.filter((it) => !gone.includes(it)) })),
  );
}
