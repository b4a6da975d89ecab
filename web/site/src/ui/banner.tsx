// News that outlasts a screen. It stays until it is closed.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { t } from "../language/catalogue";
import type { Action } from "../trouble";
import { IconButton } from "./controls";
import { ActionButton } from "./notice";

const news = signal<{ text: string; action?: Action } | null>(null);

export const announce = (text: string, action?: Action): void => void (news.value = { text, action });

export const dismissNews = (): void => void (news.value = null);

export function Banner(): VNode {
  return (
    <div class="banner" role="alert">
      {news.value && (
        <>
          <p>
            {news.value.text} {news.value.action && <ActionButton action={news.value.action} />}
          </p>
          <IconButton icon="absent" label={t("page.dismiss")} onClick={dismissNews} />
        </>
      )}
    </div>
  );
}
