// A catalog's entries, with each fault and warning at its row.

import { Button, Toggle } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { isUnsaved, NEW, useText } from "../drafts/edit";
import { Findings, type Finding } from "../drafts/findings";
import { Thumbnail } from "../drafts/media";
import type { Game } from "../games/manifest";
import { linkTo } from "../place";
import { TextField } from "../ui/fields";
import { Badge, Card } from "../ui/layout";
import { Loaded } from "../ui/loading";
import { counted, folded } from "../ui/words";
import { columnAt } from "./columns";
import { EntryForm } from "./form";
import { ENTRIES, readList, readSheet, type Entry, type Sheet } from "./sheet";

const PAGE = 25;

export function Entries({ game, entryKey }: { game: Game; entryKey?: string }): VNode {
  const text = useText(game.draft, ENTRIES);
  // The search is kept here and not in the list, so that it is still there after an entry has been edited.
  const [search, setSearch] = useState("");
  return (
    <Loaded from={text}>
      {(text) =>
        entryKey ? (
          <EntryForm key={entryKey} game={game} sheet={readSheet(text)} entryKey={entryKey} />
        ) : (
          <EntryList game={game} sheet={readSheet(text)} search={search} onSearch={setSearch} />
        )
      }
    </Loaded>
  );
}

function EntryList(props: { game: Game; sheet: Sheet; search: string; onSearch: (text: string) => void }): VNode {
  const { game, sheet, search } = props;
  const [shown, setShown] = useState(PAGE);
  const [onlyFlagged, setOnlyFlagged] = useState(false);
  const findings = game.findings.filter(({ file }) => file === ENTRIES);
  const texts = useMemo(() => sheet.entries.map(({ cells }) => folded(Object.values(cells).join("\n"))), [sheet]);
  const [flagged, sought] = [new Set(findings.map(({ row }) => row)), folded(search.trim())];
  const found = sheet.entries.filter(
    ({ row }, at) => texts[at]?.includes(sought) && (!onlyFlagged || flagged.has(row)),
  );
  const add = (
    <a class="button primary" href={linkTo("games", game.draft.name, "entries", NEW)}>
      Add an entry
    </a>
  );
  return (
    <Card title={counted(sheet.entries.length, "entry", "entries")} tools={add}>
      <Findings all={findings.filter(({ row }) => !row || row < (sheet.entries[0]?.row ?? Infinity))} />
      <TextField label="Search" type="search" value={search} onChange={props.onSearch} />
      {(flagged.size > 0 || onlyFlagged) && (
        <Toggle label="Only those with a fault or a warning" isOn={onlyFlagged} onChange={setOnlyFlagged} />
      )}
      <ul class="rows">
        {found.slice(0, shown).map((entry) => (
          <EntryRow
            key={entry.row}
            game={game}
            entry={entry}
            findings={findings.filter(({ row }) => row === entry.row)}
          />
        ))}
      </ul>
      {!found.length && <p class="muted">No entry matches.</p>}
      {found.length > shown && <Button onClick={() => setShown(shown + PAGE)}>Show more</Button>}
    </Card>
  );
}

interface EntryRowProps {
  game: Game;
  entry: Entry;
  findings: Finding[];
}

function EntryRow({ game: { draft, manifest }, entry, findings }: EntryRowProps): VNode {
  const columns = Object.entries(entry.cells).map(([heading, cell]) => ({ ...columnAt(heading, manifest), cell }));
  const picture = columns.find(({ type, cell }) => type === "image" && cell);
  const isFact = ({ heading, cell }: (typeof columns)[0]): boolean => !!cell && !/^(name|id|aliases)$|\./.test(heading);
  return (
    <li>
      <a class="line" href={linkTo("games", draft.name, "entries", entry.key)}>
        {picture && <Thumbnail draft={draft} path={readList(picture.cell)[0] ?? ""} />}
        <span class="grows">
          <b dir="auto">{entry.name || entry.key}</b>
          <small class="one-line">
            {columns
              .filter(isFact)
              .map(({ cell }) => cell.replaceAll("|", ", "))
              .join(" · ")}
          </small>
        </span>
        {isUnsaved(draft, ENTRIES, entry.key) && <Badge tone="warn">Not saved</Badge>}
      </a>
      <Findings all={findings} where={({ column }) => columnAt(column?.toLowerCase() ?? "name", manifest).label} />
    </li>
  );
}
