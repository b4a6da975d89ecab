// A catalogue's ICU messages, parsed. The build does this, so that the page needs no parser.

import { parse, type MessageFormatElement } from "@formatjs/icu-messageformat-parser";

/** A message with no values stays a string. */
export type Messages = Record<string, string | MessageFormatElement[]>;

const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;

export function compile(catalogue: Record<string, string>): Messages {
  const compiled = Object.entries(catalogue).map(([id, message]) => {
    // In a sentence from right to left, a name or an equation must keep its own direction.
    const isolated = RIGHT_TO_LEFT.test(message) ? message.replace(/{\w+}/g, "\u2068$&\u2069") : message;
    return [id, /[{<]/.test(message) ? parse(isolated) : message];
  });
  return Object.fromEntries(compiled);
}
