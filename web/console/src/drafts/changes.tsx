// What an import or a publication would change among the entries or the words.

import type { Schemas } from "guessd-client";
import type { VNode } from "preact";
import { figure } from "../ui/words";

const KINDS = [
  ["removed", "Removed"],
  ["changed", "Changed"],
  ["added", "Added"],
] as const;

const LISTS: Record<string, string> = { "guesses.txt": " (also accepted)", "never-shown.txt": " (never shown)" };
const OPEN_UP_TO = 10;

export const isUnchanged = (changes: Schemas["Changes"]): boolean => KINDS.every(([kind]) => !changes[kind].count);

function CellChange({ column, before, after }: Schemas["CellChange"]): VNode {
  return (
    <small>
      {column.replace(/^\w+\./, "")}:{" "}
      {before === after ? (
        "another file"
      ) : (
        <>
          <del>{before}</del> <ins>{after}</ins>
        </>
      )}
    </small>
  );
}

export function Changes({ changes }: { changes: Schemas["Changes"] }): VNode {
  const lists = KINDS.map(([kind, title]) => ({ title, ...changes[kind] })).filter(({ count }) => count);
  return (
    <>
      {lists.map(({ title, count, first }) => (
        <details key={title} class="changes" open={count <= OPEN_UP_TO}>
          <summary>
            {title}: {figure(count)}
          </summary>
          <ul>
            {first.map(({ file, name, cells }) => (
              <li>
                <bdi>{name}</bdi>
                {LISTS[file]}
                {cells.map(CellChange)}
              </li>
            ))}
            {count > first.length && <li>and {figure(count - first.length)} more</li>}
          </ul>
        </details>
      ))}
    </>
  );
}
