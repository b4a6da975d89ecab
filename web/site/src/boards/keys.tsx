// What a row is made from on the screen: a keyboard, a number pad, or a palette of pegs.

import type { Pack, Slot } from "guessd-client";
import type { ComponentChildren, VNode } from "preact";
import { t } from "../language/catalogue";
import { series } from "../language/formats";
import { hasDigits, hasPegs, rowDirection, type PackSymbol } from "../language/packs";
import { recall, remember } from "../preferences";
import { Button, classes, keepFocus, Toggle } from "../ui/controls";
import type { RowDraft } from "./draft";
import { keyRows } from "./layouts";
import { Piece } from "./pieces";

/** What a key shows of the hints that its symbol has earned. */
export interface KeyMarks {
  description?: string;
  slot?: Slot;
  /** On many boards: a mark for each, and whether the symbol is of no use on any. */
  marks?: ComponentChildren;
  isSpent?: boolean;
}

interface Props {
  pack: Pack;
  symbols: PackSymbol[];
  draft: RowDraft;
  submit: () => void;
  marksOf: (id: string) => KeyMarks;
}

export function Keys({ pack, symbols, draft, submit, marksOf }: Props): VNode {
  const keys = new Map(symbols.map((it) => [it.id, <Key symbol={it} draft={draft} {...marksOf(it.id)} />]));
  const pick = (ids: Iterable<string>): VNode[] => [...ids].flatMap((id) => keys.get(id) ?? []);
  const erase = (
    <Button
      class="key wide"
      icon="backspace"
      aria-label={t("board.backspace")}
      onMouseDown={keepFocus}
      onClick={() => draft.erase()}
    />
  );
  const enter = (
    <Button class="key wide enter" onMouseDown={keepFocus} onClick={submit}>
      {t("board.enter")}
    </Button>
  );

  if (hasPegs(pack)) {
    return (
      <div class="keys" dir="ltr">
        <div class="palette">{[...keys.values()]}</div>
        <div class="controls">
          <Toggle
            label={t("board.numbers")}
            isOn={recall("pegNumbers")}
            onChange={(pegNumbers) => remember({ pegNumbers })}
          />
          {erase}
          {enter}
        </div>
      </div>
    );
  }
  if (hasDigits(pack)) {
    return (
      <div class="keys pad" dir="ltr">
        {pick("123456789")}
        {erase}
        {keys.get("0") ?? <span />}
        {enter}
      </div>
    );
  }
  const rows = keyRows(pack.language, [...keys.keys()], rowDirection(pack)).map(pick);
  return (
    <div class="keys" dir={rowDirection(pack)} style={{ "--key-rows": rows.length }}>
      {rows.map((row, at) => (
        <div>{at === rows.length - 1 ? [erase, ...row, enter] : row}</div>
      ))}
    </div>
  );
}

function Key({
  symbol,
  draft,
  description,
  slot,
  marks,
  isSpent,
}: KeyMarks & { symbol: PackSymbol; draft: RowDraft }): VNode {
  const { id, label, color, number } = symbol;
  return (
    <Button
      class={classes(color ? "source" : "key", /^[-+*/=]$/.test(id) && "sign", isSpent && "spent")}
      data-id={id}
      data-slot={slot}
      aria-label={color && number ? series([label, String(number)]) : undefined}
      aria-description={description}
      onMouseDown={keepFocus}
      onClick={() => draft.add(id)}
    >
      {color ? <Piece symbol={symbol} /> : label}
      {marks}
    </Button>
  );
}
