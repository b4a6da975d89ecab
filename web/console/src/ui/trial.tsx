// A trial: a game that only the operator can see, on the players' page in a frame.

import type { Schemas } from "guessd-client";
import { Button } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { ROOT } from "../api";
import { Dialog } from "./dialog";
import { Loaded, useLoading } from "./loading";

/** The page's own buttons for another game would ask for what players have, and not for what is being tried. */
const TRIAL_STYLE = ".verdict .buttons, .actions :nth-last-child(2), .brand { display: none !important }";

function styleAsTrial({ currentTarget }: { currentTarget: HTMLIFrameElement }): void {
  const page = currentTarget.contentWindow as (Window & typeof globalThis) | null;
  if (!page) return;
  const sheet = new page.CSSStyleSheet();
  sheet.replaceSync(TRIAL_STYLE);
  page.document.adoptedStyleSheets = [sheet];
}

export function TrialDialog(props: {
  title: string;
  begin: () => Promise<Schemas["Trial"]>;
  onClose: () => void;
}): VNode {
  const trial = useLoading(props.begin);
  return (
    <Dialog title={props.title} class="trial" onClose={props.onClose}>
      <Loaded from={trial}>
        {({ url }) => (
          <>
            <iframe key={url} title="The game" src={new URL(url, ROOT).href} onLoad={styleAsTrial} />
            <div class="heading">
              <small>Only you can see this game, and it is on no leaderboard.</small>
              <Button onClick={trial.reload}>Start again</Button>
            </div>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
