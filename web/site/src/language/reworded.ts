// A site's own messages, which reword the page or add a language. They are parsed here, in the browser.

import type { Messages } from "./compile";

/** A message that does not parse is left out, so that one slip of a maker's costs no more than that message. */
export async function readReworded(url: string): Promise<Messages> {
  const written: Record<string, string> = await (await fetch(url)).json();
  // The parser is large, and messages with no values do without it.
  if (!Object.values(written).some((message) => /[{<]/.test(message))) return written;
  const { compile } = await import("./compile");
  const messages: Messages = {};
  for (const [id, message] of Object.entries(written)) {
    try {
      Object.assign(messages, compile({ [id]: message }));
    } catch (error) {
      console.warn(`${url}: "${id}" is no ICU message.`, error);
    }
  }
  return messages;
}
