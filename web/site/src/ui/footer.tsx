// The foot of a screen: the site's pages and links, and whom to credit.

import type { Pack } from "guessd-client";
import type { VNode } from "preact";
import { t } from "../language/catalogue";
import { isFramed } from "../place";
import { site } from "../site";

export function Footer({ packs }: { packs: Pack[] }): VNode {
  const credits = new Set(packs.flatMap((pack) => pack.credit ?? []));
  return (
    <footer>
      <p class="site-links">
        {site.pages?.map(({ id, title }) => (
          <a href={`pages/${encodeURIComponent(id)}`} target={isFramed ? "_blank" : undefined}>
            {title}
          </a>
        ))}
        {site.links?.map(({ title, url }) => (
          <a href={url} target="_blank">
            {title}
          </a>
        ))}
        {!site.name && <a href="docs">{t("home.api")}</a>}
      </p>
      {[...credits].map((credit) => (
        <p dir="auto">{credit}</p>
      ))}
      {site.name && <p>{t("home.madeWith")}</p>}
    </footer>
  );
}
