// The rows of a code or a word: one that was played, those on their way, and the one that is being typed.

import type { Pack, Slot, Turn } from "guessd-client";
import type { VNode } from "preact";
import type { Play } from "../game/play";
import { t } from "../language/catalogue";
import { turnWords } from "../language/hints";
import { hasPegs, symbolsOf, type PackSymbol } from "../language/packs";
import { Button, classes, keepFocus } from "../ui/controls";
import { CodeDraft } from "./code-draft";
import type { RowDraft } from "./draft";
import { HintPegs, Piece } from "./pieces";
import { endComposition, TypingField } from "./typing-field";
import { hasKeys } from "./word-draft";

export interface RowProps {
  play: Play<RowDraft>;
}

export function submitRow(play: Play<RowDraft>): void {
  endComposition();
  if (play.draft.guess && play.draft.isShort) play.notice.refuse(t("board.fillRow"));
  else play.enter();
}

export function PlayedRow({ play, turn }: RowProps & { turn: Turn }): VNode {
  const { hint, guess } = turn;
  const symbols = symbolsOf(play.pack, guess);
  return (
    <div class={classes("row", play.isNew(turn) && "new")} role="img" aria-label={turnWords(play.pack, turn)}>
      {symbols.map((symbol, at) => (
        <Piece symbol={symbol} slot={hint.kind === "slots" ? hint.slots[at] : undefined} at={at} />
      ))}
      {"exact" in hint && <HintPegs slots={symbols.map((_, at) => countedSlot(hint, at))} />}
    </div>
  );
}

function countedSlot({ exact, misplaced }: { exact: number; misplaced?: number }, at: number): Slot | "blank" {
  if (at < exact) return "correct";
  if (misplaced === undefined) return "blank";
  return at < exact + misplaced ? "present" : "absent";
}

export function Place({ pack, symbol }: { pack: Pack; symbol: PackSymbol | null }): VNode {
  return symbol ? <Piece symbol={symbol} /> : <span class={hasPegs(pack) ? "hole" : "tile"} />;
}

/** Keeps the room for the hint pegs of a row that has not been played. */
export function NoHintYet({ play }: RowProps): VNode | null {
  const { feedback, length } = play.rules;
  return feedback === "slots" ? null : <HintPegs slots={Array<"blank">(length ?? 0).fill("blank")} />;
}

export function WaitingRows({ play }: RowProps): VNode {
  const { waiting, stall } = play.state.value;
  return (
    <div class={classes("sent", stall && "stalled")}>
      {waiting.map((guess) => {
        const tiles = play.draft.tilesOf(guess);
        return (
          <div
            class="row"
            role="img"
            aria-label={t("board.waiting", { guess: tiles.map((it) => it?.label).join(" ") })}
          >
            {tiles.map((symbol) => (
              <Place pack={play.pack} symbol={symbol} />
            ))}
            <NoHintYet play={play} />
          </div>
        );
      })}
    </div>
  );
}

export function CurrentRow({ play }: RowProps): VNode {
  const { pack, draft } = play;
  return (
    <div class="row current" role="group" aria-label={t("board.yourGuess")}>
      {draft.tilesOf(draft.guess).map((symbol, at) => (
        <Button
          class="place"
          data-id={symbol?.id}
          tabindex={hasPegs(pack) ? 0 : -1}
          aria-label={t("board.position", { position: at + 1, symbol: symbol?.label ?? t("board.empty") })}
          onMouseDown={keepFocus}
          onClick={() => draft instanceof CodeDraft && draft.put(at, "")}
        >
          <Place key={symbol?.id} pack={pack} symbol={symbol} />
        </Button>
      ))}
      <NoHintYet play={play} />
      {hasKeys(pack) && <TypingField pack={pack} draft={draft} submit={() => submitRow(play)} />}
    </div>
  );
}
