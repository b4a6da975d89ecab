// Sends many files to a draft, one request for each. It outlasts a lost connection, and goes on while other screens are
// shown.

import { signal, type Signal } from "@preact/signals";
import { isRefusal, Refusal } from "guessd-client";
import { call } from "../api";
import { inWords } from "../ui/action";
import { size } from "../ui/words";
import type { Draft } from "./draft";
import { keep } from "./unsaved";

const AT_ONCE = 3;
const RETRY_MS = 3000;
const MEBIBYTE = 2 ** 20;

export const PICTURES = ".png,.jpg,.jpeg,.webp,.avif,.gif,.svg";
export const SOUNDS = ".mp3,.ogg,.m4a,.wav";
export const MEDIA = `${PICTURES},${SOUNDS}`;

/** `endings` are as a file input's `accept` has them. */
export const endsIn = (path: string, endings: string): boolean =>
  endings.split(",").some((ending) => path.toLowerCase().endsWith(ending));

export interface Dropped {
  path: string;
  file: File;
}

export interface Progress {
  files: number;
  bytes: number;
  sentFiles: number;
  sentBytes: number;
  /** The files that were not added, each as its path and the reason. */
  leftOut: string[];
  /** The server does not answer, or the session has ended. */
  isWaiting: boolean;
  isOver: boolean;
}

const uploads = new Map<string, Signal<Progress | null>>();

/** The progress of the draft's latest upload in this tab. */
export function progressOf(draft: Draft): Signal<Progress | null> {
  const progress = uploads.get(draft.name) ?? signal(null);
  uploads.set(draft.name, progress);
  return progress;
}

/** The key of a mark that is kept during an upload. If the mark is there after a reload, the upload was cut short. */
export const unfinishedKey = (draft: Draft): string => `${draft.name}/upload`;

addEventListener("beforeunload", (event) => {
  if ([...uploads.values()].some((progress) => progress.peek()?.isOver === false)) event.preventDefault();
});

const stampOf = (file: File): string => `${file.size}-${file.lastModified}`;

/** The server would close the connection on too large a file, and a browser does not say why. */
export function requireWithinLimit({ path, file }: Dropped): void {
  const mebibytes = endsIn(path, PICTURES) ? 5 : endsIn(path, SOUNDS) ? 20 : 64;
  if (file.size > mebibytes * MEBIBYTE) throw new Error(`It has ${size(file.size)}, and the limit is ${mebibytes} MB.`);
}

async function requireRoom(bytes: number): Promise<void> {
  const { room_bytes: room, store } = await call("get", "/v1/console/status");
  if (room === null || bytes <= room) return;
  const advice = store === "memory" ? "Start guessd with a folder as its store" : "Give it more space";
  throw new Error(
    `These files take ${size(bytes)}, and the store has room for ${size(room)}. Nothing was sent. ${advice}, or use smaller files.`,
  );
}

/** A file that the draft has already is not sent again. Any other at the same path is replaced. */
export async function upload(draft: Draft, dropped: Dropped[], leftOut: string[]): Promise<void> {
  await draft.refresh();
  const present = new Map(draft.state.peek().files.map((file) => [file.path, file]));
  const queue = dropped.filter(({ path, file }) => present.get(path)?.stamp !== stampOf(file));
  const weight = (all: Dropped[]): number => all.reduce((sum, { file }) => sum + file.size, 0);
  await requireRoom(weight(queue));

  const progress = progressOf(draft);
  const [files, bytes] = [dropped.length, weight(dropped)];
  const now = { files, bytes, sentFiles: files - queue.length, sentBytes: bytes - weight(queue), leftOut };
  const tell = (state: { isWaiting?: boolean; isOver?: boolean } = {}): void =>
    void (progress.value = { ...now, isWaiting: false, isOver: false, ...state });

  async function send({ path, file }: Dropped): Promise<void> {
    requireWithinLimit({ path, file });
    // Read first, since a file that has gone would otherwise look like a lost connection.
    const body = new Blob([await file.arrayBuffer()]);
    for (;;) {
      try {
        return void (await draft.put(path, body, { replaces: present.get(path)?.version, stamp: stampOf(file) }));
      } catch (error) {
        const mayPass = error instanceof Refusal && (error.mayPass || error.code === "unauthorized");
        if (!mayPass || error.code === "store_full") throw error;
        tell({ isWaiting: true });
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }
  async function work(): Promise<void> {
    for (let next = queue.shift(); next; next = queue.shift()) {
      try {
        await send(next);
        now.sentFiles++;
      } catch (error) {
        leftOut.push(`${next.path}: ${inWords(error)}`);
        if (isRefusal(error, "store_full")) queue.length = 0;
      }
      now.sentBytes += next.file.size;
      tell();
    }
  }

  tell();
  keep(unfinishedKey(draft), true);
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  keep(unfinishedKey(draft));
  await draft.refresh().finally(() => tell({ isOver: true }));
}
