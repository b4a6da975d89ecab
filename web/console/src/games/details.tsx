// A game's name and dates, and what its hints and clues are called.

import { Button, Form, Toggle } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { EditForm, useEdit, type Part } from "../drafts/edit";
import { changeToml, readToml } from "../drafts/toml";
import { addColumn, removeColumn, type ColumnKind } from "../entries/columns";
import { Outcome, useAction } from "../ui/action";
import { confirmed } from "../ui/dialog";
import { NumberField, SelectField, TextField } from "../ui/fields";
import { Card } from "../ui/layout";
import { ATTRIBUTE_TYPES, labelOf, MANIFEST, type Attribute, type Clue, type Game, type Manifest } from "./manifest";

const DETAILS: Part<Manifest> = {
  path: MANIFEST,
  key: "details",
  read: readToml,
  write: (text, fields) => changeToml(text, () => fields),
};

const NEW_COLUMNS: [ColumnKind, string][] = [
  ["text", "A hint: text"],
  ["list", "A hint: list"],
  ["number", "A hint: number"],
  ["date", "A hint: date"],
  ["quote", "A clue: text"],
  ["image", "A clue: picture"],
  ["audio", "A clue: sound"],
  ["icon", "A picture beside the name"],
  ["title", "A line under the name"],
  ["location", "A place on the map"],
];

export function Details({ game }: { game: Game }): VNode {
  const edit = useEdit(game.draft, DETAILS, game.manifest);
  const { value, change } = edit;
  const { attributes = [], clues = [] } = value;
  const text = (key: "name" | "description" | "credit" | "language" | "first_daily") => ({
    value: value[key],
    onChange: (typed: string) => change({ [key]: typed }),
  });
  return (
    <>
      <Card title="Details">
        <EditForm edit={edit}>
          <TextField label="Name" required {...text("name")} />
          <TextField label="Description" rows={2} {...text("description")} />
          <TextField
            label="Credit"
            hint="Where the facts and pictures come from. Players see this."
            {...text("credit")}
          />
          <div class="pair">
            <TextField
              label="First daily"
              type="date"
              hint="Changing it renumbers every daily."
              {...text("first_daily")}
            />
            <TextField label="Language" hint="Such as en, fr or pt-BR." {...text("language")} />
          </div>
          {attributes.length > 0 && <h3>Hints</h3>}
          {attributes.map((own, at) => (
            <AttributeFields
              key={own.key}
              attribute={own}
              onChange={(it) => change({ attributes: attributes.with(at, it) })}
            />
          ))}
          {clues.length > 0 && <h3>Clues</h3>}
          {clues.map((own, at) => (
            <ClueFields key={own.key} clue={own} onChange={(it) => change({ clues: clues.with(at, it) })} />
          ))}
        </EditForm>
      </Card>
      {value.kind === "catalog" && <Columns game={game} />}
    </>
  );
}

function AttributeFields({ attribute, onChange }: { attribute: Attribute; onChange: (it: Attribute) => void }): VNode {
  const { key, label, type, unit, near, scale } = attribute;
  const change = (fields: Partial<Attribute>): void => onChange({ ...attribute, ...fields });
  return (
    <div class="fields" role="group" aria-label={key}>
      <TextField label="Called" placeholder={key} value={label} onChange={(label) => change({ label })} />
      <SelectField
        label="Kind"
        options={ATTRIBUTE_TYPES}
        value={type}
        onChange={(type) => onChange({ key, label, type })}
      />
      {type === "number" && <TextField label="Unit" value={unit} onChange={(unit) => change({ unit })} />}
      {type === "scale" && (
        <TextField
          label="Steps, lowest first"
          placeholder="low|middle|high"
          value={scale?.join("|")}
          onChange={(steps) => change({ scale: steps.split("|") })}
        />
      )}
      {type !== "text" && type !== "list" && (
        <NumberField
          label={type === "date" ? "Close within days" : "Close within"}
          value={near}
          onChange={(near) => change({ near })}
        />
      )}
    </div>
  );
}

function ClueFields({ clue, onChange }: { clue: Clue; onChange: (it: Clue) => void }): VNode {
  return (
    <div class="pair" role="group" aria-label={clue.key}>
      <TextField
        label="Called"
        placeholder={clue.key}
        value={clue.label}
        onChange={(label) => onChange({ ...clue, label })}
      />
      <Toggle
        label="An entry may have several"
        isOn={!!clue.several}
        onChange={(several) => onChange({ ...clue, several })}
      />
    </div>
  );
}

function Columns({ game: { draft, manifest } }: { game: Game }): VNode {
  const [label, setLabel] = useState("");
  const [kind, setKind] = useState<ColumnKind>("quote");
  const action = useAction();
  const isNamed = !["icon", "title", "location"].includes(kind);
  async function add(): Promise<string> {
    await addColumn(draft, kind, label.trim());
    setLabel("");
    return "Added. Fill it in under Entries.";
  }
  async function remove(column: Attribute | Clue): Promise<void> {
    const consequence = "Every entry loses its value for this, and no mode uses it any more.";
    if (await confirmed(`Remove ${labelOf(column)}?`, consequence, "Remove")) await removeColumn(draft, column.key);
  }
  return (
    <Card title="Add or remove a column">
      <Form class="inline" onSubmit={() => action.run(add)}>
        <SelectField label="New column" options={NEW_COLUMNS} value={kind} onChange={setKind} />
        {isNamed && <TextField label="Its name" required value={label} onChange={setLabel} />}
        <button disabled={action.isBusy}>Add</button>
      </Form>
      <div class="tools">
        {[...(manifest.attributes ?? []), ...(manifest.clues ?? [])].map((column) => (
          <Button
            key={column.key}
            icon="absent"
            aria-label={`Remove ${labelOf(column)}`}
            onClick={() => action.run(() => remove(column))}
          >
            {labelOf(column)}
          </Button>
        ))}
      </div>
      <Outcome of={action} />
    </Card>
  );
}
