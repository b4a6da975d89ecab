// Faults and warnings, in the console's words and each with its place.

import type { Schemas } from "guessd-client";
import type { VNode } from "preact";
import { counted } from "../ui/words";

export type Finding = Schemas["Finding"] & { isFault: boolean };

const SHOWN = 5;

/** What the console calls each flag of `guessd import` that a message may name. */
const NAMES: Record<string, string> = {
  "--attribute": "Hint",
  "--dates": "Dates",
  "--decimal": "Decimal mark",
  "--encoding": "Encoding",
  "--guess-records": "More words",
  "--header-row": "Header row",
  "--keep-row": "Rows to keep",
  "--language": "Language",
  "--merge-repeats": "Merge rows of one name",
  "--name": "Name",
  "--records": "Where the rows are",
  "--separator": "Separator",
  "--sheet": "Sheet",
  "--type": "Kind",
  "--unknown": "Words for no value",
  "--years-from": "Earliest year",
};

export function reworded(message: string): string {
  const text = message
    .replace(/To copy (it|the pictures) into the pack, give --download/, "Save the files, and add them here")
    .replace("Mend the cells, or", "Mend the cells in your file and drop it again, or")
    .replace(/\b([Tt]h(?:is|e)) pack\b(?!\.toml)/g, "$1 game")
    .replace(/; for [^;]*, give --(effect|clue|alias).*/, "")
    .replace(
      / ?Or rename one, or tell them apart by another column: --.*/,
      " Or use another column to tell them apart.",
    )
    .replace(/\b([Gg])ive (?:it to )?(?=--)/g, (_, initial) => (initial === "G" ? "Set " : "set "))
    .replace(/--[a-z-]+/g, (flag) => (NAMES[flag] ? `“${NAMES[flag]}”` : flag))
    .replace(/\bpreset/g, "mode");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function findingsOf(found?: { faults: Schemas["Finding"][]; warnings: Schemas["Finding"][] }): Finding[] {
  return [
    ...(found?.faults ?? []).map((fault) => ({ ...fault, isFault: true })),
    ...(found?.warnings ?? []).map((warning) => ({ ...warning, isFault: false })),
  ];
}

export function placeOf({ file, row, column, line }: Finding): string {
  return [file.replace(/^source\//, ""), row && `row ${row}`, column, line && `line ${line}`]
    .filter(Boolean)
    .join(", ");
}

interface FindingsProps {
  all: Finding[];
  /** Names a finding's place, before its message. Leave it out where the findings are shown at their place. */
  where?: (finding: Finding) => VNode | string;
}

export function Findings({ all, where }: FindingsProps): VNode | null {
  const list = (some: Finding[]): VNode => (
    <ul class="findings">
      {some.map((finding) => (
        <li class={finding.isFault ? "fault" : "warning"}>
          <span class="unseen">{finding.isFault ? "Fault: " : "Warning: "}</span>
          {where && <b>{where(finding)}: </b>}
          {reworded(finding.message)}
        </li>
      ))}
    </ul>
  );
  if (!all.length) return null;
  return (
    <>
      {list(all.slice(0, SHOWN))}
      {all.length > SHOWN && (
        <details>
          <summary>{counted(all.length - SHOWN, "more", "more")}</summary>
          {list(all.slice(SHOWN))}
        </details>
      )}
    </>
  );
}
