// Numbers and dates in English. A date is text, as `YYYY-MM-DD`.

export const figure = (number: number): string => number.toLocaleString("en", { maximumFractionDigits: 1 });

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${figure(count)} ${count === 1 ? one : many}`;

export function size(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${figure(bytes / 1000 ** power)} ${["bytes", "kB", "MB", "GB", "TB"][power]}`;
}

export function dateInWords(date: string, parts: Intl.DateTimeFormatOptions = { dateStyle: "medium" }): string {
  return new Date(date).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
}

const DAY_MS = 86_400_000;

export const addDays = (date: string, days: number): string =>
  new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

/** Today's date in this device's time zone. */
export const localToday = (): string =>
  new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** The marks that writers leave out, and the letters with a plainer spelling, as in src/text.rs. */
const ACCENTS = /[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u0652\ufe00-\ufe0f]/gu;
// prettier-ignore
const PLAIN: Record<string, string> = { æ: "ae", œ: "oe", þ: "th", đ: "d", ð: "d", ħ: "h", ı: "i", ł: "l", ø: "o", ß: "ss", ς: "σ" };

/** Without case and accents. */
export const folded = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(ACCENTS, "")
    .replace(/\P{ASCII}/gu, (letter) => PLAIN[letter] ?? letter)
    .normalize();

/** The words of a name, from which the server makes the id of an entry that has none. */
export const plainWords = (name: string): string[] =>
  folded(name)
    .replace(/['’‘ʼʻ`]/g, "")
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** An id made from `name`, with a number added if it would be among `taken`. */
export function freeId(name: string, taken: string[], joiner = "-"): string {
  const stem = [...plainWords(name).join(joiner)].slice(0, 30).join("") || "new";
  const isTaken = (id: string): boolean => taken.some((other) => other.toLowerCase() === id);
  let id = stem;
  for (let number = 2; isTaken(id); number++) id = `${stem}${joiner}${number}`;
  return id;
}
