// What is kept between visits.

/** The part of `localStorage` that the client needs. */
export interface Storage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/**
 * One JSON object in a storage. It is read afresh each time, so that no tab writes back an old copy, and fields that
 * are not its own are left alone. Where there is no storage, or it refuses, the object lasts as long as the program.
 */
export class Memory<Fields extends object> {
  readonly #storage: Storage | undefined;
  readonly #key: string;
  readonly #blank: Fields;
  #unstored: Fields | null = null;

  /** With no `storage`, it is the browser's. */
  constructor(key: string, blank: Fields, storage: Storage | undefined = browserStorage()) {
    this.#storage = storage;
    this.#key = key;
    this.#blank = blank;
  }

  read(): Fields {
    try {
      return this.#unstored ?? { ...this.#blank, ...JSON.parse(this.#storage?.getItem(this.#key) ?? "{}") };
    } catch {
      return this.#blank;
    }
  }

  write(changes: Partial<Fields>): void {
    this.#unstored = { ...this.read(), ...changes };
    try {
      this.#storage?.setItem(this.#key, JSON.stringify(this.#unstored));
      if (this.#storage) this.#unstored = null;
    } catch {
      // The storage is full or forbidden, so the copy here stands in for it.
    }
  }

  clear(): void {
    this.#unstored = null;
    try {
      this.#storage?.removeItem(this.#key);
    } catch {
      // A forbidden storage holds nothing.
    }
  }
}

function browserStorage(): Storage | undefined {
  try {
    return globalThis.window?.localStorage;
  } catch {
    // A browser that denies storage throws as soon as it is named.
    return undefined;
  }
}
