// Moving pegs, by pointer or by arrow key. Pointer events work by touch too, as HTML's own dragging does not.

/** @import { Draft } from "./draft.js" */
import { h } from "../dom.js";

/** A shorter move is a tap. */
const DRAG_PIXELS = 6;

/** @param {EventTarget | null} target @param {string} selector */
function closest(target, selector) {
  const found = target instanceof Element ? target.closest(selector) : null;
  return found instanceof HTMLElement ? found : null;
}

/** @param {HTMLElement} board @param {Draft} draft */
export function enableDragging(board, draft) {
  board.addEventListener("pointerdown", (start) => {
    const source = closest(start.target, ".source, .place");
    if (source?.dataset.id && start.button === 0) follow(start, source, draft);
  });
  // Else a quick drag counts as a fling, and the browser swallows the next tap.
  board.addEventListener("touchmove", (event) => closest(event.target, ".source, .place") && event.preventDefault(), { passive: false });
  board.addEventListener("keydown", (event) => {
    const place = closest(event.target, ".place");
    const neighbour = closest({ ArrowLeft: place?.previousSibling, ArrowRight: place?.nextSibling }[event.key] ?? null, ".place");
    if (!place || !neighbour) return;
    draft.swap(Number(place.dataset.at), Number(neighbour.dataset.at));
    neighbour.focus();
  });
}

/** A peg from the row swaps with the one it lands on, and leaves if it lands elsewhere. @param {PointerEvent} start @param {HTMLElement} source @param {Draft} draft */
function follow(start, source, draft) {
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
    const wasDragged = ghost.isConnected;
    ended.abort();
    const target = closest(document.elementFromPoint(end.x, end.y), ".source, .place");
    // Where it ends on its source, the browser sends a click, which does what a tap does.
    if (!wasDragged || target === source) return;
    const [from, to] = [source.dataset.at, target?.dataset.at];
    if (from && to) draft.swap(Number(from), Number(to));
    else if (to) draft.put(Number(to), source.dataset.id ?? null);
    else if (from) draft.put(Number(from), null);
  }, { signal });
}
