// Moving pegs, by pointer or by arrow key. Pointer events work by touch too, as HTML's own dragging does not.

import type { CodeDraft } from "./code-draft";

/** A shorter move is a tap. */
const DRAG_PIXELS = 6;
/** A peg in the palette, or a place in the row. */
const HOLDERS = ".source, .place";
const ARROW_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

function closest(target: EventTarget | null, selector: string): HTMLElement | null {
  return target instanceof Element ? target.closest<HTMLElement>(selector) : null;
}

export function enableDragging(board: HTMLElement, draft: CodeDraft): void {
  const places = (): HTMLElement[] => [...board.querySelectorAll<HTMLElement>(".place")];
  let wasDragged = false;

  /** A peg from the row swaps with the one it lands on, and leaves if it lands far from the row. */
  function drop(source: HTMLElement, end: PointerEvent): void {
    const from = places().indexOf(source);
    const to = placeNear(places(), end);
    // A tap on the palette that slipped a little is still a tap.
    wasDragged = from >= 0 || closest(document.elementFromPoint(end.x, end.y), ".source") !== source;
    if (!wasDragged) return;
    if (from < 0) draft.put(to, source.dataset.id ?? "");
    else if (to < 0) draft.put(from, "");
    else draft.swap(from, to);
  }

  board.addEventListener("pointerdown", (start) => {
    const source = closest(start.target, HOLDERS);
    wasDragged = false;
    if (source?.dataset.id && start.button === 0) follow(start, source, (end) => drop(source, end));
  });
  // A drag that ends where it began is followed by a click, which would take the peg out. A key's click has no `detail`.
  board.addEventListener("click", (event) => wasDragged && event.detail > 0 && event.stopPropagation(), true);
  // Otherwise a quick drag counts as a fling, and the browser swallows the next tap.
  board.addEventListener("touchmove", (event) => closest(event.target, HOLDERS) && event.preventDefault(), {
    passive: false,
  });
  board.addEventListener("keydown", (event) => {
    const from = places().findIndex((place) => place === event.target);
    const to = from + (ARROW_STEPS[event.key] ?? NaN);
    if (from < 0 || !places()[to]) return;
    draft.swap(from, to);
    places()[to]?.focus();
  });
}

/** The nearest place that is within a peg's width or so, or -1. */
function placeNear(places: HTMLElement[], { x, y }: PointerEvent): number {
  const boxes = places.map((place) => place.getBoundingClientRect());
  const distances = boxes.map((box) => Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) / box.width);
  const least = Math.min(...distances);
  return least <= 1.2 ? distances.indexOf(least) : -1;
}

/** A copy of the peg follows the pointer. `drop` is not called for a tap. */
function follow(start: PointerEvent, source: HTMLElement, drop: (end: PointerEvent) => void): void {
  const ghost = Object.assign(document.createElement("span"), { className: "ghost" });
  ghost.append(source.firstChild?.cloneNode(true) ?? "");
  const ended = new AbortController();
  const { signal } = ended;
  signal.addEventListener("abort", () => ghost.remove());

  function move({ x, y }: PointerEvent): void {
    if (!ghost.isConnected && Math.hypot(x - start.x, y - start.y) > DRAG_PIXELS) document.body.append(ghost);
    ghost.style.translate = `${x}px ${y}px`;
  }

  function letGo(end: PointerEvent): void {
    if (ghost.isConnected) drop(end);
    ended.abort();
  }

  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", letGo, { signal });
  addEventListener("pointercancel", () => ended.abort(), { signal });
}
