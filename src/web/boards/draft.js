// The row that is being typed: a symbol's id, or null, for each position.

export class Draft {
  /** @param {number} length @param {() => void} onChange */
  constructor(length, onChange) {
    /** @type {(string | null)[]} */
    this.ids = Array(length).fill(null);
    /** @type {string[]} What was typed past the row's end since it was sent. */
    this.typedAhead = [];
    this.onChange = onChange;
  }

  /** @param {number} at @param {string | null} id */
  put(at, id) {
    if (at in this.ids) this.ids[at] = id;
    this.onChange();
  }

  /** @param {string} id */
  add(id) {
    if (this.ids.includes(null)) this.put(this.ids.indexOf(null), id);
    else this.typedAhead.push(id);
  }

  erase() {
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
    this.onChange();
  }
}
