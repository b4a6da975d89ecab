import type { Entry } from "guessd-client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { classes } from "./controls";

/** A maker names their pictures as they like. `icon` is the small one, and any other may be large. */
export const smallPicture = ({ images }: Entry): string | undefined => images.icon ?? Object.values(images)[0];

export function largePicture({ images }: Entry): string | undefined {
  return images.loading ?? Object.entries(images).find(([name]) => name !== "icon")?.[1] ?? images.icon;
}

/** A picture over the first letter of `name`, which shows where there is none. */
export function Picture({ name, url, isLarge }: { name: string; url?: string | null; isLarge?: boolean }): VNode {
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
