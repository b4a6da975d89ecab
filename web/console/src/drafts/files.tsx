// A draft's files, listed and edited as text, for whatever the forms do not cover.

import type { Schemas } from "guessd-client";
import { Button, IconButton } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { saveFile } from "../api";
import { goTo, linkTo } from "../place";
import { ActionButton, Outcome, useAction } from "../ui/action";
import { confirmed } from "../ui/dialog";
import { TextField } from "../ui/fields";
import { Card } from "../ui/layout";
import { Loaded } from "../ui/loading";
import { counted, folded, size } from "../ui/words";
import type { Draft } from "./draft";
import { DropZone } from "./drop-zone";
import { EditForm, useEdit, useText, wholeFile } from "./edit";
import { Findings, findingsOf, placeOf } from "./findings";
import type { Review } from "./publishing";
import { endsIn, upload } from "./upload";

const PAGE = 50;
const MAX_EDITED_BYTES = 500_000;

const isText = ({ path, bytes }: Schemas["DraftFile"]): boolean =>
  bytes <= MAX_EDITED_BYTES && !path.startsWith("source/") && endsIn(path, ".toml,.txt,.csv,.md,.css,.json");

interface FilesProps {
  draft: Draft;
  review: Review;
  /** This screen's place in the URL, as `linkTo` takes it. */
  here: string[];
  /** The file that is being edited. */
  path?: string;
}

export function Files(props: FilesProps): VNode {
  const { path, draft } = props;
  const file = path ? draft.file(path) : undefined;
  return path && (!file || isText(file)) ? <TextFile key={path} {...props} path={path} /> : <FileList {...props} />;
}

function FileList({ draft, review, here }: FilesProps): VNode {
  const [search, setSearch] = useState("");
  const [shown, setShown] = useState(PAGE);
  const action = useAction();
  const unused = (review.isFresh && review.value?.unused) || [];
  const found = draft.state.value.files.filter(({ path }) => folded(path).includes(folded(search)));
  const files = [...found.filter(isText), ...found.filter((file) => !isText(file))];
  async function remove(paths: string[], what: string): Promise<void> {
    if (await confirmed(`Remove ${what}?`, "Players notice nothing until you publish.", "Remove"))
      await draft.remove(paths);
  }
  return (
    <Card title="Files">
      <DropZone draft={draft} onDrop={(dropped) => upload(draft, dropped, [])}>
        <p>Drop files or folders here. Each replaces the file of the same path.</p>
      </DropZone>
      <TextField label="Search" type="search" value={search} onChange={setSearch} />
      <ul class="rows">
        {files.slice(0, shown).map((file) => (
          <li key={file.path} class="line">
            <span class="grows">{isText(file) ? <a href={linkTo(...here, file.path)}>{file.path}</a> : file.path}</span>
            <small>{size(file.bytes)}</small>
            <ActionButton
              class="quiet"
              action={action}
              aria-label={`Download ${file.path}`}
              does={async () => saveFile(await draft.fetch(file.path), file.path.split("/").at(-1) ?? "")}
            >
              Download
            </ActionButton>
            <IconButton
              icon="absent"
              label={`Remove ${file.path}`}
              onClick={() => action.run(() => remove([file.path], file.path))}
            />
          </li>
        ))}
      </ul>
      <Outcome of={action} />
      <div class="tools">
        {files.length > shown && <Button onClick={() => setShown(shown + 4 * PAGE)}>Show more</Button>}
        {unused.length > 0 && (
          <ActionButton action={action} does={() => remove(unused, counted(unused.length, "unused file"))}>
            Remove {counted(unused.length, "unused file")}
          </ActionButton>
        )}
      </div>
    </Card>
  );
}

function TextFile({ draft, review, here, path }: FilesProps & { path: string }): VNode {
  const text = useText(draft, path);
  const edit = useEdit(draft, wholeFile(path), { text: text.value ?? "" });
  return (
    <Card title={path}>
      <Findings all={findingsOf(review.value).filter(({ file }) => file === path)} where={placeOf} />
      <Loaded from={text}>
        {() => (
          <EditForm edit={edit} onDone={() => goTo(...here)}>
            <div class="code">
              <TextField label="Text" rows={24} value={edit.value.text} onChange={(text) => edit.change({ text })} />
            </div>
          </EditForm>
        )}
      </Loaded>
    </Card>
  );
}
