// Who this browser plays as.

import { call } from "../api.js";
import { forgetEverything, recall, remember } from "../memory.js";
import { Refused, nullOn } from "../refusals.js";

/** The player as the server has them, or null where this browser has none. */
export async function ownPlayer() {
  const player = recall("token") ? await call("get", "/v1/players/me").catch(nullOn("unauthorized")) : null;
  if (player && recall("token")) remember({ player: player.id });
  return player;
}

/** It asks the server only where a token is known without its id. */
export const ownId = async () => recall("player") || ((await ownPlayer())?.id ?? null);

/** Makes this browser a player, unless it is one. False where the server lets nobody sign up. */
export async function signUp() {
  if (await ownPlayer()) return true;
  const made = await call("post", "/v1/players").catch(nullOn("forbidden", "unauthorized"));
  // Another tab may have signed up meanwhile.
  if (made && !recall("token")) remember({ token: made.token, player: made.player.id });
  return made !== null;
}

export async function requirePlayer() {
  if (!(await signUp())) throw new Refused("unauthorized");
}

/** For what can do without a player. It gives the server's refusal, if any, and fails only where there was no answer. */
export const tryToSignUp = () => signUp().then(() => null, (error) => {
  if (error instanceof Refused && error.code !== "offline") return error;
  throw error;
});

/** From the server first, so that a failure there leaves the token to try again with. */
export async function deleteOwnData() {
  const token = recall("token");
  if (token) await call("delete", "/v1/players/me", { token }).catch(nullOn("unauthorized"));
  forgetEverything();
}
