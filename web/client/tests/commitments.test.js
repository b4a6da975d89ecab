import assert from "node:assert/strict";
import { test } from "node:test";
import { checkProofs, Guessd, proofsOf } from "guessd-client";
import { createHash } from "node:crypto";
import { newNetwork, newStorage, serve } from "./support.js";

const server = await serve();
const guessd = new Guessd(server.url);

for (const [name, pack, rules, proofs] of [
  ["one board", "champions", {}, 1],
  ["many boards", "words", { boards: 4 }, 4],
  ["the adversary", "words", { adversary: true }, 1],
]) {
  test(`a game of ${name} is proved at its end, and not before`, async () => {
    const match = await guessd.start(pack, { rules });
    assert.equal(await match.verify(), false);
    await match.resign();
    assert.deepEqual([await match.verify(), proofsOf(match.game).length], [true, proofs]);
  });
}

/** Gives the board another secret, with a commitment to fit. */
function moveSecret(board) {
  board.reveal.secret.text = "moved";
  board.commitment = createHash("sha256").update(`${board.reveal.salt}:moved`).digest("hex");
}

for (const [name, rules, tamper] of [
  ["a moved secret", {}, moveSecret],
  ["a moved secret on the last board", { boards: 4 }, (game) => moveSecret(game.boards[3])],
  ["a board that is not revealed", { boards: 4 }, (game) => (game.boards[3].reveal = null)],
  ["a board that is left out", { boards: 4 }, (game) => game.boards.pop()],
  ["a late claim to be the adversary", {}, (game) => (game.rules.adversary = true)],
]) {
  test(`${name} is caught, after a reload too`, async () => {
    const storage = newStorage();
    const honest = await new Guessd(server.url, { storage }).start("words", { rules });
    await honest.resign();
    const game = structuredClone(honest.game);
    tamper(game);
    const { fetch } = newNetwork(() => Response.json(game));
    assert.equal(await (await new Guessd(server.url, { storage, fetch }).resume(game.id)).verify(), false);
  });
}

test("a watcher checks against the commitment that they first saw", async () => {
  const own = await guessd.start("words");
  const network = newNetwork();
  const watched = new Guessd(server.url, { fetch: network.fetch }).open(own.game, { isTheirs: true });
  await own.resign();
  const game = structuredClone(own.game);
  moveSecret(game);
  network.fate = () => Response.json(game);
  await watched.refresh();
  assert.deepEqual([await checkProofs(proofsOf(watched.game)), await watched.verify()], [true, false]);
});
