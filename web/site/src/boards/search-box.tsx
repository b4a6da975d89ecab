// Autocomplete over a catalog's entries, as an ARIA combobox.
//
// Enter plays the entry that is marked. A list that is behind the typing has no mark, unless the player puts one on it,
// and Enter then plays the best match for all that is typed.

import { useSignal } from "@preact/signals";
import type { Entry } from "guessd-client";
import type { VNode } from "preact";
import { searchEntries, type Play } from "../game/play";
import { t } from "../language/catalogue";
import { nameOf } from "../language/translation";
import { Form, keepFocus, VERBATIM } from "../ui/controls";
import { Picture, smallPicture } from "../ui/picture";
import type { NameDraft } from "./draft";

const SHOWN = 6;

interface Offer {
  entries: Entry[];
  marked: Entry | undefined;
}

const NO_OFFER: Offer = { entries: [], marked: undefined };

export function SearchBox({ play }: { play: Play<NameDraft> }): VNode {
  const { pack, draft } = play;
  const offer = useSignal(NO_OFFER);
  const { entries, marked } = offer.value;
  // An entry that was guessed stays in the list, so that Enter never sends another in its place.
  const guessed = new Set(play.state.value.game.turns.map(({ guess }) => guess.entry?.id));

  async function search(text: string): Promise<void> {
    draft.text.value = text;
    const typed = draft.guess;
    offer.value = typed ? { ...offer.value, marked: undefined } : NO_OFFER;
    const entries = typed ? await searchEntries(pack, typed, SHOWN).catch(() => []) : [];
    // Once the player has marked an entry, the list stays as it is under their finger.
    if (typed === draft.guess && !offer.value.marked) offer.value = { entries, marked: entries[0] };
  }

  /** An array is a name to take as it is. A string is still to be completed. */
  function enter(entry: Entry | undefined): void {
    offer.value = NO_OFFER;
    play.enter(entry && draft.guess ? [entry.name] : draft.guess);
  }

  function takeKey(event: KeyboardEvent): void {
    const { entries, marked } = offer.value;
    const at = entries.findIndex((entry) => entry === marked);
    const to = { ArrowDown: (at + 1) % entries.length, ArrowUp: Math.max(at, 0) - 1 }[event.key];
    if (event.key === "Escape") offer.value = NO_OFFER;
    if (to === undefined || entries.length === 0 || event.isComposing) return;
    event.preventDefault();
    offer.value = { entries, marked: entries.at(to) };
  }

  return (
    <Form class="entry" onSubmit={() => enter(offer.value.marked)}>
      <input
        class="typing"
        role="combobox"
        aria-label={t("board.yourGuess")}
        aria-controls="matches"
        aria-autocomplete="list"
        aria-expanded={entries.length > 0}
        aria-activedescendant={marked && `match-${entries.indexOf(marked)}`}
        placeholder={t("catalog.typeName")}
        dir={draft.guess ? "auto" : undefined}
        {...VERBATIM}
        value={draft.text.value}
        onInput={({ currentTarget }) => search(currentTarget.value)}
        onKeyDown={takeKey}
        // The list stays while the whole window is in the background.
        onBlur={({ currentTarget }) => document.activeElement === currentTarget || (offer.value = NO_OFFER)}
      />
      <button class="primary" onMouseDown={keepFocus}>
        {t("catalog.guess")}
      </button>
      <ul
        id="matches"
        role="listbox"
        aria-label={t("catalog.matches")}
        hidden={!entries.length}
        onMouseDown={keepFocus}
      >
        {entries.map((entry, at) => {
          const remark = guessed.has(entry.id) ? t("catalog.alreadyTried") : entry.title;
          return (
            <li
              key={entry.id}
              id={`match-${at}`}
              role="option"
              aria-selected={entry === marked}
              onClick={() => enter(entry)}
            >
              <Picture name={nameOf(pack, entry)} url={smallPicture(entry)} />
              <b dir="auto">{nameOf(pack, entry)}</b>
              {remark && <small>{remark}</small>}
            </li>
          );
        })}
      </ul>
    </Form>
  );
}
