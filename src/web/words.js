// Rules and hints in words, for the eye and for a screen reader.

/** @import { AttributeHint, Entry, Guess, Pack, Rules, Schemas, Turn, Value } from "./types.js" */
import { recall } from "./memory.js";

export const SLOT_WORDS = { correct: "right place", present: "misplaced", absent: "wrong" };

/** A year has no separator, and a larger number does. @param {number} value */
export const number = (value, digits = 20) =>
  value.toLocaleString("en", { useGrouping: Math.abs(value) >= 10_000, maximumFractionDigits: digits });

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

const SEGMENTER = new Intl.Segmenter();

/** @param {string} text */
export const graphemes = (text) => Array.from(SEGMENTER.segment(text), ({ segment }) => segment);

/** @param {Guess | null} guess */
export const textOf = (guess, between = "") => [guess ?? []].flat().join(between);

/** @param {Pack} pack @param {string} key */
export const attributeOf = (pack, key) => pack.attributes?.find((attribute) => attribute.key === key);

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 59.95) return `${number(seconds, 1)} s`;
  const whole = Math.round(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return hours ? `${hours} h ${minutes} min` : `${minutes} min ${whole % 60} s`;
}

/** @param {string | number} when A date such as `2026-12-25`, or a moment. */
export const dayName = (when) =>
  new Date(when).toLocaleDateString("en", { month: "long", day: "numeric", year: "numeric", timeZone: typeof when === "string" ? "UTC" : undefined });

/** @param {{ id: string, name: string | null }} player @param {string | null} ownId */
export const playerName = ({ id, name }, ownId) => `${name ?? "No name"}${id === ownId ? " (you)" : ""}`;

/** @param {Schemas["Status"]} status @param {number} guesses */
export const outcomeWords = (status, guesses) =>
  ({ won: `Solved in ${guesses}`, lost: "Not solved", resigned: "Gave up", playing: counted(guesses, "guess", "guesses") })[status];

/** @param {Pack} pack @param {string} preset */
export const presetName = (pack, preset) => pack.presets.find(({ id }) => id === preset)?.name ?? preset;

/** Without what it says of green and yellow, where the palette has neither. @param {Pack} pack */
export function description(pack) {
  const isUntrue = (/** @type {string} */ sentence) => recall("colourBlind") && !hasPegs(pack) && /\bgreen\b.*\byellow\b/i.test(sentence);
  return pack.description.split(/(?<=\.) /).filter((sentence) => !isUntrue(sentence)).join(" ");
}

/** @param {Pack} pack @param {Rules} rules */
export const hintedLabels = (pack, { attributes, distance }) =>
  [...(attributes ?? []).map((key) => attributeOf(pack, key)?.label), ...(distance ? ["Distance"] : [])].join(", ");

export const EVERY_WORD = "A person chose this word, so every word that may be guessed counts as a possible answer.";

/** @param {Pack} pack */
export const hasPegs = (pack) => pack.symbols?.every((symbol) => symbol.color) ?? false;

/** @param {Pack} pack */
export const hasDigits = (pack) => pack.symbols?.every((symbol) => /^\d$/.test(symbol.id)) ?? false;

/** @param {Pack} pack */
export const hasEquations = (pack) => pack.kind === "words" && (pack.symbols?.some((symbol) => symbol.id === "=") ?? false);

/** @param {Pack} pack */
export function symbolNoun(pack) {
  if (hasPegs(pack)) return "color";
  if (hasDigits(pack)) return "digit";
  return pack.kind === "words" && !hasEquations(pack) ? "letter" : "symbol";
}

