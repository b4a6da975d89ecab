// The page's sentences, in the player's language. Each is an ICU message in web/locales.

import { signal } from "@preact/signals";
import { IntlMessageFormat } from "intl-messageformat";
import { h, type ComponentChildren } from "preact";
import type english from "../../../locales/en.json";
import { recall } from "../preferences";
import type { Messages } from "./compile";

export type MessageId = keyof typeof english;

const FILES = import.meta.glob<Messages>("../../../locales/*.json", { import: "default" });
const LOADERS = new Map(Object.entries(FILES).map(([path, load]) => [path.replace(/.*\/|\.json$/g, ""), load]));
export const LANGUAGES = [...LOADERS.keys()];
const RIGHT_TO_LEFT = ["ar", "fa", "he", "ur"];

interface Catalogue {
  /** For dates and numbers: the language, with the browser's region if it has one. */
  locale: string;
  messages: Messages;
}

const catalogue = signal<Catalogue>({ locale: "en", messages: {} });

/** A formatter is slow to make, so each message keeps its own. They go when the catalogue does. */
let formats = new Map<MessageId, IntlMessageFormat>();

export const locale = (): string => catalogue.value.locale;

export const baseOf = (tag: string): string => tag.split("-")[0] ?? tag;

/** The one chosen in Settings, and then the browser's. */
export function wantedLanguages(chosen = recall("language")): string[] {
  return [chosen, ...navigator.languages].filter(Boolean);
}

/** A failure leaves the language as it was. */
export async function loadLanguage(chosen = recall("language")): Promise<void> {
  const wanted = wantedLanguages(chosen).map(baseOf);
  const language = wanted.find((tag) => LOADERS.has(tag)) ?? "en";
  const messages = (await LOADERS.get(language)?.()) ?? {};
  Object.assign(document.documentElement, { lang: language, dir: RIGHT_TO_LEFT.includes(language) ? "rtl" : "ltr" });
  const regional = navigator.languages.find((tag) => baseOf(tag) === language && isLocale(tag));
  formats = new Map();
  catalogue.value = { locale: regional ?? language, messages };
}

/** Some systems give the browser a tag such as `en-US@posix`, which `Intl` refuses. */
function isLocale(tag: string): boolean {
  try {
    return Intl.NumberFormat.supportedLocalesOf(tag).length > 0;
  } catch {
    return false;
  }
}

export const isMessageId = (id: string): id is MessageId => id in catalogue.value.messages;

/** A sentence whose values may be elements, and whose message may have `<b>`. */
export function rich(id: MessageId, values: Record<string, ComponentChildren> = {}): ComponentChildren {
  const { locale, messages } = catalogue.value;
  const message = messages[id];
  if (typeof message !== "object") return message;
  const format = formats.get(id) ?? new IntlMessageFormat(message, locale);
  formats.set(id, format);
  return format.format<ComponentChildren>({ b: (parts) => h("b", null, parts), ...values });
}

/** A sentence as plain text. */
export function t(id: MessageId, values?: Record<string, string | number | boolean>): string {
  return [rich(id, values)].flat().join("");
}
