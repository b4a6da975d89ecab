// Players, of whom any number can be ticked and then dealt with at once.

import type { Schemas } from "guessd-client";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api";
import { ActionButton, inWords, Outcome, useAction } from "../ui/action";
import { confirmed } from "../ui/dialog";
import { TextField } from "../ui/fields";
import { Table } from "../ui/layout";
import { toggled } from "../ui/lists";
import { counted } from "../ui/words";

interface PlayerRow {
  player: Schemas["RankedPlayer"];
  cells: ComponentChildren[];
}

/** Something that the operator can do to each ticked player. `verb` is on its button. */
interface Measure {
  verb: string;
  consequence: string;
  apply: (id: string) => Promise<unknown>;
}

const update = (id: string, body: Schemas["OperatorChanges"]): Promise<unknown> =>
  call("patch", "/v1/players/{id}", { path: { id }, body });

const MEASURES: Measure[] = [
  {
    verb: "Ban",
    consequence: "They can still play, but are on no leaderboard and enter no room.",
    apply: (id) => update(id, { banned: true }),
  },
  { verb: "Unban", consequence: "Their results come back.", apply: (id) => update(id, { banned: false }) },
  {
    verb: "Delete",
    consequence: "Their stats, streaks and results are erased for good.",
    apply: (id) => call("delete", "/v1/players/{id}", { path: { id } }),
  },
];

function NameField({ onChange }: { onChange: (name: string) => void }): VNode {
  const [name, setName] = useState("");
  function change(typed: string): void {
    setName(typed);
    onChange(typed);
  }
  return <TextField label="New name" hint="Leave it empty to take the name away." value={name} onChange={change} />;
}

interface PlayerTableProps {
  headings: string[];
  rows: PlayerRow[];
  /** A measure that only this list offers, beside the usual ones. */
  measure?: Measure;
  onChange: () => void;
}

export function PlayerTable({ headings, rows, measure, onChange }: PlayerTableProps): VNode {
  const [ticked, setTicked] = useState<string[]>([]);
  const action = useAction();
  const ids = rows.map(({ player }) => player.id);
  const chosen = ids.filter((id) => ticked.includes(id));
  const who = counted(chosen.length, "player");

  /** The players for whom `apply` fails stay ticked. */
  async function applyToAll(verb: string, consequence: ComponentChildren, apply: Measure["apply"]): Promise<string> {
    if (!(await confirmed(`${verb} ${who}?`, consequence, verb))) return "";
    const outcomes = await Promise.allSettled(chosen.map(apply));
    const failures = outcomes.filter((outcome) => outcome.status === "rejected");
    setTicked(chosen.filter((_, at) => outcomes[at]?.status === "rejected"));
    onChange();
    if (failures[0])
      throw new Error(`It failed for ${counted(failures.length, "player")}. ${inWords(failures[0].reason)}`);
    return `Done for ${who}.`;
  }
  function rename(): Promise<string> {
    let name = "";
    return applyToAll("Rename", <NameField onChange={(typed) => (name = typed)} />, (id) => update(id, { name }));
  }
  const box = (label: string, isOn: boolean, next: (isOn: boolean) => string[]): VNode => (
    <input
      type="checkbox"
      aria-label={label}
      checked={isOn}
      onChange={({ currentTarget }) => setTicked(next(currentTarget.checked))}
    />
  );
  return (
    <>
      <div class="tools">
        <ActionButton action={action} disabled={!chosen.length} does={rename}>
          Rename
        </ActionButton>
        {[...(measure ? [measure] : []), ...MEASURES].map(({ verb, consequence, apply }) => (
          <ActionButton
            key={verb}
            action={action}
            disabled={!chosen.length}
            does={() => applyToAll(verb, consequence, apply)}
          >
            {verb}
          </ActionButton>
        ))}
        <Outcome of={action} />
      </div>
      <Table
        label="Players"
        headings={[
          box("Everyone on this page", chosen.length === ids.length, (isOn) => (isOn ? ids : [])),
          "Name",
          ...headings,
          "Id",
        ]}
      >
        {rows.map(({ player: { id, name, external_id: externalId }, cells }) => (
          <tr key={id}>
            <td>{box(name ?? id, chosen.includes(id), (isOn) => toggled(chosen, id, isOn))}</td>
            <td class="name">
              {name ? <bdi>{name}</bdi> : <small>No name</small>} {externalId && <small>({externalId})</small>}
            </td>
            {cells.map((cell) => (
              <td>{cell}</td>
            ))}
            <td>
              <small>{id}</small>
            </td>
          </tr>
        ))}
      </Table>
    </>
  );
}
