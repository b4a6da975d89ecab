// One entry, with its pictures and clues.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Draft } from "../drafts/draft";
import { EditForm, isUnsaved, NEW, useEdit, type Part } from "../drafts/edit";
import { Findings } from "../drafts/findings";
import { MediaField } from "../drafts/media";
import { PICTURES, SOUNDS } from "../drafts/upload";
import { editManifest, type Game } from "../games/manifest";
import { goTo } from "../place";
import { confirmed } from "../ui/dialog";
import { SelectField, TextField } from "../ui/fields";
import { Card } from "../ui/layout";
import { columnAt, type Column } from "./columns";
import { ENTRIES, readList, readSheet, withEntry, withoutEntry, writeList, type Cells, type Sheet } from "./sheet";

const MAX_SUGGESTIONS = 200;
const REMOVAL =
  "Players notice nothing until you publish. If you have chosen it for a date in the calendar, it stays that date's answer until you choose another.";

const partOf = (key: string): Part<Cells> => ({
  path: ENTRIES,
  key,
  read: (text) => readSheet(text).entries.find((entry) => entry.key === key)?.cells ?? null,
  write: (text, cells) => withEntry(text, key, cells),
});

export function EntryForm({ game, sheet, entryKey }: { game: Game; sheet: Sheet; entryKey: string }): VNode {
  const { draft, manifest } = game;
  const entry = sheet.entries.find(({ key }) => key === entryKey);
  const edit = useEdit(draft, partOf(entryKey), entry?.cells ?? {});
  const findings = game.findings.filter(({ file, row }) => file === ENTRIES && row === entry?.row);
  const columns = sheet.headings.filter((it) => it && it !== "id").map((heading) => columnAt(heading, manifest));
  const leave = (): void => goTo("games", draft.name, "entries");
  async function remove(): Promise<void> {
    if (!(await confirmed(`Remove ${entry?.name}?`, REMOVAL, "Remove"))) return;
    await draft.edit(ENTRIES, (text) => withoutEntry(text, entryKey));
    edit.reset();
    leave();
  }
  function change({ heading, type }: Column, cell: string): void {
    edit.change({ [heading]: cell });
    // A pack whose pictures were all links has no files of its own so far.
    if (type === "image" && !manifest.media) editManifest(draft, (it) => ({ ...it, media: true })).catch(() => null);
  }
  if (!entry && entryKey !== NEW && !isUnsaved(draft, ENTRIES, entryKey))
    return <Card title="There is no such entry" />;
  return (
    <Card title={entry?.name || "A new entry"}>
      <Findings all={findings.filter((it) => !columns.some(({ heading }) => heading === it.column?.toLowerCase()))} />
      <EditForm edit={edit} onDone={leave} onRemove={entry && remove}>
        <div class="pair">
          {columns.map((column) => (
            <div key={column.heading}>
              <CellField
                draft={draft}
                sheet={sheet}
                column={column}
                cell={edit.value[column.heading] ?? ""}
                onChange={(cell) => change(column, cell)}
              />
              <Findings all={findings.filter((it) => it.column?.toLowerCase() === column.heading)} />
            </div>
          ))}
        </div>
      </EditForm>
    </Card>
  );
}

interface CellFieldProps {
  draft: Draft;
  sheet: Sheet;
  column: Column;
  cell: string;
  onChange: (cell: string) => void;
}

function CellField({ draft, sheet, column, cell, onChange }: CellFieldProps): VNode {
  const { heading, label, type, hasSeveral, steps = [] } = column;
  const field = { label, value: cell, onChange };
  switch (type) {
    case "image":
    case "audio":
      return (
        <MediaField
          draft={draft}
          label={label}
          accept={type === "image" ? PICTURES : SOUNDS}
          takesSeveral={hasSeveral}
          paths={hasSeveral ? readList(cell) : [cell].filter(Boolean)}
          onChange={(paths) => onChange(hasSeveral ? writeList(paths) : paths.join(""))}
        />
      );
    case "quote":
      return <TextField {...field} rows={3} hint={hasSeveral ? "For several, put | between them." : undefined} />;
    case "scale":
      return <SelectField {...field} options={[...new Set(["", ...steps, cell])].map((step) => [step, step])} />;
    case "list":
      return <ListField {...field} />;
    case "date":
      return <TextField {...field} placeholder="2020-04-03" />;
    case "number":
      return <TextField {...field} placeholder="1234.5" />;
    default: {
      const isShared = !/^(name|title)$|\./.test(heading);
      const used = new Set(isShared ? sheet.entries.map(({ cells }) => cells[heading] ?? "") : []);
      const suggestions = isShared ? [...used].filter(Boolean).slice(0, MAX_SUGGESTIONS).sort() : undefined;
      return <TextField {...field} required={heading === "name"} suggestions={suggestions} />;
    }
  }
}

interface ListFieldProps {
  label: string;
  value: string;
  onChange: (cell: string) => void;
}

/** People split by commas, as in their spreadsheet. A list with a comma inside an item is split by bars. */
function ListField({ label, value, onChange }: ListFieldProps): VNode {
  const [typed, setTyped] = useState("");
  const cellOf = (text: string): string =>
    writeList(
      text.includes("|")
        ? readList(text)
        : text
            .split(/[,，、]/)
            .map((it) => it.trim())
            .filter(Boolean),
    );
  const items = readList(value);
  const plain = items.some((item) => /[,，、|]/.test(item)) ? `${value}|` : items.join(", ");
  const shown = cellOf(typed) === value ? typed : plain;
  function change(text: string): void {
    setTyped(text);
    onChange(cellOf(text));
  }
  const hint = shown.includes("|") ? "Put | between several." : "Put commas between several.";
  return <TextField label={label} value={shown} hint={hint} onChange={change} />;
}
