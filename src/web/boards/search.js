// Autocomplete over a catalog's entries, as an ARIA combobox.

/** @import { Entry, Guess, Pack } from "../types.js" */
import { call } from "../api.js";
import { fill, form, h, picture } from "../dom.js";
import { nameOf, textOf } from "../words.js";

const SHOWN = 6;

/**
 * An entry that was guessed stays in the list, so that Enter never sends another in its place.
 * @param {{ pack: Pack, guessed: Set<string | undefined>, enter: (guess?: Guess) => void, onEdit: () => void }} setup
 */
export function searchBox({ pack, guessed, enter, onEdit }) {
  const list = h("ul", { id: "matches", role: "listbox", "aria-label": "Matches", hidden: true });
  const input = h("input", {
    class: "typing", role: "combobox", "aria-label": "Your guess", "aria-controls": list.id, "aria-autocomplete": "list", "aria-expanded": "false",
    placeholder: "Type a name", autocomplete: "off", autocapitalize: "off", spellcheck: "false", dir: "auto",
  });
  /** @type {Entry[]} */
  let matches = [];
  let active = 0;
  /** The text that `matches` are for. */
  let searched = "";
  const typed = () => input.value.trim();

  /** @param {Entry[]} entries */
  function offer(entries, at = 0) {
    [matches, active] = [entries, at];
    fill(list, ...entries.map((entry, n) => {
      const remark = guessed.has(entry.id) ? "Already tried" : entry.title;
      const option = h("li", { id: `match-${n}`, role: "option", "aria-selected": String(n === at) },
        picture(nameOf(pack, entry), entry.images.icon), h("b", {}, nameOf(pack, entry)), remark && h("small", {}, remark));
      option.addEventListener("click", () => enter([entry.name]));
      return option;
    }));
    list.hidden = entries.length === 0;
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", list.hidden ? "" : `match-${at}`);
  }

  /** @param {Guess | null} guess */
  function type(guess) {
    input.value = textOf(guess);
    searched = "";
    offer([]);
    onEdit();
  }

  async function search() {
    const q = typed();
    const query = { q, revision: pack.revision, limit: SHOWN };
    const page = q ? await call("get", "/v1/packs/{pack}/entries", { path: { pack: pack.id }, query }).catch(() => null) : null;
    if (q !== typed()) return;
    searched = page ? q : "";
    offer(page?.items ?? []);
  }

  /** An array is a name to take as it is. A string is still to be completed. */
  function submit() {
    const isChosen = typed() !== "" && (searched === typed() || active > 0);
    enter(isChosen ? [matches[active]?.name ?? typed()] : undefined);
  }

  input.addEventListener("input", () => {
    offer(matches);
    onEdit();
    search();
  });
  // The list stays while the whole window is in the background.
  input.addEventListener("blur", () => document.activeElement === input || offer([]));
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: matches.length - 1 }[event.key];
    if (event.key === "Escape") offer([]);
    if (step === undefined || list.hidden) return;
    event.preventDefault();
    offer(matches, (active + step) % matches.length);
  });
  const guess = h("button", "primary", "Guess");
  [list, guess].forEach((part) => part.addEventListener("mousedown", (event) => event.preventDefault()));

  return { element: form(submit, "entry", input, guess, list), type, typed: () => typed() || null, focus: () => input.focus() };
}