/** @param {Pack} pack @param {Rules} rules */
export function summary(pack, rules) {
  const parts = [
    pack.entry_count && counted(pack.entry_count, "entry", "entries"),
    rules.length && (hasPegs(pack) ? `${rules.length} pegs, ${rules.symbol_count} colors` : counted(rules.length, symbolNoun(pack))),
    (rules.boards ?? 1) > 1 && `${rules.boards} boards`,
    rules.adversary && "adversary",
    rules.unlimited ? "no limit" : counted(rules.max_guesses, "guess", "guesses"),
    rules.mode !== "normal" && `${rules.mode} mode`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Pack} pack @param {string} id */
export const symbolOf = (pack, id) =>
  pack.symbols?.find((symbol) => symbol.id === id) ?? { id, label: id, number: null, color: null };

/** A word's tiles show the accents that scoring folds away. @param {Pack} pack @param {Value} value */
export function symbolsOf(pack, value) {
  const symbols = (value.symbols ?? []).map((id) => symbolOf(pack, id));
  const letters = graphemes(spelled(pack, value));
  const isSpelled = pack.kind === "words" && letters.length === symbols.length;
  return symbols.map((symbol, at) => ({ ...symbol, label: (isSpelled && letters[at]) || symbol.label }));
}

/** In the first of the browser's languages that the pack has. @param {Pack} pack @param {Entry} entry */
export function nameOf(pack, { name, names }) {
  const all = Object.entries({ ...names, [pack.language]: names[pack.language] ?? name });
  const base = (/** @type {string} */ tag) => tag.split("-")[0];
  const found = navigator.languages.map((wanted) => all.find(([tag]) => tag === wanted) ?? all.find(([tag]) => base(tag) === base(wanted)));
  return found.find(Boolean)?.[1] ?? name;
}

/** @param {Pack} pack @param {Value} value */
export function spelled(pack, { text, entry }) {
  if (entry) return nameOf(pack, entry);
  return pack.kind === "words" ? text.toLocaleUpperCase(pack.language) : text;
}

/** @param {Schemas["Distance"]} distance */
export function distanceWords({ km, compass }) {
  const way = [...(compass ?? "")].map((letter) => ({ N: "north", E: "east", S: "south", W: "west" })[letter]).join("-");
  return `${km.toLocaleString("en")} km${way && ` to the ${way}`}`;
}

/** @param {Pack} pack @param {string} key @param {AttributeHint["value"]} value */
export function valueWords(pack, key, value) {
  const { label = key, unit = null } = attributeOf(pack, key) ?? {};
  return { label, value: typeof value === "number" ? [number(value), unit].filter(Boolean).join(" ") : [value ?? "none"].flat().join(", ") };
}

/** @param {Pack} pack @param {AttributeHint} hint */
export function attributeWords(pack, { key, value, result, direction }) {
  const type = attributeOf(pack, key)?.type;
  const verdict = { correct: "right", incorrect: "wrong", partial: direction ? "close" : "partly right" }[result];
  const way = direction && (type === "date" ? { higher: "later", lower: "earlier" }[direction] : direction);
  return { ...valueWords(pack, key, value), verdict: way ? `${verdict}, the answer is ${way}` : verdict };
}

/** @param {Pack} pack @param {Turn} turn @param {string} [answer] Once it is known. */
export const turnWords = (pack, turn, answer) =>
  `Guess ${turn.number}, ${turn.guess.entry ? nameOf(pack, turn.guess.entry) : turn.guess.text}: ${hintWords(pack, turn, answer)}`;

/** @param {Pack} pack @param {Turn} turn @param {string} [answer] */
export function hintWords(pack, { guess, hint }, answer) {
  switch (hint.kind) {
    case "slots":
      return hint.slots.map((slot, at) => `${symbolOf(pack, guess.symbols?.[at] ?? "").label} ${SLOT_WORDS[slot]}`).join(", ");
    case "counts":
      return `${hint.exact} in the right place, ${hint.misplaced} misplaced, ${hint.absent} wrong`;
    case "exact":
      return `${hint.exact} in the right place`;
    case "attributes": {
      const parts = hint.attributes.map((each) => attributeWords(pack, each)).map((each) => `${each.label} ${each.value}: ${each.verdict}`);
      if (hint.distance) parts.push(`the answer is ${distanceWords(hint.distance)}`);
      return parts.join("; ") || (guess.text === answer ? "right" : "wrong");
    }
  }
}
