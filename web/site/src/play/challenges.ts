// The challenges that this browser has made.

import { nullOn, type Game, type Schemas } from "guessd-client";
import { recall, remember, type Preferences } from "../preferences";
import { call } from "./server";

/** This browser's challenges that have not expired. */
export function ownChallenges(): Preferences["challenges"] {
  return recall("challenges").filter(({ expiresAt }) => expiresAt > Date.now());
}

/** The challenge on a finished game's secrets: the same one each time. */
export async function challengeFrom({ id, pack }: Game): Promise<Schemas["Challenge"]> {
  const code = ownChallenges().find(({ game }) => game === id)?.code;
  const earlier =
    code && (await call("get", "/v1/challenges/{code}", { path: { code } }).catch(nullOn("challenge_not_found")));
  if (earlier) return earlier;
  const made = await call("post", "/v1/challenges", { body: { pack, game: id } });
  const noted = { code: made.code, pack, game: id, madeAt: Date.now(), expiresAt: Date.parse(made.expires_at) };
  remember({ challenges: [noted, ...ownChallenges().filter(({ game }) => game !== id)] });
  return made;
}
