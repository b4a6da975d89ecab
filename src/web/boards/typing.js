// The real keyboard. It types into a text field, so that dead keys, input methods and paste all work.

/** @import { Draft, Pack } from "../types.js" */
import { h } from "../dom.js";

/**
 * An unseen field shows through the row's tiles, and calls up no keyboard on a phone.
 * @param {{ pack: Pack, draft: Draft, submit: () => void, isSeen: boolean, signal: AbortSignal }} setup
 */
export function typingField({ pack, draft, submit, isSeen, signal }) {
  const field = h("input", {
    class: isSeen ? "typing" : "typing unseen", inputmode: isSeen ? null : "none", "aria-label": "Type your guess", lang: pack.language,
    dir: "auto", autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false", enterkeyhint: "send",
  });
  let isComposing = false;

  /** Changing the text under an input method would break off what it is composing. */
  function update() {
    if (!isComposing && field.value !== draft.text) field.value = draft.text;
  }

  function takeFocus() {
    field.focus({ preventScroll: true });
    if (!isSeen) field.setSelectionRange(field.value.length, field.value.length);
  }

  /** A field that loses the focus has its input method finish. */
  function endComposition() {
    if (!isComposing) return;
    field.blur();
    takeFocus();
  }

  field.addEventListener("input", () => draft.type(field.value, isComposing));
  field.addEventListener("compositionstart", () => (isComposing = true));
  field.addEventListener("compositionend", () => draft.type(field.value, (isComposing = false)));

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isOnControl = target instanceof Element && target.matches("a, button:not(.place)");
    // Safari ends a composition before it sends the key that ended it, with this code.
    if (isComposing || event.keyCode === 229 || !field.checkVisibility() || document.querySelector("dialog[open]")) return;
    if (key === "Enter" && !isOnControl) {
      event.preventDefault();
      if (!event.repeat) submit();
    } else if (key === "Backspace" && !isSeen) {
      event.preventDefault();
      draft.erase();
    } else {
      const isShortcut = (event.metaKey || event.ctrlKey) && !event.altKey && event.code !== "KeyV";
      if (!isShortcut && /^(\S|Dead|Process|Backspace)$/u.test(key)) takeFocus();
    }
  }, { signal });

  return { field, update, endComposition };
}
