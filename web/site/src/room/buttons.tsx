// The ways out of a room that is stuck: leaving, ending the round, and taking over from a host who has gone.

import type { VNode } from "preact";
import { t } from "../language/catalogue";
import { linkTo } from "../place";
import { forgetRoom, noteRoom } from "../play/rooms";
import { Button } from "../ui/controls";
import { confirmed } from "../ui/dialog";
import type { Notice } from "../ui/notice";
import { isHost, memberName, ownResult, type RoomProps } from "./members";

type Props = RoomProps & { notice: Notice };

export function LeaveButton({ feed, room, notice, label }: Props & { label: string }): VNode {
  async function leave(): Promise<void> {
    // The room is forgotten first, so that the lobby does not take the player's leaving for a removal by the host.
    forgetRoom(room.code);
    await feed.leave().catch((error) => {
      noteRoom(room);
      throw error;
    });
    location.assign(linkTo());
  }

  async function askToLeave(): Promise<void> {
    const isInGame = room.round?.over === false && ownResult(room)?.status === "playing";
    const question = { title: t("room.leaveQuestion"), consequence: t("room.leaveCosts"), yes: t("room.leaveShort") };
    if (!isInGame || (await confirmed(question))) notice.attempt(leave, leave);
  }

  return (
    <Button class="quiet" onClick={askToLeave}>
      {label}
    </Button>
  );
}

/** For the host it ends the round in play. For another member it makes them host, if the host does not answer. */
export function HostButton({ feed, room, notice }: Props): VNode | null {
  async function askToEnd(): Promise<void> {
    const question = { title: t("room.endQuestion"), consequence: t("room.endCosts"), yes: t("room.end") };
    if (await confirmed(question)) notice.attempt(() => feed.endRound(room.round?.number));
  }

  async function takeOver(): Promise<void> {
    notice.say(t("room.askingHost", { name: memberName(room, room.host) }));
    if (await feed.takeOver()) return notice.say(t("room.youAreHost"));
    const { claim, host } = feed.room;
    notice.say(
      t(claim ? "room.otherIsAsking" : "room.hostIsHere", { name: memberName(feed.room, claim?.player ?? host) }),
    );
  }

  if (isHost(room) && room.round?.over !== false) return null;
  return (
    <Button class="quiet" onClick={isHost(room) ? askToEnd : () => notice.attempt(takeOver)}>
      {t(isHost(room) ? "room.end" : "room.takeOver")}
    </Button>
  );
}
