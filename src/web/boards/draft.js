// The row that is being typed: a symbol's id, or null, for each position.

export class Draft {
  /** @param {number} length @param {() => void} onChange */
  constructor(length, onChange) {
    /** @type {(string | null)[]} */
    this.ids = Array(length).fill(null);
    /** @type {string[]} What was typed past the row's end since it was sent. */
    this.typedAhead = [];
    this.isSent = false;
    this.onChange = onChange;
  }

  /** @param {number} at @param {string | null} id */
  put(at, id) {
    if (at in this.ids) this.ids[at] = id;
    this.isSent = false;
    this.onChange();
  }

  /** @param {string} id @param {number} [replaced] How many of the `last` it takes the place of. */
  add(id, replaced = 0) {
    for (let count = 0; count < replaced; count++) {
      if (this.typedAhead.pop() === undefined) this.erase();
    }
    if (this.ids.includes(null)) this.put(this.ids.indexOf(null), id);
    else this.typedAhead.push(id);
  }

  /** The ids typed last, and not yet sent. @param {number} count */
  last(count) {
    const row = this.isSent ? [] : this.ids.filter((id) => id !== null);
    return [...row, ...this.typedAhead].slice(-count);
  }

  /** The row as a guess. What is typed past its end from now on is the next guess. */
  send() {
    this.typedAhead = [];
    this.isSent = !this.ids.includes(null);
    return this.ids.filter((id) => id !== null);
  }

  erase() {
    this.typedAhead = [];
    this.put(this.ids.findLastIndex((id) => id !== null), null);
  }

  /** @param {number} from @param {number} to */
  swap(from, to) {
    const moved = this.ids[from] ?? null;
    this.ids[from] = this.ids[to] ?? null;
    this.put(to, moved);
  }

  /** @param {string[]} ids */
  replace(ids) {
    this.ids = this.ids.map((_, at) => ids[at] ?? null);
    this.typedAhead = [];
    this.isSent = false;
    this.onChange();
  }
}
