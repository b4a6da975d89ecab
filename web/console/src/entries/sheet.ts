// A pack's entries.csv. docs/reference/packs.md says how its cells are written.

import Papa from "papaparse";
import { freeId, plainWords } from "../ui/words";

export const ENTRIES = "entries.csv";

/** One row's cells, by their headings in lower case. */
export type Cells = Record<string, string>;

export interface Entry {
  /** Its id, or else its name. */
  key: string;
  name: string;
  /** As a spreadsheet numbers it. */
  row: number;
  cells: Cells;
}

export interface Sheet {
  headings: string[];
  entries: Entry[];
  delimiter: string;
}

/** A spreadsheet would run such a text as a formula, so the file has an apostrophe before it. */
const RUNS = /^'*[=+\-@＝＋－＠]/;
const unguarded = (cell: string): string => (RUNS.test(cell) ? cell.replace(/^'/, "") : cell);
const guarded = (text: string): string => (RUNS.test(text) && !/^-[\d.,]+$/.test(text) ? `'${text}` : text);

export const readList = (cell: string): string[] =>
  (cell.match(/(?:\\.|[^|])+/gs) ?? []).map((item) => item.replace(/\\([|\\])/g, "$1").trim()).filter(Boolean);

export const writeList = (items: string[]): string => items.map((item) => item.replace(/[|\\]/g, "\\$&")).join("|");

let latest: [text: string, sheet: Sheet] | undefined;

/** The last result is cached, since a screen calls this each time that it is drawn. */
export function readSheet(text: string): Sheet {
  if (latest?.[0] === text) return latest[1];
  const delimiter = text.match(/[,;\t]/)?.[0] ?? ",";
  const rows = Papa.parse<string[]>(text, { delimiter }).data.map((cells, at) => ({ cells, row: at + 1 }));
  const [header, ...body] = rows.filter(({ cells }) => cells.some((cell) => cell.trim()));
  const headings = header?.cells.map((heading) => heading.trim().toLowerCase()) ?? [];
  const keys = new Set([""]);
  const entries = body.map(({ cells: listed, row }) => {
    const cells = Object.fromEntries(headings.map((heading, at) => [heading, unguarded(listed[at]?.trim() ?? "")]));
    const own = cells.id || cells.name || "";
    const key = keys.has(own) ? `row ${row}` : own;
    keys.add(key);
    return { key, name: cells.name ?? "", row, cells };
  });
  latest = [text, { headings, entries, delimiter }];
  return latest[1];
}

/** Gives the CSV with the headings or the rows that `change` gives. Whichever it leaves out stays as it is. */
export function changeSheet(text: string, change: (sheet: Sheet) => { headings?: string[]; rows?: Cells[] }): string {
  const sheet = readSheet(text);
  const { headings = sheet.headings, rows = sheet.entries.map(({ cells }) => cells) } = change(sheet);
  const table = [headings, ...rows.map((cells) => headings.map((heading) => guarded(cells[heading]?.trim() ?? "")))];
  // Without a BOM, Excel reads UTF-8 as a Windows code page.
  return `\ufeff${Papa.unparse(table, { delimiter: sheet.delimiter, newline: "\n" })}\n`;
}

export const entryAtRow = (text: string, row: number): Entry | undefined =>
  readSheet(text).entries.find((entry) => entry.row === row);

/** Its id, or else the one that the server makes from its name. */
const slugOf = ({ cells, name }: Entry): string => cells.id?.toLowerCase() || plainWords(name).join("-") || "entry";

/**
 * The ids that the server gives `entry` and those that share its slug. As in src/pack/kinds/catalog/ids.rs, they are
 * numbered in their order, skipping each id that another entry has.
 */
function impliedIds(entry: Entry, entries: Entry[]): Map<Entry, string> {
  const slug = slugOf(entry);
  const taken = new Set(entries.map(slugOf));
  const alike = entries.filter((other) => slugOf(other) === slug);
  let number = 0;
  const numbered = (): string => {
    do number++;
    while (taken.has(`${slug}-${number}`));
    return `${slug}-${number}`;
  };
  return new Map(alike.filter(({ cells }) => !cells.id).map((it) => [it, alike.length > 1 ? numbered() : slug]));
}

/** Replaces the entry `key`, or adds one. A renamed entry gets its id written out, and so stays the same entry. */
export function withEntry(text: string, key: string, cells: Cells): string {
  return changeSheet(text, ({ headings, entries }) => {
    const old = entries.find((entry) => entry.key === key);
    const ids = old && old.name !== cells.name ? impliedIds(old, entries) : undefined;
    const rows = entries.map((entry) => {
      const own = entry === old ? cells : entry.cells;
      return { ...own, id: own.id || (ids?.get(entry) ?? "") };
    });
    if (!old) rows.push({ ...cells, id: cells.id || freeId(cells.name ?? "", entries.map(slugOf)) });
    return { headings: [...new Set([...headings, "id"])], rows };
  });
}

export const withoutEntry = (text: string, key: string): string =>
  changeSheet(text, ({ entries }) => ({
    rows: entries.filter((entry) => entry.key !== key).map(({ cells }) => cells),
  }));
