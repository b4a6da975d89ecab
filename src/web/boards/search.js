// Autocomplete over a catalog's entries, as an ARIA combobox.

/** @import { Entry, Pack } from "../types.js" */
import { call } from "../api.js";
import { fill, form, h, picture } from "../dom.js";

const SHOWN = 6;

/** @param {Pack} pack @param {Set<string>} guessed Ids to leave out. @param {(name: string) => void} send */
export function searchBox(pack, guessed, send) {
  const list = h("ul", { id: "matches", role: "listbox", "aria-label": "Matches", hidden: true });
  const input = h("input", {
    role: "combobox", "aria-label": "Your guess", "aria-controls": list.id, "aria-autocomplete": "list", "aria-expanded": "false",
    placeholder: "Type a name", autocomplete: "off", autocapitalize: "off", spellcheck: "false",
  });
  /** @type {Entry[]} */
  let matches = [];
  let [active, searches] = [0, 0];
  let searching = Promise.resolve();

  /** @param {Entry[]} entries */
  function offer(entries, at = 0) {
    [matches, active] = [entries, at];
    fill(list, ...entries.map((entry, n) => {
      const option = h("li", { id: `match-${n}`, role: "option", "aria-selected": String(n === at) },
        picture(entry.name, entry.images.icon), h("b", {}, entry.name), entry.title && h("small", {}, entry.title));
      option.addEventListener("click", () => choose(entry.name));
      return option;
    }));
    list.hidden = entries.length === 0;
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", list.hidden ? "" : `match-${at}`);
  }

  /** @param {string} text */
  function type(text) {
    input.value = text;
    searches += 1;
    offer([]);
  }

  /** @param {string} name */
  function choose(name) {
    type(name);
    send(name);
  }

  /** An answer that a later search has overtaken is dropped. With none, the name is sent as typed. */
  async function search() {
    const [q, mine] = [input.value.trim(), ++searches];
    const query = { q, revision: pack.revision, limit: SHOWN + guessed.size };
    const page = q ? await call("get", "/v1/packs/{pack}/entries", { path: { pack: pack.id }, query }).catch(() => null) : null;
    // A name typed in full stays, so that Enter never sends another in its place.
    const isOffered = (/** @type {Entry} */ entry) => !guessed.has(entry.id) || entry.name.toLowerCase() === q.toLowerCase();
    if (mine === searches) offer(page?.items.filter(isOffered).slice(0, SHOWN) ?? []);
  }

  input.addEventListener("input", () => (searching = search()));
  input.addEventListener("blur", () => offer([]));
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: matches.length - 1 }[event.key];
    if (event.key === "Escape") offer([]);
    if (step === undefined || list.hidden) return;
    event.preventDefault();
    offer(matches, (active + step) % matches.length);
  });
  const guess = h("button", "primary", "Guess");
  [list, guess].forEach((part) => part.addEventListener("mousedown", (event) => event.preventDefault()));

  const submit = () => searching.then(() => choose(matches[active]?.name ?? input.value));
  return { element: form(submit, "entry", input, guess, list), type, focus: () => input.focus() };
}
