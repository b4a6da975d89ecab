import { Play, type PlaySetup } from "../game/play";
import { t } from "../language/catalogue";
import { languageName } from "../language/formats";
import { CodeDraft } from "./code-draft";
import type { RowDraft } from "./draft";
import { WordDraft } from "./word-draft";

/** Begins the play of a code or a word, with the draft that it needs. */
export function beginRowPlay(setup: PlaySetup): Play<RowDraft> {
  return new Play(setup, ({ pack, rules, symbols, notice }): RowDraft => {
    if (pack.kind === "code") return new CodeDraft(symbols, rules.length ?? 0);
    const explain = (): void => notice.refuse(t("board.switchLayout", { language: languageName(pack.language) }));
    return new WordDraft(pack, rules.length ?? 0, explain);
  });
}
