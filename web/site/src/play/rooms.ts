// The rooms that the player has entered in this browser.

import { nullOn, type Room } from "guessd-client";
import { recall, remember } from "../preferences";
import { call, guessd } from "./server";

/** Each room that is kept costs a request in `ownRooms`. */
const ROOMS_KEPT = 10;

export const isMember = (room: Room): boolean => room.members.some(({ id }) => id === guessd.player.id);

export const wasMember = (room: Room): boolean => recall("rooms").includes(room.code);

export function noteRoom(room: Room): void {
  if (!wasMember(room)) remember({ rooms: [room.code, ...recall("rooms")].slice(0, ROOMS_KEPT) });
}

export function forgetRoom(code: string): void {
  remember({ rooms: recall("rooms").filter((other) => other !== code) });
}

/** The remembered rooms that the player is still in. */
export async function ownRooms(): Promise<Room[]> {
  const rooms = recall("rooms").map(async (code) => {
    const room = await call("get", "/v1/rooms/{code}", { path: { code } }).catch(nullOn("room_not_found"));
    if (!room) forgetRoom(code);
    return room && isMember(room) ? [room] : [];
  });
  return (await Promise.all(rooms)).flat();
}
