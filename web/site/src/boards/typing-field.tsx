// The real keyboard. It types into a text field, so that dead keys, input methods and paste all work.

import { effect } from "@preact/signals";
import type { Pack } from "guessd-client";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../language/catalogue";
import { classes, VERBATIM } from "../ui/controls";
import type { RowDraft } from "./draft";
import { hasKeys } from "./word-draft";

interface Props {
  pack: Pack;
  draft: RowDraft;
  submit: () => void;
}

/** Where there are keys on the screen the field is unseen, shows through the row's tiles, and calls up no keyboard. */
export function TypingField({ pack, draft, submit }: Props): VNode {
  const field = useRef<HTMLInputElement>(null);
  const isSeen = !hasKeys(pack);
  useLayoutEffect(() => (field.current ? connect(field.current, isSeen, draft, submit) : undefined), []);
  return (
    <input
      ref={field}
      class={classes("typing", !isSeen && "unseen")}
      inputmode={isSeen ? undefined : "none"}
      aria-label={t("board.typeGuess")}
      lang={pack.language}
      dir="auto"
      enterkeyhint="send"
      {...VERBATIM}
    />
  );
}

/** Has the input method finish what it is composing, as it does when its field loses the focus. */
export function endComposition(): void {
  const field = document.querySelector<HTMLElement>(".typing[data-composing]");
  field?.blur();
  field?.focus({ preventScroll: true });
}

/** Keeps the field and the draft in step, and takes the page's key presses. Gives the function that stops this. */
function connect(field: HTMLInputElement, isSeen: boolean, draft: RowDraft, submit: () => void): () => void {
  const isComposing = (): boolean => field.hasAttribute("data-composing");

  /** Changing the text under an input method would break off what it is composing. */
  function showDraft(): void {
    const { text } = draft;
    if (!isComposing() && field.value !== text) field.value = text;
  }

  function takeText(): void {
    draft.type(field.value, isComposing());
    showDraft();
  }

  function takeKey(event: KeyboardEvent): void {
    const { key, target } = event;
    const isOnControl = target instanceof Element && target.matches("a, summary, button:not(.place)");
    // Safari ends a composition before it sends the key that ended it, with this code.
    if (isComposing() || event.keyCode === 229 || document.querySelector("dialog[open]")) return;
    if (key === "Enter" && !isOnControl) {
      event.preventDefault();
      if (!event.repeat) submit();
    } else if (key === "Backspace" && !isSeen) {
      event.preventDefault();
      draft.erase();
    } else if (!isShortcut(event) && /^(\S|Dead|Process|Backspace)$/u.test(key)) {
      field.focus({ preventScroll: true });
      if (!isSeen) field.setSelectionRange(field.value.length, field.value.length);
    }
  }

  field.setAttribute("autocorrect", "off");
  field.addEventListener("input", takeText);
  field.addEventListener("compositionstart", () => field.toggleAttribute("data-composing", true));
  field.addEventListener("compositionend", () => {
    field.removeAttribute("data-composing");
    takeText();
  });
  document.addEventListener("keydown", takeKey);
  const stopShowing = effect(showDraft);
  return () => {
    document.removeEventListener("keydown", takeKey);
    stopShowing();
  };
}

/** Pasting counts as typing. So does Control with Alt, with which some layouts type letters. */
const isShortcut = (event: KeyboardEvent): boolean =>
  (event.metaKey || event.ctrlKey) && !event.altKey && event.code !== "KeyV";
