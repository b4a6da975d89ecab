// Who is who in a room.

import type { Room, RoomFeed, Schemas } from "guessd-client";
import { t } from "../language/catalogue";
import { playerName } from "../language/people";
import { isMember } from "../play/rooms";
import { guessd } from "../play/server";

/** `room` is `feed.room` as it was when this drawing began. */
export interface RoomProps {
  feed: RoomFeed;
  room: Room;
}

export const isHost = (room: Room): boolean => room.host !== null && room.host === guessd.player.id;

/** One who has left may have a result, but is given no game. */
export function ownResult(room: Room): Schemas["RoundResult"] | undefined {
  return isMember(room) ? room.round?.results.find(({ player }) => player === guessd.player.id) : undefined;
}

/** One who has left may still be named by their result. */
export function memberName({ members, round }: Room, id: string | null): string {
  const result = round?.results.find(({ player, name }) => player === id && name);
  const known = members.find((member) => member.id === id) ?? (result && { id: result.player, name: result.name });
  return known ? playerName(known, guessd.player.id) : t("room.someoneGone");
}
