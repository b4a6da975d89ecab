// Groups, which the page calls leagues, and their members.

import type { VNode } from "preact";
import { call, PATIENT } from "../api";
import { linkTo } from "../place";
import { ActionButton, Outcome, useAction } from "../ui/action";
import { confirmed } from "../ui/dialog";
import { Card } from "../ui/layout";
import { counted } from "../ui/words";
import { Paged } from "./pages";
import { PlayerTable } from "./table";

export function Groups(): VNode {
  const action = useAction();
  async function remove(group: string): Promise<void> {
    const consequence = "Everyone leaves it. They keep their own stats, and could join it again.";
    if (await confirmed(`Delete ${group}?`, consequence, "Delete"))
      await call("delete", "/v1/groups/{group}", { path: { group }, ...PATIENT });
  }
  return (
    <Card title="Groups">
      <p class="muted">On the page these are leagues. The one that was joined last comes first.</p>
      <Paged read={(query) => call("get", "/v1/groups", { query })} none="There are none.">
        {(groups, reload) => (
          <ul class="rows">
            {groups.map(({ group, members }) => (
              <li key={group} class="line">
                <a class="grows" href={linkTo("players", "groups", group)}>
                  <bdi>{group}</bdi>
                </a>
                <small>{counted(members, "member")}</small>
                <ActionButton
                  class="danger"
                  action={action}
                  aria-label={`Delete ${group}`}
                  does={() => remove(group).then(reload)}
                >
                  Delete
                </ActionButton>
              </li>
            ))}
          </ul>
        )}
      </Paged>
      <Outcome of={action} />
    </Card>
  );
}

export function Members({ group }: { group: string }): VNode {
  const remove = {
    verb: "Remove",
    consequence: "They leave this group, and could join it again.",
    apply: (id: string) => call("delete", "/v1/groups/{group}/members/{id}", { path: { group, id } }),
  };
  return (
    <Card title={group}>
      <Paged
        read={(query) => call("get", "/v1/groups/{group}/members", { path: { group }, query })}
        none="It has no members."
      >
        {(members, reload) => (
          <PlayerTable
            headings={[]}
            rows={members.map((player) => ({ player, cells: [] }))}
            measure={remove}
            onChange={reload}
          />
        )}
      </Paged>
    </Card>
  );
}
