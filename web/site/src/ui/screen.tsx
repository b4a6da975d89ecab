// What each screen gives the frame: a title, buttons for the header, and a place for the focus.

import { signal } from "@preact/signals";
import type { ComponentChildren, RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../language/catalogue";
import { isFramed, thisStay } from "../place";
import { siteName } from "../site";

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
  useLayoutEffect(
    () => void (document.title = title && title !== siteName ? `${title} · ${siteName}` : siteName),
    [title],
  );
}

const scrolls = new Map<string, number>();

/** Coming back to the screen finds it where it was left. */
export function useKeptScroll(): void {
  useLayoutEffect(() => {
    const place = location.hash || "#/";
    scrollTo(0, scrolls.get(place) ?? 0);
    thisStay().addEventListener("abort", () => scrolls.set(place, scrollY));
  }, []);
}

/** In a frame, taking the focus before the visitor has turned to the game would scroll the page around it. */
const mayTakeFocus = (): boolean => !isFramed || document.hasFocus();

/** For an element that takes the focus as it appears, so that a screen reader begins there. */
export function useFocus<Target extends HTMLElement>(isWanted = true): RefObject<Target | null> {
  const target = useRef<Target>(null);
  useLayoutEffect(() => {
    if (isWanted && mayTakeFocus()) target.current?.focus();
  }, [isWanted]);
  return target;
}

/** Each kind of board has one field with this class. */
export function focusGuess(): void {
  if (mayTakeFocus()) document.querySelector<HTMLElement>(".typing")?.focus({ preventScroll: true });
}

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
