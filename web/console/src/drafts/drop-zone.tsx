// Takes files and whole folders, and shows how their upload goes.

import { classes } from "guessd-site/src/ui/controls";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Outcome, useAction } from "../ui/action";
import { FileButton } from "../ui/fields";
import { counted, size } from "../ui/words";
import type { Draft } from "./draft";
import { recall } from "./unsaved";
import { progressOf, unfinishedKey, type Dropped, type Progress } from "./upload";

async function filesUnder(entry: FileSystemEntry): Promise<Dropped[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const [reader, found] = [(entry as FileSystemDirectoryEntry).createReader(), [] as Dropped[]];
  // A browser gives a folder's entries some at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!entries.length) return found;
    found.push(...(await Promise.all(entries.map(filesUnder))).flat());
  }
}

const isHidden = ({ path }: Dropped): boolean => /(^|\/)(\.|~\$|__MACOSX|Thumbs\.db|desktop\.ini)/.test(path);

interface DropZoneProps {
  draft: Draft;
  /** Gets all the files but hidden ones, and uploads those that it wants. */
  onDrop: (dropped: Dropped[]) => Promise<void>;
  children: ComponentChildren;
}

export function DropZone({ draft, onDrop, children }: DropZoneProps): VNode {
  const [isOver, setOver] = useState(false);
  const action = useAction();
  const progress = progressOf(draft).value;
  const isBusy = action.isBusy || progress?.isOver === false;
  const take = (all: Dropped[]): Promise<void> =>
    onDrop(all.filter((it) => !isHidden(it)).map(({ path, file }) => ({ path: path.normalize(), file })));
  const choose = (files: File[]): Promise<void> =>
    action.run(() => take(files.map((file) => ({ path: file.webkitRelativePath || file.name, file }))));
  function drop({ dataTransfer }: DragEvent): void {
    setOver(false);
    const found = [...(dataTransfer?.items ?? [])].map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry ? filesUnder(entry) : file ? [{ path: file.name, file }] : [];
    });
    if (!isBusy) action.run(async () => take((await Promise.all(found)).flat()));
  }
  // The whole window takes a drop, since the zone is easy to miss.
  useLayoutEffect(() => {
    const stop = new AbortController();
    const hasFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes("Files");
    addEventListener("dragover", (event) => setOver(hasFiles(event)), stop);
    addEventListener("dragleave", () => setOver(false), stop);
    addEventListener("drop", (event) => hasFiles(event) && drop(event), stop);
    return () => stop.abort();
  });
  return (
    <div class={classes("drop-zone stack", isOver && "over")}>
      {children}
      {!isBusy && (
        <div class="tools">
          <FileButton takes="several" onFiles={choose}>
            Choose files
          </FileButton>
          <FileButton takes="folder" onFiles={choose}>
            Choose a folder
          </FileButton>
        </div>
      )}
      {!isBusy && !!recall(unfinishedKey(draft)) && (
        <p class="notice refusal">
          An upload was cut short. Add the same files again, and it goes on where it stopped.
        </p>
      )}
      {progress && <ProgressBar progress={progress} />}
      <Outcome of={action} />
    </div>
  );
}

function ProgressBar({ progress }: { progress: Progress }): VNode {
  const { files, bytes, sentFiles, sentBytes, leftOut, isWaiting, isOver } = progress;
  return (
    <>
      {!isOver && <progress aria-label="Upload" max={bytes} value={sentBytes} />}
      <p class="muted">
        {isOver
          ? `Added ${counted(sentFiles, "file")}.`
          : `${sentFiles} of ${counted(files, "file")}, ${size(sentBytes)} of ${size(bytes)}.`}
        {isWaiting && " Waiting for the server. It goes on by itself."}
      </p>
      {leftOut.length > 0 && (
        <details>
          <summary>{counted(leftOut.length, "file")} left out</summary>
          <ul>
            {leftOut.map((line) => (
              <li>{line}</li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}
