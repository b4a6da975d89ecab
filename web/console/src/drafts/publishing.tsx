// Whether a draft is fit to publish, and the last look before it is.

import type { Schemas } from "guessd-client";
import { Button } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ActionButton, inWords, Outcome, useAction } from "../ui/action";
import { confirmed, Dialog } from "../ui/dialog";
import { Badge } from "../ui/layout";
import { useLoading, Waiting, type Loading } from "../ui/loading";
import { counted } from "../ui/words";
import { Changes } from "./changes";
import type { Draft } from "./draft";
import { Findings, findingsOf, type Finding } from "./findings";
import { forgetAllOf } from "./unsaved";

export type Review = Loading<Schemas["DraftReview"]>;

export const useReview = (draft: Draft): Review => useLoading(() => draft.review(), [draft.state.value.version]);

const FILE_NAMES: Record<string, string> = { "pack.toml": "the modes or details", "site.toml": "the settings" };

const nameOf = (path: string): string =>
  FILE_NAMES[path] ?? (path.startsWith("added/") ? "a picture or a sound" : path);

interface PublishingProps {
  draft: Draft;
  review: Review;
  /** The draft is of a game that is published already. */
  hasDailies?: boolean;
  /** Names a finding's place, or links to it. */
  where: (finding: Finding) => VNode | string;
  /** Called once the draft has been published or discarded. */
  onChange: () => void;
}

function Standing({ draft, review: { value, isFresh, error } }: PublishingProps): VNode {
  if (error) return <Badge tone="bad">{inWords(error)}</Badge>;
  if (!draft.state.value.has_changes) return <Badge tone="good">Published</Badge>;
  if (!isFresh) return <Badge>Checking…</Badge>;
  if (value?.faults.length) return <Badge tone="bad">{counted(value.faults.length, "fault")} to mend</Badge>;
  return <Badge tone="warn">Changes not published</Badge>;
}

export function Publishing(props: PublishingProps): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <span role="status">
        <Standing {...props} />
      </span>
      {props.draft.state.value.has_changes && (
        <Button class="primary" onClick={() => setOpen(true)}>
          Review and publish
        </Button>
      )}
      {isOpen && <ReviewDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function ReviewDialog(props: PublishingProps & { onClose: () => void }): VNode {
  const { draft, review, hasDailies, where, onChange, onClose } = props;
  const action = useAction();
  const seen = review.isFresh ? review.value : undefined;
  async function finish(work: Promise<void>): Promise<void> {
    await work;
    onChange();
    onClose();
  }
  async function discard(): Promise<void> {
    const consequence = "Everything that you have changed since the last publication is lost.";
    if (!(await confirmed("Discard the changes?", consequence, "Discard"))) return;
    await finish(draft.discard().then(() => forgetAllOf(draft.name)));
  }
  return (
    <Dialog title="Review and publish" class="wide" onClose={onClose}>
      {seen ? (
        <div class="stack" onClick={({ target }) => target instanceof HTMLAnchorElement && onClose()}>
          <p>
            {seen.faults.length ? "Mend these faults first." : "Players get this as soon as you publish."}{" "}
            {hasDailies &&
              !seen.faults.length &&
              "A daily that anyone has begun stays as it is, so that all play the same puzzle."}
          </p>
          <Findings all={findingsOf(seen)} where={where} />
          <Changes changes={seen.changes} />
          {seen.other_changes.length > 0 && (
            <p>You have changed {[...new Set(seen.other_changes.map(nameOf))].join(", ")}.</p>
          )}
        </div>
      ) : (
        <Waiting on={review} text="Checking. With many pictures or sounds, the first time takes a few minutes." />
      )}
      <Outcome of={action} />
      <div class="tools">
        <ActionButton
          class="primary"
          action={action}
          disabled={!seen || seen.faults.length > 0}
          does={() => finish(draft.publish(seen?.version ?? ""))}
        >
          Publish
        </ActionButton>
        <ActionButton class="danger last" action={action} does={discard}>
          Discard changes
        </ActionButton>
      </div>
    </Dialog>
  );
}
