// A long list, a page at a time.

import { Button } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Page } from "../api";
import { Loaded, useLoading } from "../ui/loading";

const PAGE = 50;

interface PagedProps<Item> {
  /** Give the element a new `key` when this reads another list. */
  read: (query: { cursor?: string; limit: number }) => Promise<Page<Item>>;
  /** What stands in for an empty list. */
  none: string;
  children: (items: Item[], reload: () => void) => VNode;
}

export function Paged<Item>({ read, none, children }: PagedProps<Item>): VNode {
  const [cursors, setCursors] = useState<string[]>([]);
  const page = useLoading(() => read({ cursor: cursors.at(-1), limit: PAGE }), [cursors]);
  return (
    <Loaded from={page}>
      {({ items, next_cursor: next }) => (
        <>
          {items.length ? children(items, page.reload) : <p class="muted">{next ? "Nothing on this page." : none}</p>}
          <div class="tools">
            {cursors.length > 0 && <Button onClick={() => setCursors(cursors.slice(0, -1))}>Previous</Button>}
            {next && (
              <Button disabled={!page.isFresh} onClick={() => setCursors([...cursors, next])}>
                Next
              </Button>
            )}
          </div>
        </>
      )}
    </Loaded>
  );
}
