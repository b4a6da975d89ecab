// Text for the player to take elsewhere.

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../language/catalogue";
import { Button, Field } from "./controls";

/** Shows all of `text`, and copies it on request. */
export function CopyBox({ label, text, copiesAtOnce }: { label: string; text: string; copiesAtOnce?: boolean }): VNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const [isCopied, setCopied] = useState<boolean | null>(null);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      setCopied(false);
    }
  }

  useLayoutEffect(() => {
    const area = box.current;
    if (!area) return;
    if (copiesAtOnce) copy();
    // How many lines the text wraps to depends on the width.
    const fit = (): string => (area.style.height = `${area.scrollHeight + area.offsetHeight - area.clientHeight}px`);
    const watcher = new ResizeObserver(() => requestAnimationFrame(fit));
    watcher.observe(area);
    return () => watcher.disconnect();
  }, [text]);

  return (
    <div class="copy">
      <div class="inline">
        <Field label={label}>
          <textarea ref={box} readonly rows={1} dir="ltr" value={text} onFocus={() => box.current?.select()} />
        </Field>
        <Button onClick={copy}>{t("copy.copy")}</Button>
      </div>
      <small role="status">{isCopied !== null && t(isCopied ? "copy.copied" : "copy.select")}</small>
    </div>
  );
}

/**
 * A box, and the action that fills and copies it. The text is made ahead, since Safari lets a page copy only in the
 * moment of a tap.
 */
export function useSharing(
  label: string,
  makeText: () => Promise<string>,
): [box: VNode | null, share: () => Promise<void>] {
  const [ahead] = useState(() => makeText().catch(() => null));
  const [box, setBox] = useState<VNode | null>(null);
  async function share(): Promise<void> {
    const text = (await ahead) ?? (await makeText());
    // A new key makes a new box, which copies again.
    setBox(<CopyBox key={Symbol()} label={label} text={text} copiesAtOnce />);
  }
  return [box, share];
}
