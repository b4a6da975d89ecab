// Moving pegs, by pointer or by arrow key. Pointer events work by touch too, as HTML's own dragging does not.

/** @import { CodeDraft } from "./code-draft.js" */
import { h } from "../dom.js";

/** A shorter move is a tap. */
const DRAG_PIXELS = 6;

/** @param {EventTarget | null} target @param {string} selector */
function closest(target, selector) {
  const found = target instanceof Element ? target.closest(selector) : null;
  return found instanceof HTMLElement ? found : null;
}

/** @param {HTMLElement} board @param {HTMLElement[]} places @param {CodeDraft} draft */
export function enableDragging(board, places, draft) {
  let wasDragged = false;

  /** A peg from the row swaps with the one it lands on, and leaves if it lands far from the row. @param {HTMLElement} source @param {PointerEvent} end */
  function drop(source, end) {
    const [from, to] = [places.indexOf(source), placeNear(places, end)];
    // A tap on the palette that slipped a little is still a tap.
    wasDragged = from >= 0 || closest(document.elementFromPoint(end.x, end.y), ".source") !== source;
    if (!wasDragged) return;
    if (from < 0) draft.put(to, source.dataset.id ?? "");
    else if (to < 0) draft.put(from, "");
    else draft.swap(from, to);
  }

  board.addEventListener("pointerdown", (start) => {
    const source = closest(start.target, ".source, .place");
    wasDragged = false;
    if (source?.dataset.id && start.button === 0) follow(start, source, (end) => drop(source, end));
  });
  // A drag that ends where it began is followed by a click, which would take the peg out. A key's click has no `detail`.
  board.addEventListener("click", (event) => wasDragged && event.detail > 0 && event.stopPropagation(), { capture: true });
  // Else a quick drag counts as a fling, and the browser swallows the next tap.
  board.addEventListener("touchmove", (event) => closest(event.target, ".source, .place") && event.preventDefault(), { passive: false });
  board.addEventListener("keydown", (event) => {
    const from = places.findIndex((place) => place === event.target);
    const to = from + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? NaN);
    if (from < 0 || !places[to]) return;
    draft.swap(from, to);
    places[to].focus();
  });
}

/** The nearest place that is within a peg's width or so, or -1. @param {HTMLElement[]} places @param {PointerEvent} pointer */
function placeNear(places, { x, y }) {
  const boxes = places.map((place) => place.getBoundingClientRect());
  const distances = boxes.map((box) => Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) / box.width);
  const least = Math.min(...distances);
  return least <= 1.2 ? distances.indexOf(least) : -1;
}

/** @param {PointerEvent} start @param {HTMLElement} source @param {(end: PointerEvent) => void} drop Not called for a tap. */
function follow(start, source, drop) {
  const ghost = h("span", "ghost", source.firstChild?.cloneNode(true));
  const ended = new AbortController();
  const { signal } = ended;
  signal.addEventListener("abort", () => ghost.remove());

  addEventListener("pointermove", (move) => {
    if (!ghost.isConnected && Math.hypot(move.x - start.x, move.y - start.y) > DRAG_PIXELS) document.body.append(ghost);
    ghost.style.translate = `${move.x}px ${move.y}px`;
  }, { signal });
  addEventListener("pointercancel", () => ended.abort(), { signal });
  addEventListener("pointerup", (end) => {
    if (ghost.isConnected) drop(end);
    ended.abort();
  }, { signal });
}
