// What needs the operator's attention.

import type { Schemas } from "guessd-client";
import type { VNode } from "preact";
import { linkTo } from "../place";
import { Card } from "../ui/layout";

/** Only the browser knows how it reached the server. */
const PLAIN_HTTP: Schemas["Notice"] = {
  about: "proxy",
  text: "This connection is not encrypted, so anyone on the way can take over your session. Put the site behind HTTPS.",
  pack: null,
};

export const noticesOf = (notices: Schemas["Notice"][]): Schemas["Notice"][] =>
  isSecureContext ? notices : [PLAIN_HTTP, ...notices];

export function Notices({ notices }: { notices: Schemas["Notice"][] }): VNode | null {
  const all = noticesOf(notices);
  if (!all.length) return null;
  return (
    <Card title="Needs attention">
      <ul class="findings">
        {all.map(({ about, text, pack }) => (
          <li class="warning">
            {text} {about === "site" && <a href={linkTo("site")}>Choose its games</a>}
            {pack && <a href={linkTo("games", pack)}>Open the game</a>}
          </li>
        ))}
      </ul>
    </Card>
  );
}
