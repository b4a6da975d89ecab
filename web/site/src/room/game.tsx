// The player's game in a room's round, which follows the room.

import { nullOn, type Game, type Room, type RoomFeed, type Schemas } from "guessd-client";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { OpenBoard, Play } from "../game/play";
import { openTable, Table } from "../game/table";
import { t } from "../language/catalogue";
import { outcomeWords } from "../language/people";
import { call, readPack } from "../play/server";
import { NoticeLine, useAnswer, useNotice } from "../ui/notice";
import { memberName, type RoomProps } from "./members";

const ASK_AGAIN_MS = 500;

/** Null for a round that was over before the player had a game in it. */
async function ownGame(feed: RoomFeed, stay: AbortSignal): Promise<Game | null> {
  const path = { code: feed.room.code };
  while (!stay.aborted) {
    const game = await call("get", "/v1/rooms/{code}/games/me", { path }).catch(
      nullOn("round_not_started", "game_not_found"),
    );
    if (game || feed.room.round?.over) return game;
    // The replica that answered may have a clock that is behind.
    await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
  }
  return null;
}

export function RoomGame({ feed, room, result }: RoomProps & { result: Schemas["RoundResult"] }): VNode {
  const notice = useNotice();
  const [shown] = useState(() => new AbortController());
  const table = useAnswer(notice, async (): Promise<OpenBoard | null> => {
    const game = await ownGame(feed, shown.signal);
    return game && openTable({ pack: await readPack(game.pack, game.revision), game, isOwn: true, stay: shown.signal });
  });
  useEffect(() => () => shown.abort(), []);

  useEffect(() => {
    const game = table?.play.match.game;
    const isBehind = game && (result.marks.length > game.turns.length || (room.round?.over && !game.reveal));
    if (isBehind) table.play.match.refresh();
  }, [table, room]);

  if (!table) return <NoticeLine notice={notice} />;
  return (
    <>
      <p class="muted news" role="status">
        {!room.round?.over && news(room, result, table.play)}
      </p>
      <Table {...table} isInRoom />
    </>
  );
}

function news(room: Room, result: Schemas["RoundResult"], play: Play): string {
  if (room.play === "together") {
    const turn = play.state.value.game.turns.at(-1);
    return turn
      ? t("room.guessBy", { number: turn.number, name: memberName(room, turn.player) })
      : t("room.anyoneMayGuess");
  }
  if (result.status === "playing") return "";
  return t("room.waitingForOthers", { outcome: outcomeWords(result.status, result.marks.length) });
}
