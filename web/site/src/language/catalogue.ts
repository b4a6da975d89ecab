// The page's sentences, in the player's language. Each is an ICU message in web/locales, or in the site's own locales.

import { signal } from "@preact/signals";
import { IntlMessageFormat } from "intl-messageformat";
import { h, type ComponentChildren } from "preact";
import type english from "../../../locales/en.json";
import { recall } from "../preferences";
import { site } from "../site";
import type { Messages } from "./compile";
import { readReworded } from "./reworded";

export type MessageId = keyof typeof english;

const FILES = import.meta.glob<Messages>("../../../locales/*.json", { import: "default" });
const BUILT_IN = new Map(Object.entries(FILES).map(([path, load]) => [path.replace(/.*\/|\.json$/g, ""), load]));
const REWORDED = new Map(Object.entries(site.locales ?? {}));
export const LANGUAGES = [...new Set([...BUILT_IN.keys(), ...REWORDED.keys()])];
const RIGHT_TO_LEFT = ["ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"];

interface Catalogue {
  /** For dates and numbers: the language, with the browser's region if it has one. */
  locale: string;
  /** The site's own messages come first, and a built-in catalogue last. */
  layers: Messages[];
}

const catalogue = signal<Catalogue>({ locale: "en", layers: [] });

/** A formatter is slow to make, so each message keeps its own. They go when the catalogue does. */
let formats = new Map<object, IntlMessageFormat>();

export const locale = (): string => catalogue.value.locale;

export const baseOf = (tag: string): string => tag.split("-")[0] ?? tag;

/** Whether the page is in one of its own translations, and not in English or a language that the site has added. */
export const isTranslated = (): boolean => baseOf(locale()) !== "en" && BUILT_IN.has(baseOf(locale()));

/** The best of `tags` for the player: by the one chosen in Settings, then by the browser's, and last by the site's. */
export function bestLanguage(tags: string[], chosen = recall("language")): string | undefined {
  const sameBase = (wanted: string): string | undefined => tags.find((tag) => baseOf(tag) === baseOf(wanted));
  const wanted = [chosen, ...navigator.languages, site.language ?? ""].filter(Boolean);
  return wanted.map((tag) => (tags.includes(tag) ? tag : sameBase(tag))).find(Boolean);
}

/** A failure leaves the language as it was. */
export async function loadLanguage(chosen = recall("language")): Promise<void> {
  const language = bestLanguage(LANGUAGES, chosen) ?? "en";
  const base = baseOf(language);
  const urls = [...new Set([language, base])].flatMap((tag) => REWORDED.get(tag) ?? []);
  const layers = await Promise.all([
    ...urls.map((url) => readReworded(url).catch(() => ({}))),
    (BUILT_IN.get(base) ?? BUILT_IN.get("en"))?.() ?? {},
  ]);
  Object.assign(document.documentElement, { lang: language, dir: RIGHT_TO_LEFT.includes(base) ? "rtl" : "ltr" });
  const regional = navigator.languages.find((tag) => baseOf(tag) === language && isLocale(tag));
  formats = new Map();
  catalogue.value = { locale: regional ?? language, layers };
}

/** Some systems give the browser a tag such as `en-US@posix`, which `Intl` refuses. */
function isLocale(tag: string): boolean {
  try {
    return Intl.NumberFormat.supportedLocalesOf(tag).length > 0;
  } catch {
    return false;
  }
}

export const isMessageId = (id: string): id is MessageId => catalogue.value.layers.some((layer) => id in layer);

/** A sentence whose values may be elements, and whose message may have `<b>`. */
export function rich(id: MessageId, values: Record<string, ComponentChildren> = {}): ComponentChildren {
  const { locale, layers } = catalogue.value;
  for (const message of layers.map((layer) => layer[id])) {
    if (typeof message === "string") return message;
    if (!message) continue;
    const format = formats.get(message) ?? new IntlMessageFormat(message, locale);
    formats.set(message, format);
    try {
      return format.format<ComponentChildren>({ b: (parts) => h("b", null, parts), ...values });
    } catch (error) {
      // A site's message may name a value that does not exist. The next layer's message is then used.
      console.error(error);
    }
  }
  return id;
}

/** A sentence as plain text. */
export function t(id: MessageId, values?: Record<string, string | number | boolean>): string {
  return [rich(id, values)].flat().join("");
}
