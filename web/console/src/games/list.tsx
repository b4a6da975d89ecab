// All the games, and the start of a new one.

import type { Schemas } from "guessd-client";
import { Form } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { keep } from "../drafts/unsaved";
import { choicesKey } from "../import/choices";
import { goTo, linkTo } from "../place";
import { TextField } from "../ui/fields";
import { Badge, Card, Title } from "../ui/layout";
import { Loaded, useLoading } from "../ui/loading";
import { counted, freeId } from "../ui/words";
import { isOwn, readGames, titleOf } from "./summaries";

export function GamesScreen(): VNode {
  const games = useLoading(readGames);
  return (
    <>
      <Title title="Games" />
      <Loaded from={games}>
        {(all) => (
          <>
            {all.some(isOwn) && <GameList title="Your games" games={all.filter(isOwn)} />}
            <NewGame taken={all.map(({ id }) => id)} />
            {!all.every(isOwn) && <GameList title="Built in" games={all.filter((game) => !isOwn(game))} />}
          </>
        )}
      </Loaded>
    </>
  );
}

function GameList({ title, games }: { title: string; games: Schemas["DraftSummary"][] }): VNode {
  return (
    <Card title={title}>
      <ul class="rows">
        {games.map((game) => (
          <li key={game.id}>
            <a class="line" href={linkTo("games", game.id)}>
              <span class="grows">
                <b dir="auto">{titleOf(game)}</b>
                {game.pack && <small>{counted(game.pack.presets.length, "mode")}</small>}
              </span>
              {!game.pack && <Badge tone="warn">Not published</Badge>}
              {game.origin === "upload" && game.has_changes && <Badge tone="warn">Changes not published</Badge>}
              {game.origin === "folder" && <Badge>Read-only</Badge>}
            </a>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function NewGame({ taken }: { taken: string[] }): VNode {
  const [name, setName] = useState("");
  function start(): void {
    const id = freeId(name, taken);
    keep(choicesKey(id), { name: name.trim() });
    goTo("games", id);
  }
  return (
    <Card title="Make a game">
      <p>Bring a spreadsheet with a row for each thing to guess, a list of words, or a folder of pictures or songs.</p>
      <Form class="inline" onSubmit={start}>
        <TextField label="The game's name" placeholder="Beastdle" required value={name} onChange={setName} />
        <button class="primary">Start</button>
      </Form>
    </Card>
  );
}
