// The working folder of a pack or of the site, which the server keeps.

import { batch, signal, type Signal } from "@preact/signals";
import { isRefusal, nullOn, type Schemas } from "guessd-client";
import { call, PATIENT } from "../api";

export const SITE = "~site";

interface Text {
  /** Undefined where there is no such file. */
  version: string | undefined;
  text: string;
}

/** Opens the draft if need be, and lists its files. */
const stateOf = (draft: string): Promise<Schemas["Draft"]> =>
  call("put", "/v1/drafts/{draft}", { path: { draft }, ...PATIENT });

export class Draft {
  readonly name: string;
  readonly state: Signal<Schemas["Draft"]>;
  /** The files that have been read, by their paths. */
  readonly texts = signal<Record<string, Text>>({});
  readonly #path: { draft: string };

  static async open(name: string): Promise<Draft> {
    return new Draft(name, await stateOf(name));
  }

  constructor(name: string, state: Schemas["Draft"]) {
    this.name = name;
    this.state = signal(state);
    this.#path = { draft: name };
  }

  file(path: string): Schemas["DraftFile"] | undefined {
    return this.state.value.files.find((file) => file.path === path);
  }

  async refresh(): Promise<void> {
    this.state.value = await stateOf(this.name);
  }

  fetch(path: string): Promise<Response> {
    return call("get", "/v1/drafts/{draft}/file", { path: this.#path, query: { path }, ...PATIENT });
  }

  /** A file's text, at least as new as the last listing of the draft. A missing file reads as empty. */
  async read(path: string): Promise<Text> {
    const [known, listed] = [this.texts.peek()[path], this.file(path)];
    if (known && known.version === listed?.version) return known;
    const response = listed && (await this.fetch(path).catch(nullOn("file_not_found")));
    // A proxy that compresses may add to the tag, or drop it.
    const version = response
      ? (response.headers.get("etag")?.match(/"([0-9a-f]+)/)?.[1] ?? listed?.version)
      : undefined;
    const read = { version, text: (await response?.text()) ?? "" };
    this.texts.value = { ...this.texts.peek(), [path]: read };
    return read;
  }

  /**
   * Saves what `change` makes of a file's latest text. `change` runs again if another tab saves in between. If it gives
   * null, nothing is saved and the result is false.
   */
  async edit(path: string, change: (text: string) => string | null | Promise<string | null>): Promise<boolean> {
    for (;;) {
      await this.refresh();
      const latest = await this.read(path);
      const text = await change(latest.text);
      if (text === null) return false;
      const saved = await this.put(path, new Blob([text]), { replaces: latest.version }).catch(nullOn("edit_conflict"));
      if (!saved) continue;
      const state = await stateOf(this.name);
      batch(() => {
        this.texts.value = { ...this.texts.peek(), [path]: { version: saved.version, text } };
        this.state.value = state;
      });
      return true;
    }
  }

  /** Uploads one file, without updating `state`. `replaces` is the version of the file that is there, if any. */
  put(path: string, body: Blob, more: { replaces?: string; stamp?: string } = {}): Promise<Schemas["DraftFile"]> {
    return call("put", "/v1/drafts/{draft}/file", { path: this.#path, query: { path, ...more }, body });
  }

  async remove(paths: string[]): Promise<void> {
    try {
      for (const path of paths) {
        const query = { path, replaces: this.file(path)?.version };
        await call("delete", "/v1/drafts/{draft}/file", { path: this.#path, query });
      }
    } finally {
      await this.refresh();
    }
  }

  async discard(): Promise<void> {
    const query = { version: this.state.peek().version };
    await call("delete", "/v1/drafts/{draft}/changes", { path: this.#path, query }).finally(() => this.refresh());
  }

  /** A proxy may give up on a long first review. The server goes on with it, so asking again gets further. */
  async review(tries = 5): Promise<Schemas["DraftReview"]> {
    return call("post", "/v1/drafts/{draft}/reviews", { path: this.#path, ...PATIENT }).catch((error: unknown) =>
      tries > 1 && isRefusal(error, "offline") ? this.review(tries - 1) : Promise.reject(error),
    );
  }

  tryOut(preset: string): Promise<Schemas["Trial"]> {
    return call("post", "/v1/drafts/{draft}/trials", { path: this.#path, body: { preset }, ...PATIENT });
  }

  import(body: Schemas["NewImport"]): Promise<Schemas["ImportPlan"]> {
    return call("post", "/v1/drafts/{draft}/imports", { path: this.#path, body, ...PATIENT });
  }

  async publish(version: string): Promise<void> {
    const request = { path: this.#path, body: { version }, ...PATIENT };
    await call("post", "/v1/drafts/{draft}/publications", request).finally(() => this.refresh());
  }
}
