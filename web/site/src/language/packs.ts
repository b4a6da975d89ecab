// What the page says of a pack and its rules. Each takes a pack that is already translated.

import type { Guess, Pack, Rules, Schemas, Value } from "guessd-client";
import { t } from "./catalogue";
import { facts, graphemes, series } from "./formats";
import { nameOf } from "./translation";

export type PackSymbol = Schemas["Symbol"];

export const hasPegs = (pack: Pack): boolean => pack.symbols?.every((symbol) => symbol.color) ?? false;

export const hasDigits = (pack: Pack): boolean => pack.symbols?.every((symbol) => /^\d$/.test(symbol.id)) ?? false;

const RIGHT_TO_LEFT =
  /[\p{Script=Hebrew}\p{Script=Arabic}\p{Script=Syriac}\p{Script=Thaana}\p{Script=Nko}\p{Script=Adlam}]/u;

/** A row runs as its script does, whatever the page's language. */
export function rowDirection({ kind, symbols }: Pack): "ltr" | "rtl" {
  const fromTheRight = symbols?.filter(({ id }) => RIGHT_TO_LEFT.test(id)) ?? [];
  return kind === "words" && fromTheRight.length > (symbols?.length ?? 0) / 2 ? "rtl" : "ltr";
}

/** What a row is made of. Messages choose their words by it. */
export function nounOf(pack: Pack): "color" | "digit" | "letter" | "symbol" {
  if (hasPegs(pack)) return "color";
  if (hasDigits(pack)) return "digit";
  return pack.family === "words" ? "letter" : "symbol";
}

export const presetOf = (pack: Pack, id: string): Schemas["Preset"] | undefined =>
  pack.presets.find((preset) => preset.id === id);

export const presetName = (pack: Pack, id: string): string => presetOf(pack, id)?.name ?? id;

export function dailyName(pack: Pack, preset: string, number: number): string {
  return t(pack.presets.length > 1 ? "daily.numberAndPreset" : "daily.number", {
    number,
    preset: presetName(pack, preset),
  });
}

/** A preset's icon is a link to a picture, or else a short text. */
export const isLink = (icon: string): boolean => icon.includes("/");

export const attributeOf = (pack: Pack, key: string): Schemas["Attribute"] | undefined =>
  pack.attributes?.find((attribute) => attribute.key === key);

export function symbolOf(pack: Pack, id: string): PackSymbol {
  return pack.symbols?.find((symbol) => symbol.id === id) ?? { id, label: id, number: null, color: null };
}

/** A word's tiles show the accents that scoring folds away. */
export function symbolsOf(pack: Pack, value: Value): PackSymbol[] {
  const symbols = (value.symbols ?? []).map((id) => symbolOf(pack, id));
  const letters = graphemes(spelled(pack, value));
  const isSpelled = pack.kind === "words" && letters.length === symbols.length;
  return symbols.map((symbol, at) => ({ ...symbol, label: (isSpelled && letters[at]) || symbol.label }));
}

/** A guess or a secret, as it is read out. */
export function spoken(pack: Pack, { text, entry, symbols }: Value): string {
  if (entry) return nameOf(pack, entry);
  if (!hasPegs(pack) || !symbols) return text;
  return symbols.map((id) => symbolOf(pack, id).label.toLocaleLowerCase(document.documentElement.lang)).join(" ");
}

/** A guess or a secret, as it is written. */
export function spelled(pack: Pack, value: Value): string {
  return pack.kind === "words" ? value.text.toLocaleUpperCase(pack.language) : spoken(pack, value);
}

export const textOf = (guess: Guess | null, between = ""): string => [guess ?? []].flat().join(between);

/** What guesses are compared in, or an empty text. */
export function hintedLabels(pack: Pack, { attributes, distance }: Rules): string {
  const labels = (attributes ?? []).map((key) => attributeOf(pack, key)?.label ?? key);
  return series(distance ? [...labels, t("catalog.distance")] : labels);
}

export const modeWords = ({ mode }: Rules): string | false => mode !== "normal" && t(`summary.${mode}`);

export function summary(pack: Pack, preset: string, rules: Rules): string {
  const { length, boards, symbol_count: colors } = rules;
  const entries = presetOf(pack, preset)?.entry_count;
  return facts(
    entries != null && t("summary.entries", { count: entries }),
    length !== null && t("summary.row", { noun: nounOf(pack), length, colors: colors ?? 0 }),
    boards !== null && boards > 1 && t("summary.boards", { count: boards }),
    rules.adversary && t("summary.adversary"),
    rules.unlimited ? t("summary.noLimit") : t("count.guesses", { count: rules.max_guesses }),
    modeWords(rules),
  );
}
