// Checking that the server never changed a game's secrets.

import type { Game } from "./types.js";

export interface Commitments {
  commitment: string;
  boards?: { commitment: string }[] | null;
}

/** The SHA-256 of `text` should be `commitment`. */
export interface Proof {
  text: string;
  commitment: string;
}

/** One for each board, and none until all are revealed. Only commitments from before the end prove anything. */
export function proofsOf(game: Game, earlier: Commitments = game): Proof[] {
  const commitments = earlier.boards ?? [earlier];
  const proofs = (game.boards ?? [game]).flatMap(({ reveal }, at) => {
    if (!reveal) return [];
    const secret = game.rules.adversary ? "adversary" : reveal.secret.text;
    return { text: `${reveal.salt}:${secret}`, commitment: commitments[at]?.commitment ?? "" };
  });
  return proofs.length < commitments.length ? [] : proofs;
}

/** False for no proofs. A browser has the hash function only on a page from HTTPS or localhost. */
export async function checkProofs(proofs: Proof[]): Promise<boolean> {
  for (const { text, commitment } of proofs) {
    const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
    const hex = Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
    if (hex !== commitment) return false;
  }
  return proofs.length > 0;
}
