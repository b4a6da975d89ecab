import type { Pack } from "guessd-client";
import type { VNode } from "preact";
import { Cell, Piece } from "../boards/pieces";
import { rowDirection } from "../language/packs";

const ART_SLOTS = ["correct", "absent", "present", "correct", "absent"] as const;
const ART_RESULTS = ["correct", "incorrect", "partial"] as const;

/** A made-up turn, drawn from the pack's own symbols or attributes. */
export function Art({ pack }: { pack: Pack }): VNode {
  const text = pack.family === "equations" ? "2*3=6" : pack.name.toLocaleLowerCase(pack.language);
  const inText = [...text].flatMap((letter) => pack.symbols?.find(({ id }) => id === letter) ?? []);
  const symbols = inText.length > 3 ? inText : pack.symbols;
  const columns = [...(pack.attributes ?? []), ...pack.clues].slice(0, 3);
  return (
    <div class="art" aria-hidden="true" dir={symbols ? rowDirection(pack) : undefined}>
      {symbols
        ?.slice(0, 5)
        .map((symbol, at) => <Piece symbol={symbol} slot={symbol.color ? undefined : ART_SLOTS[at]} />) ??
        columns.map(({ label, type }, at) => (
          <Cell
            label={label}
            result={ART_RESULTS[at] ?? "correct"}
            direction={at && type === "number" ? "higher" : null}
          />
        ))}
    </div>
  );
}
