// A room: its lobby, the countdown, and the player's game beside the others' colours.

import type { Pack, RoomFeed } from "guessd-client";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { t } from "../language/catalogue";
import { number, twoDigits } from "../language/formats";
import { isMember, noteRoom } from "../play/rooms";
import { guessd, readPack } from "../play/server";
import "../styles/room.css";
import { classes } from "../ui/controls";
import { NoticeLine, useNotice } from "../ui/notice";
import { useTitle } from "../ui/screen";
import { HostButton, LeaveButton } from "./buttons";
import { RoomGame } from "./game";
import { Lobby } from "./lobby";
import { isHost, ownResult } from "./members";
import { Rivals } from "./rivals";

const TICK_MS = 200;
const COUNTDOWN_SECONDS = 3;

export async function roomScreen(code: string, stay: AbortSignal): Promise<VNode | null> {
  const feed = await guessd.room(code);
  stay.addEventListener("abort", () => feed.close());
  if (stay.aborted) feed.close();
  // A device that slept has a stream that may be dead, and a clock that may have stood still.
  document.addEventListener("visibilitychange", () => document.hidden || feed.reconnect(), { signal: stay });
  for (const event of ["online", "offline"]) addEventListener(event, () => feed.reconnect(), { signal: stay });
  try {
    return <RoomScreen feed={feed} pack={await readPack(feed.room.pack)} />;
  } catch (error) {
    feed.close();
    throw error;
  }
}

/** The whole seconds until the round starts and until it ends, by the server's clock. */
function useSecondsLeft(feed: RoomFeed): [toStart: number, toEnd: number] {
  const { round } = feed.room;
  const until = (time = ""): number => Math.max(0, Math.ceil((Date.parse(time) - feed.now) / 1000)) || 0;
  const [, setShown] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setShown(until(round?.starts_at) + until(round?.ends_at)), TICK_MS);
    return () => clearInterval(timer);
  }, [round?.number]);
  return [until(round?.starts_at), until(round?.ends_at)];
}

function RoomScreen({ feed, pack }: { feed: RoomFeed; pack: Pack }): VNode {
  const notice = useNotice();
  const [, setChanges] = useState(0);
  const { room, state } = feed;
  const [toStart, toEnd] = useSecondsLeft(feed);
  const result = ownResult(room);
  const isInPlay = room.round?.over === false && state !== "gone";
  const isCountingDown = isInPlay && toStart > 0;
  const isPlaying = isInPlay && result !== undefined;
  const title = t("room.title", { code: room.code });

  useTitle(title);
  useLayoutEffect(() => feed.subscribe(() => setChanges((count) => count + 1)), []);
  useEffect(() => void (isMember(room) && noteRoom(room)), [isMember(room)]);

  return (
    <div class={classes("room", room.play === "together" && !isHost(room) && "as-guest")}>
      <h1 class="unseen">{title}</h1>
      <div class="race">
        <p class="trouble" role="alert">
          {state !== "connected" && t(`room.${state}`)}
        </p>
        {isInPlay && (
          <div class={classes("clock", isCountingDown && "countdown")}>
            {isPlaying && <LeaveButton feed={feed} room={room} notice={notice} label={t("room.leaveShort")} />}
            <p role="timer" dir="ltr">
              {isCountingDown
                ? number(Math.min(COUNTDOWN_SECONDS, toStart))
                : `${number(Math.floor(toEnd / 60))}:${twoDigits(toEnd % 60)}`}
            </p>
            {isPlaying && <HostButton feed={feed} room={room} notice={notice} />}
          </div>
        )}
        {isPlaying && <NoticeLine notice={notice} />}
        {isInPlay && <Rivals room={room} />}
      </div>
      {state !== "gone" && !isPlaying && <Lobby feed={feed} room={room} pack={pack} />}
      {result && !isCountingDown && <RoomGame key={room.round?.number} feed={feed} room={room} result={result} />}
    </div>
  );
}
