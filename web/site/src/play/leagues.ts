// A league is one of the API's groups. Its label has a random part, which only its link tells, and then its name.

import { guessd } from "./server";

export interface League {
  label: string;
  name: string;
}

/** So that a label stays within the API's 200 bytes. */
export const MAX_LEAGUE_NAME = 40;

export function leagueOf(label: string): League | null {
  const name = /^league:\w+:(.+)$/.exec(label)?.[1];
  return name ? { label, name } : null;
}

export function newLabel(name: string): string {
  const random = Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36));
  return `league:${random.join("")}:${name.trim()}`;
}

export async function ownLeagues(): Promise<League[]> {
  return (await guessd.player.read())?.groups.flatMap((label) => leagueOf(label) ?? []) ?? [];
}
