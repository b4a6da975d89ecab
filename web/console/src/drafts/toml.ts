// pack.toml and site.toml as plain JSON, which a form can edit and a browser can keep.

import { parse, stringify } from "smol-toml";

/** A date becomes text, which guessd reads alike. Null where the text is not TOML. */
export function readToml<Fields>(text: string): Fields | null {
  try {
    return JSON.parse(JSON.stringify(parse(text)));
  } catch {
    return null;
  }
}

/** A field that has been emptied is left out. */
function writeToml(fields: object): string {
  const isEmptied = (holder: unknown, value: unknown): boolean => !Array.isArray(holder) && (value ?? "") === "";
  const json = JSON.stringify(fields, function (this: unknown, _, value: unknown) {
    return isEmptied(this, value) ? undefined : value;
  });
  return stringify(JSON.parse(json));
}

/** Gives `text` with `change` applied, and without its comments. It throws if `text` is not TOML. */
export function changeToml<Fields extends object>(text: string, change: (fields: Fields) => Fields): string {
  const fields = readToml<Fields>(text);
  if (!fields) throw new Error("The settings file has a typing error. Mend it under Files first.");
  return writeToml(change(fields));
}
