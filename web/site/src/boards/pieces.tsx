// Tiles, pegs and attribute cells. Each hint has a shape as well as a colour.

import type { Rules, Schemas, Slot } from "guessd-client";
import type { ComponentChildren, VNode } from "preact";
import { t } from "../language/catalogue";
import type { PackSymbol } from "../language/packs";
import { classes } from "../ui/controls";
import { Icon } from "../ui/icon";

export const SLOTS = ["correct", "present", "absent"] as const;

/** Whether black text stands out more than white on `#rrggbb`. */
function isLight(color: string): boolean {
  const channel = (at: number): number => ((parseInt(color.slice(at, at + 2), 16) / 255 + 0.055) / 1.055) ** 2.4;
  return 0.2126 * channel(1) + 0.7152 * channel(3) + 0.0722 * channel(5) > 0.179;
}

/** A peg if the symbol has a colour, and else a tile. `at` is its position, which times its turning over. */
export function Piece({ symbol, slot, at }: { symbol: PackSymbol; slot?: Slot; at?: number }): VNode {
  const { label, color, number } = symbol;
  if (color) {
    return (
      <span class="peg" title={label} style={{ "--at": at, "--peg": color, color: isLight(color) ? "#000" : "#fff" }}>
        <b>{number ?? label[0]}</b>
        {slot && <HintPeg slot={slot} />}
      </span>
    );
  }
  return (
    <span class={classes("tile filled", slot, label.length > 2 && "long")} style={{ "--at": at }}>
      {label}
      {slot && slot !== "absent" && <Icon name={slot} />}
    </span>
  );
}

export function HintPeg({ slot }: { slot: Slot | "blank" }): VNode {
  return <span class={`hint-peg ${slot}`}>{slot !== "blank" && <Icon name={slot} />}</span>;
}

export function HintPegs({ slots }: { slots: (Slot | "blank")[] }): VNode {
  return (
    <span class="hint-pegs">
      {slots.map((slot) => (
        <HintPeg slot={slot} />
      ))}
    </span>
  );
}

export const slotsUnder = (feedback: Rules["feedback"]): Slot[] => SLOTS.slice(0, feedback === "exact" ? 1 : 3);

export function Legend({ feedback }: { feedback: Rules["feedback"] }): VNode {
  return (
    <p class="legend">
      {slotsUnder(feedback).map((slot) => (
        <span>
          <HintPeg slot={slot} />
          {t(`slot.${slot}`)}
        </span>
      ))}
    </p>
  );
}

interface CellProps {
  label?: string;
  value?: string;
  result: Schemas["AttributeResult"] | "plain";
  direction?: Schemas["Direction"] | null;
  title?: string;
  at?: number;
  children?: ComponentChildren;
}

export function Cell({ label, value, result, direction, title, at, children }: CellProps): VNode {
  return (
    <span class={`cell ${result}`} title={title} style={{ "--at": at }}>
      <small>{label}</small>
      {value && <b dir="auto">{value}</b>}
      {result !== "plain" && <Icon name={direction ?? (result === "incorrect" ? "absent" : result)} />}
      {children}
    </span>
  );
}
