// Finding players: among all, on a leaderboard, or in a group.

import { nullOn, type Schemas } from "guessd-client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call, type Page } from "../api";
import { linkTo, place } from "../place";
import { TextField } from "../ui/fields";
import { Badge, Card, Tabs, Title } from "../ui/layout";
import { useSettled } from "../ui/loading";
import { dateInWords } from "../ui/words";
import { Groups, Members } from "./groups";
import { Leaderboards } from "./leaderboards";
import { Paged } from "./pages";
import { PlayerTable } from "./table";

const TABS = { all: "Everyone", leaderboards: "Leaderboards", groups: "Groups" };

export function PlayersScreen(): VNode {
  const [, tab = "all", group] = place.value;
  return (
    <>
      <Title title="Players" />
      <Tabs
        current={linkTo("players", tab)}
        tabs={Object.entries(TABS).map(([id, label]) => [label, linkTo("players", id)])}
      />
      {contentOf(tab, group)}
    </>
  );
}

function contentOf(tab: string, group: string | undefined): VNode {
  if (tab === "leaderboards") return <Leaderboards />;
  if (group) return <Members key={group} group={group} />;
  return tab === "groups" ? <Groups /> : <Everyone />;
}

/** Finds by id if `sought` looks like one, and otherwise by name. No name is as long as an id. */
async function find(sought: string, query: object): Promise<Page<Schemas["Player"]>> {
  if (!/^[\da-f-]{36}$/i.test(sought))
    return call("get", "/v1/players", { query: { ...query, name: sought || undefined } });
  const player = await call("get", "/v1/players/{id}", { path: { id: sought } }).catch(nullOn("player_not_found"));
  return { items: player ? [player] : [], next_cursor: null };
}

function Everyone(): VNode {
  const [typed, setTyped] = useState("");
  const sought = useSettled(typed.trim());
  return (
    <Card title="Newest first">
      <TextField label="Find by whole name or by id" type="search" value={typed} onChange={setTyped} />
      <Paged
        key={sought}
        read={(query) => find(sought, query)}
        none={sought ? "Nobody has that name or id." : "Nobody has played yet."}
      >
        {(players, reload) => (
          <PlayerTable
            headings={["Joined", "Groups", "Status"]}
            rows={players.map((player) => ({
              player,
              cells: [
                dateInWords(player.created_at),
                player.groups.length,
                player.banned && <Badge tone="bad">Banned</Badge>,
              ],
            }))}
            onChange={reload}
          />
        )}
      </Paged>
    </Card>
  );
}
