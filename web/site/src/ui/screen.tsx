// What each screen gives the frame: a title, buttons for the header, and a place for the focus.

import { signal } from "@preact/signals";
import type { ComponentChildren, RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../language/catalogue";

export const tools = signal<ComponentChildren>(null);

export function useTools(buttons: ComponentChildren): void {
  useLayoutEffect(() => {
    tools.value = buttons;
    return () => {
      if (tools.peek() === buttons) tools.value = null;
    };
  }, []);
}

export function useTitle(title?: string): void {
  useLayoutEffect(() => void (document.title = title ? `${title} · guessd` : "guessd"), [title]);
}

/** For an element that takes the focus as it appears, so that a screen reader begins there. */
export function useFocus<Target extends HTMLElement>(isWanted = true): RefObject<Target | null> {
  const target = useRef<Target>(null);
  useLayoutEffect(() => {
    if (isWanted) target.current?.focus();
  }, [isWanted]);
  return target;
}

/** Each kind of board has one field with this class. */
export const focusGuess = (): void => document.querySelector<HTMLElement>(".typing")?.focus({ preventScroll: true });

/** A screen that is one card. */
export function CardScreen({ title, children }: { title: string; children: ComponentChildren }): VNode {
  useTitle(title);
  return (
    <section class="card narrow">
      <h1 ref={useFocus()} tabindex={-1}>
        {title}
      </h1>
      {children}
      <a class="button" href="#/">
        {t("page.allGames")}
      </a>
    </section>
  );
}
