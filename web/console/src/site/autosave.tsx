// The site's forms save as they are typed in, so that the preview follows.

import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Draft } from "../drafts/draft";
import { useEdit, useText, wholeFile, type Edit } from "../drafts/edit";
import { ActionButton, Outcome, useAction } from "../ui/action";
import { TextField } from "../ui/fields";
import { Loaded, useSettled } from "../ui/loading";

/** Saves `edit` whenever the typing pauses, and on leaving. It draws nothing unless a save has failed. */
export function Autosave({ edit }: { edit: Pick<Edit<object>, "value" | "isUnsaved" | "save"> }): VNode | null {
  const action = useAction();
  const settled = useSettled(edit.value, 500);
  async function save(): Promise<void> {
    if (!(await edit.save())) throw new Error("Your changes are not saved.");
  }
  useEffect(() => {
    if (edit.isUnsaved && !action.isBusy && !action.error) action.run(save);
  }, [settled, action.isBusy]);
  const onLeaving = useRef<() => unknown>(undefined);
  onLeaving.current = () => edit.isUnsaved && !action.isBusy && action.run(save);
  useEffect(() => () => void onLeaving.current?.(), []);
  if (!action.error) return null;
  return (
    <div class="tools">
      <Outcome of={action} />
      <ActionButton action={action} does={save}>
        Save again
      </ActionButton>
    </div>
  );
}

interface FileTextProps {
  draft: Draft;
  path: string;
  label: string;
  hint: string;
}

export function FileText({ draft, path, label, hint }: FileTextProps): VNode {
  const text = useText(draft, path);
  const edit = useEdit(draft, wholeFile(path), { text: text.value ?? "" });
  return (
    <Loaded from={text}>
      {() => (
        <div class="code">
          <TextField
            label={label}
            hint={hint}
            rows={10}
            value={edit.value.text}
            onChange={(text) => edit.change({ text })}
          />
          <Autosave edit={edit} />
        </div>
      )}
    </Loaded>
  );
}
