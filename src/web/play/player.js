// Who this browser plays as.

import { call } from "../api.js";
import { recall, remember } from "../memory.js";
import { Refused, nullOn } from "../refusals.js";

/** The player as the server has them, or null where this browser has no token that it knows. */
export async function ownPlayer() {
  const player = recall("token") ? await call("get", "/v1/players/me").catch(nullOn("unauthorized")) : null;
  if (player && recall("token")) remember({ player: player.id });
  return player;
}

/** It asks the server only where a token is known without its id. */
export const ownId = async () => recall("player") || ((await ownPlayer())?.id ?? null);

/** Makes this browser a player, unless it is one. False where the server lets nobody sign up. */
export async function signUp() {
  const hasToken = recall("token") !== "";
  if (await ownPlayer()) return true;
  // The server may know it again later, so only the player may give it up.
  if (hasToken) throw new Refused("unauthorized", "The server does not know this device's code.");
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
