// Numbers, dates and lists, as the player's language writes them.

import { locale, t } from "./catalogue";

export const number = (value: number): string => value.toLocaleString(locale());

/** A value that may be a year, which has no separator. */
export function quantity(value: number): string {
  return value.toLocaleString(locale(), { useGrouping: Math.abs(value) >= 10_000, maximumFractionDigits: 20 });
}

export const percent = (share: number): string => share.toLocaleString(locale(), { style: "percent" });

/** `a, b, c`. */
export const series = (items: string[]): string => new Intl.ListFormat(locale(), { style: "narrow" }).format(items);

/** `a, b and c`. */
export const allOf = (items: string[]): string => new Intl.ListFormat(locale()).format(items);

/** `a, b or c`. */
export const oneOf = (items: string[]): string => new Intl.ListFormat(locale(), { type: "disjunction" }).format(items);

/** Facts on one line, without those that do not apply. */
export function facts(...parts: (string | false | null | undefined)[]): string {
  // Each keeps its own direction, or a Latin name would trade places with its neighbours in an Arabic line.
  const isolated = (part: unknown): string => (document.dir === "rtl" ? `\u2068${part}\u2069` : String(part));
  return parts.filter(Boolean).map(isolated).join(" · ");
}

export const sentences = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join(" ");

export function duration(seconds: number): string {
  if (seconds < 59.95) return t("time.seconds", { seconds: Math.round(10 * seconds) / 10 });
  const whole = Math.round(seconds);
  const parts = { hours: Math.floor(whole / 3600), minutes: Math.floor(whole / 60) % 60, seconds: whole % 60 };
  return t(parts.hours ? "time.hoursAndMinutes" : "time.minutesAndSeconds", parts);
}

export function twoDigits(value: number): string {
  return Math.floor(value).toLocaleString(locale(), { minimumIntegerDigits: 2 });
}

/** `when` is a date such as `2026-12-25`, or a moment. */
export function dayName(when: string | number, options: Intl.DateTimeFormatOptions = { dateStyle: "long" }): string {
  const timeZone = typeof when === "string" ? "UTC" : undefined;
  return new Date(when).toLocaleDateString(locale(), { ...options, timeZone });
}

export const languageName = (tag: string, inLanguage = locale()): string =>
  new Intl.DisplayNames(inLanguage, { type: "language" }).of(tag) ?? tag;

const SEGMENTER = new Intl.Segmenter();

export const graphemes = (text: string): string[] => Array.from(SEGMENTER.segment(text), ({ segment }) => segment);
