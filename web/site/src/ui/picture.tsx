import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { classes } from "./controls";

/** A picture over the first letter of `name`, which shows where there is none. */
export function Picture({ name, url, isLarge }: { name: string; url?: string; isLarge?: boolean }): VNode {
  const [fate, setFate] = useState<"loaded" | "failed" | null>(null);
  return (
    <span class={classes("picture", isLarge && "portrait", fate)} aria-hidden="true">
      {[...name][0]}
      {url && fate !== "failed" && (
        <img loading="lazy" src={url} alt="" onLoad={() => setFate("loaded")} onError={() => setFate("failed")} />
      )}
    </span>
  );
}
