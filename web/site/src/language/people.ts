// Players and their results in words.

import type { Schemas } from "guessd-client";
import { t } from "./catalogue";

export function playerName({ id, name }: { id: string; name: string | null }, ownId: string | null): string {
  const shown = name ?? t("player.noName");
  return id === ownId ? t("player.you", { name: shown }) : shown;
}

export function outcomeWords(status: Schemas["Status"], guesses: number): string {
  return t(status === "playing" ? "count.guesses" : `outcome.${status}`, { count: guesses });
}

export function resultWords(result: { status: Schemas["Status"]; guesses: number; assisted: boolean }): string {
  const outcome = outcomeWords(result.status, result.guesses);
  return result.assisted ? t("outcome.withHint", { outcome }) : outcome;
}
