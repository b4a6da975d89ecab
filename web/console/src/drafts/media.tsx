// A draft's pictures and sounds. They are private, so the console fetches each and shows it from memory.

import { IconButton } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Outcome, useAction } from "../ui/action";
import { FileButton } from "../ui/fields";
import { useLoading } from "../ui/loading";
import { freeId } from "../ui/words";
import type { Draft } from "./draft";
import { endsIn, requireWithinLimit, SOUNDS } from "./upload";

function useObjectUrl(draft: Draft, path: string, isWanted: boolean): string | undefined {
  const version = isWanted && draft.file(path)?.version;
  const { value: blob } = useLoading(async () => {
    if (!version) return undefined;
    // A browser recognises every type but SVG from the bytes.
    const type = endsIn(path, ".svg") ? "image/svg+xml" : "";
    return new Blob([await (await draft.fetch(path)).blob()], { type });
  }, [path, version]);
  // Made only once the file is shown, since a URL keeps its file in memory until it is revoked.
  const url = useMemo(() => blob && URL.createObjectURL(blob), [blob]);
  useEffect(() => () => void (url && URL.revokeObjectURL(url)), [url]);
  return url;
}

/** `path` is a file of the draft, or a link to a picture elsewhere. */
export function Thumbnail({ draft, path }: { draft: Draft; path: string }): VNode {
  const url = useObjectUrl(draft, path, true) ?? (/^https?:/i.test(path) ? path : undefined);
  return <span class="thumbnail">{url && <img src={url} alt="" loading="lazy" />}</span>;
}

function Sound({ draft, path }: { draft: Draft; path: string }): VNode {
  const [isWanted, setWanted] = useState(false);
  const url = useObjectUrl(draft, path, isWanted);
  if (url) return <audio src={url} controls autoplay />;
  return <IconButton icon="underWay" label={`Play ${path}`} onClick={() => setWanted(true)} />;
}

interface MediaFieldProps {
  draft: Draft;
  label: string;
  paths: string[];
  onChange: (paths: string[]) => void;
  accept: string;
  takesSeveral?: boolean;
}

/** A chosen file is uploaded at once under a new path, so that it outlives a reload as the form's text does. */
export function MediaField({ draft, label, paths, onChange, accept, takesSeveral }: MediaFieldProps): VNode {
  const action = useAction();
  async function add(file: File): Promise<string> {
    const [, stem = "", ending = ""] = file.name.toLowerCase().match(/(.*)(\.[^.]*)$/) ?? [];
    if (!endsIn(ending, accept)) throw new Error(`Use a file that ends in ${accept.replaceAll(",", ", ")}.`);
    const path = `added/${freeId(stem, [])}-${Date.now().toString(36)}${ending}`;
    requireWithinLimit({ path, file });
    await draft.put(path, file);
    return path;
  }
  async function addAll(files: File[]): Promise<void> {
    const added: string[] = [];
    for (const file of files) added.push(await add(file));
    await draft.refresh();
    onChange(takesSeveral ? [...paths, ...added] : added);
  }
  return (
    <fieldset class="media-field">
      <legend>{label}</legend>
      {paths.map((path, at) => (
        <div key={path} class="line">
          {endsIn(path, SOUNDS) ? <Sound draft={draft} path={path} /> : <Thumbnail draft={draft} path={path} />}
          <small class="grows">{path}</small>
          <IconButton icon="absent" label={`Remove ${path}`} onClick={() => onChange(paths.toSpliced(at, 1))} />
        </div>
      ))}
      <FileButton
        accept={accept}
        takes={takesSeveral ? "several" : undefined}
        onFiles={(files) => action.run(() => addAll(files))}
      >
        {action.isBusy ? "Sending…" : paths.length && !takesSeveral ? "Replace" : "Add a file"}
      </FileButton>
      <Outcome of={action} />
    </fieldset>
  );
}
