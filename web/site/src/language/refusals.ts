// Why something was not done, in a player's words and not the API's.

import type { Pack, Refusal } from "guessd-client";
import { isMessageId, t } from "./catalogue";
import { oneOf } from "./formats";
import { symbolOf } from "./packs";

/** The message is named by the code and reason, or else by the code. With a pack, a symbol has its label. */
export function refusalWords({ code, params, suggestions }: Refusal, pack?: Pack): string {
  const id = [`refusal.${code}.${params.reason}`, `refusal.${code}`].find(isMessageId) ?? "refusal.other";
  const values = Object.fromEntries(
    Object.entries(params).map(([name, value]) => [name, typeof value === "number" ? value : String(value)]),
  );
  if (pack && values.symbol) values.symbol = symbolOf(pack, String(values.symbol)).label;
  return t(id, { ...values, suggestions: oneOf(suggestions), suggested: suggestions.length });
}
