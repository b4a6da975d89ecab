// What can be done to a game as a whole.

import type { Schemas } from "guessd-client";
import type { VNode } from "preact";
import { call, PATIENT, saveFile } from "../api";
import type { Draft } from "../drafts/draft";
import { forgetAllOf } from "../drafts/unsaved";
import { goTo } from "../place";
import { ActionButton, Outcome, useAction } from "../ui/action";
import { confirmed } from "../ui/dialog";
import { Card } from "../ui/layout";

export function Download({ id }: { id: string }): VNode {
  const action = useAction();
  const download = async (): Promise<void> =>
    saveFile(await call("get", "/v1/packs/{pack}/folder", { path: { pack: id }, ...PATIENT }), `${id}.zip`);
  return (
    <div class="tools">
      <ActionButton action={action} does={download}>
        {action.isBusy ? "Downloading…" : "Download as a folder"}
      </ActionButton>
      <Outcome of={action} />
    </div>
  );
}

interface ManageProps {
  draft: Draft;
  summary: Schemas["DraftSummary"] | null;
  onChange: () => void;
}

export function Manage({ draft, summary, onChange }: ManageProps): VNode {
  const action = useAction();
  const [path, live] = [{ pack: draft.name }, summary?.pack];
  async function changeLive(work: Promise<unknown>, news: string): Promise<string> {
    await work.finally(onChange);
    await draft.refresh();
    return news;
  }
  async function undo(): Promise<string> {
    const consequence = "Players get the game as it was before. Your changes are kept, and you can publish them again.";
    if (!live || !(await confirmed("Undo the last publication?", consequence, "Undo"))) return "";
    return changeLive(
      call("post", "/v1/packs/{pack}/undo", { path, body: { revision: live.revision } }),
      "It is undone.",
    );
  }
  async function withdraw(): Promise<string> {
    const consequence = "Nobody can start it any more. It stays here, and you can publish it again.";
    if (!(await confirmed("Take this game offline?", consequence, "Take offline"))) return "";
    return changeLive(call("delete", "/v1/packs/{pack}", { path }), "It is offline.");
  }
  async function remove(): Promise<void> {
    if (!(await confirmed("Delete this game?", "All of its entries and files are lost for good.", "Delete"))) return;
    await draft.discard();
    forgetAllOf(draft.name);
    goTo("games");
  }
  return (
    <Card title="The whole game">
      {live && <Download id={draft.name} />}
      <div class="tools">
        {summary?.can_undo && (
          <ActionButton action={action} does={undo}>
            Undo the last publication
          </ActionButton>
        )}
        <ActionButton class="danger" action={action} does={live ? withdraw : remove}>
          {live ? "Take offline" : "Delete this game"}
        </ActionButton>
      </div>
      <Outcome of={action} />
    </Card>
  );
}
