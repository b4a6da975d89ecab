// Merging what was typed in a form with what has been saved elsewhere since the typing began.

import { ask, confirmed } from "../ui/dialog";
import { Table } from "../ui/layout";

const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one ?? "") === JSON.stringify(other ?? "");

const shown = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value ?? ""));

/**
 * Gives `theirs`, the part as it is saved now, with each field that `mine` has changed since `base`. The operator is
 * asked if both have changed the same field, or if the part has been removed. Null if the operator cancels.
 */
export async function reconcile<Fields extends object>(
  base: Fields,
  mine: Fields,
  theirs: Fields | null,
): Promise<Fields | null> {
  if (!theirs) {
    const consequence = "It was removed while you were editing it, maybe in another tab.";
    return (await confirmed("This has been removed", consequence, "Add it again")) ? mine : null;
  }
  const names = Object.keys({ ...base, ...mine }) as (keyof Fields & string)[];
  const changed = names.filter((name) => !isSame(base[name], mine[name]));
  const clashes = changed.filter((name) => !isSame(base[name], theirs[name]) && !isSame(mine[name], theirs[name]));
  const choice = clashes.length
    ? await ask(
        "This was changed meanwhile",
        <>
          <p>While you were editing, the same thing was changed elsewhere, maybe in another tab.</p>
          <Table label="Both versions" headings={["What", "Theirs", "Yours"]}>
            {clashes.map((name) => (
              <tr class="wraps">
                <th scope="row">{name}</th>
                <td>{shown(theirs[name])}</td>
                <td>{shown(mine[name])}</td>
              </tr>
            ))}
          </Table>
        </>,
        "Keep theirs",
        "Use mine",
      )
    : "Use mine";
  const taken = changed.filter((name) => choice === "Use mine" || !clashes.includes(name));
  return choice && { ...theirs, ...Object.fromEntries(taken.map((name) => [name, mine[name]])) };
}
