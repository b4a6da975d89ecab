// What the operator has said about the file that is being imported, and where dropped files go.

import type { Schemas } from "guessd-client";
import { endsIn, MEDIA, type Dropped } from "../drafts/upload";

export type Choices = Schemas["ImportChoices"];

export const SOURCES = "source/";
/** The folder in which the server keeps the choices and the entries of the last import, for the next. */
export const LAST_IMPORT = "source/last-import/";

const TABLES = ".csv,.tsv,.xlsx,.xls,.xlsm,.ods,.json,.jsonl,.geojson,.js,.ts,.txt,.dic";
const NOTES = /(^|\/)(readme|licen[cs]e|credits|notes?)\b[^/]*$/i;

export const choicesKey = (draft: string): string => `${draft}/choices`;

interface Sorted {
  /** The files to upload, with the paths that they get in the draft. */
  taken: Dropped[];
  leftOut: string[];
  /** The path of the likeliest table or list. */
  source?: string;
}

/** Tables go under `source/`, and pictures and sounds keep their paths. A pack's own folder is taken as it is. */
export function sortDropped(dropped: Dropped[]): Sorted {
  const root = dropped.map(({ path }) => path.match(/^((?:.*\/)?)pack\.toml$/)?.[1]).find((it) => it !== undefined);
  const has = (name: string): boolean => dropped.some(({ path }) => path === root + name);
  const tables = dropped.filter(({ path }) => endsIn(path, TABLES) && !NOTES.test(path));
  if (root !== undefined && (has("entries.csv") || has("answers.txt") || !tables.length)) {
    const inside = dropped.filter(({ path }) => path.startsWith(root));
    return { taken: inside.map(({ path, file }) => ({ path: path.slice(root.length), file })), leftOut: [] };
  }
  const media = dropped.filter(({ path }) => endsIn(path, MEDIA));
  const rank = ({ path }: Dropped): number => TABLES.split(",").findIndex((ending) => endsIn(path, ending));
  const sources = tables
    .toSorted((a, b) => rank(a) - rank(b))
    .map(({ file }) => ({ path: SOURCES + file.name.normalize(), file }));
  const taken = new Set([...media, ...tables]);
  const reason = (path: string): string =>
    endsIn(path, ".zip") ? "Unzip it first." : "It is no table, and no picture or sound of a kind that guessd reads.";
  return {
    taken: [...sources, ...media],
    leftOut: dropped.filter((it) => !taken.has(it)).map(({ path }) => `${path}: ${reason(path)}`),
    source: sources[0]?.path,
  };
}
