// What every board of rows has: its sizes, dragging, and at its foot the dock with the messages and the keys.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../language/catalogue";
import { hasPegs } from "../language/packs";
import { Button, classes, keepFocus } from "../ui/controls";
import { NoticeLine } from "../ui/notice";
import { CodeDraft } from "./code-draft";
import { enableDragging } from "./drag";
import { Keys, type KeyMarks } from "./keys";
import { Legend } from "./pieces";
import { submitRow, type RowProps } from "./row";
import { TypingField } from "./typing-field";
import { hasKeys } from "./word-draft";

/** A longer row has its hint pegs under it. */
const MAX_BESIDE_HINTS = 7;

interface Props extends RowProps {
  class?: string;
  marksOf: (id: string) => KeyMarks;
  /** `overKeys` goes at the top of the dock, and `legend` at its foot. */
  overKeys?: ComponentChildren;
  legend?: ComponentChildren;
  children: ComponentChildren;
}

export function RowFrame({ play, marksOf, overKeys, legend, children, ...props }: Props): VNode {
  const { pack, draft, rules } = play;
  const board = useRef<HTMLDivElement>(null);
  const length = rules.length ?? 0;
  const isPegs = hasPegs(pack);
  const submit = (): void => submitRow(play);
  useLayoutEffect(() => {
    if (board.current && isPegs && draft instanceof CodeDraft) enableDragging(board.current, draft);
  }, []);

  return (
    <div
      ref={board}
      class={classes(
        "board",
        props.class,
        isPegs ? "pegs" : "tiles",
        rules.feedback,
        length > MAX_BESIDE_HINTS && "long",
      )}
      style={{ "--length": length }}
    >
      {children}
      {play.state.value.isPlayable && (
        <div class="dock">
          {overKeys}
          <NoticeLine notice={play.notice} held={play.stallMessage()} />
          {hasKeys(pack) ? (
            <Keys pack={pack} symbols={play.symbols} draft={draft} submit={submit} marksOf={marksOf} />
          ) : (
            <div class="entry">
              <TypingField pack={pack} draft={draft} submit={submit} />
              <Button class="primary" onMouseDown={keepFocus} onClick={submit}>
                {t("board.enter")}
              </Button>
            </div>
          )}
          {legend || ((isPegs || rules.feedback !== "slots") && <Legend feedback={rules.feedback} />)}
        </div>
      )}
    </div>
  );
}
