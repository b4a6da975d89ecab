// Translates the continents, regions and languages of the pack's entries.

import { displayNames } from "./sources.js";

const LANGUAGES = ["es", "fr", "de", "pt", "ja", "ar"];
/** Each attribute, and the list of CLDR's that names its values. */
const LISTS = /** @type {const} */ ([
  ["continent", "territories"],
  ["region", "territories"],
  ["languages", "languages"],
]);
const MARKER = "# scripts/countries writes all that follows, from Unicode CLDR.";

/** With a capital, as it stands alone in a cell. @param {string} value @param {"territories" | "languages"} list @param {string} language */
function translate(value, list, language) {
  const english = displayNames("en", list);
  // A key with a dash holds another form of a name.
  const code = Object.keys(english).find((key) => english[key] === value && !key.includes("-"));
  const name = code && displayNames(language, list)[code];
  if (!name) throw new Error(`CLDR has no name in ${language} for ${value}`);
  return name[0].toLocaleUpperCase(language) + name.slice(1);
}

/** The text of pack.toml, with all that follows its marker written anew. @param {string} manifest @param {Record<string, unknown>[]} rows */
export function withTranslatedValues(manifest, rows) {
  const tables = LANGUAGES.flatMap((language) =>
    LISTS.map(([key, list]) => {
      const values = [...new Set(rows.flatMap((row) => String(row[key]).split("|")))].sort();
      const lines = values.map(
        (value) => `${JSON.stringify(value)} = ${JSON.stringify(translate(value, list, language))}\n`,
      );
      return `\n[translations.${language}.values.${key}]\n${lines.join("")}`;
    }),
  );
  return `${manifest.split(MARKER)[0].trimEnd()}\n\n${MARKER}\n${tables.join("")}`;
}
