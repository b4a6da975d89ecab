// Editing one part of a draft's file in a form, while another tab may be editing the same file.

import { Button, Form } from "guessd-site/src/ui/controls";
import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Outcome, useAction } from "../ui/action";
import { useLoading, type Loading } from "../ui/loading";
import type { Draft } from "./draft";
import { reconcile } from "./reconcile";
import { keep, recall } from "./unsaved";

/** Begins the key of a part that the file does not have yet. No id is like it. */
export const NEW = "+";

/** The part of a file that one form edits, such as an entry or a mode. Its fields must be JSON. */
export interface Part<Fields> {
  path: string;
  /** Tells it from the file's other parts. */
  key: string;
  /** Null where the file has no such part. */
  read: (text: string) => Fields | null;
  write: (text: string, fields: Fields) => string;
}

export interface Edit<Fields> {
  value: Fields;
  isUnsaved: boolean;
  change: (fields: Partial<Fields>) => void;
  /** False if the operator was asked about a change made elsewhere, and cancelled. */
  save: () => Promise<boolean>;
  reset: () => void;
}

interface Unsaved<Fields> {
  /** The part as it was when the typing began. */
  base: Fields;
  value: Fields;
}

const keyOf = (draft: Draft, path: string, key: string): string => `${draft.name}/${path}/${key}`;

export const isUnsaved = (draft: Draft, path: string, key: string): boolean => !!recall(keyOf(draft, path, key));

/** A file's text, which is read again whenever the draft lists a new version of the file. */
export function useText(draft: Draft, path: string): Loading<string> {
  const loading = useLoading(() => draft.read(path), [draft.name, path, draft.file(path)?.version]);
  return { ...loading, value: draft.texts.value[path]?.text };
}

/** Reads the draft's list of files again whenever this tab gets the focus back. */
export function useRefreshing(draft: Draft): void {
  useEffect(() => {
    const refresh = (): void => void draft.refresh().catch(() => null);
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, [draft]);
}

/** `saved` is the part as the file has it, or what a new one starts from. */
export function useEdit<Fields extends object>(draft: Draft, part: Part<Fields>, saved: Fields): Edit<Fields> {
  const key = keyOf(draft, part.path, part.key);
  const unsaved = (): Unsaved<Fields> | undefined => recall(key);
  function change(fields: Partial<Fields>): void {
    const { base, value } = unsaved() ?? { base: saved, value: saved };
    keep(key, { base, value: { ...value, ...fields } });
  }
  async function save(): Promise<boolean> {
    const { base, value } = unsaved() ?? { base: saved, value: saved };
    const isSaved = await draft.edit(part.path, async (latest) => {
      const merged = part.key.startsWith(NEW) ? value : await reconcile(base, value, part.read(latest));
      return merged && part.write(latest, merged);
    });
    // What was typed during the save stays unsaved.
    const later = unsaved()?.value ?? value;
    if (isSaved) keep(key, later === value ? undefined : { base: value, value: later });
    return isSaved;
  }
  return { value: unsaved()?.value ?? saved, isUnsaved: !!unsaved(), change, save, reset: () => keep(key) };
}

interface EditFormProps {
  edit: Pick<Edit<object>, "isUnsaved" | "save" | "reset">;
  /** Leaves the form, once it is saved or given up. */
  onDone?: () => void;
  onRemove?: () => Promise<unknown>;
  children: ComponentChildren;
}

export function EditForm({ edit, onDone, onRemove, children }: EditFormProps): VNode {
  const action = useAction();
  async function save(): Promise<string> {
    const here = location.hash;
    if (!(await edit.save())) return "";
    // Whoever has gone on to another screen meanwhile stays there.
    if (location.hash === here) onDone?.();
    return "Saved. Players see it once you publish.";
  }
  function cancel(): void {
    edit.reset();
    onDone?.();
  }
  return (
    <Form class="stack" onSubmit={() => action.run(save)}>
      {children}
      <Outcome of={edit.isUnsaved && !action.error ? { error: null, news: "Not saved yet." } : action} />
      <div class="tools">
        <button class="primary" disabled={action.isBusy}>
          Save
        </button>
        {(onDone || edit.isUnsaved) && <Button onClick={cancel}>Cancel</Button>}
        {onRemove && (
          <Button class="danger last" onClick={() => action.run(onRemove)}>
            Remove
          </Button>
        )}
      </div>
    </Form>
  );
}

export const wholeFile = (path: string): Part<{ text: string }> => ({
  path,
  key: "",
  read: (text) => ({ text }),
  write: (_, { text }) => text,
});
