import assert from "node:assert/strict";
import { test } from "node:test";
import { Guessd } from "guessd-client";
import { firstTime, newNetwork, serve, textsOf } from "./support.js";

const server = await serve();
const closed = await serve("--signup", "operator", "--builtin-packs", "pin");

async function newChallenge({ url }) {
  return (await new Guessd(url).call("post", "/v1/challenges", { body: { pack: "pin", secret: "15678" } })).code;
}

test("a friend plays the secret of a finished game, and its sender cannot", async () => {
  const [ada, bo] = [new Guessd(server.url), new Guessd(server.url)];
  await bo.player.rename("Bo");
  const first = await ada.start("pin");
  await first.resign();
  const { code } = await ada.call("post", "/v1/challenges", { body: { pack: "pin", game: first.game.id } });
  await assert.rejects(ada.accept(code), { code: "forbidden", params: { reason: "own_challenge" } });
  await (await bo.accept(code)).guess(first.game.reveal.secret.text);
  const { items } = await ada.call("get", "/v1/challenges/{code}/results", { path: { code } });
  assert.deepEqual(
    items.map(({ player, status }) => [player.name, status]),
    [["Bo", "won"]],
  );
});

test("a player has one game, through a lost answer and on another device", async () => {
  const code = await newChallenge(server);
  const phone = new Guessd(server.url, { fetch: newNetwork(firstTime(/challenges/, "lost answer")).fetch });
  await assert.rejects(phone.accept(code), { code: "offline" });
  await (await phone.accept(code)).guess("01234");
  const desk = new Guessd(server.url, { token: phone.player.token });
  assert.deepEqual(textsOf((await desk.accept(code)).game), ["01234"]);
});

test("with no player a device has one game, in whatever case the code is typed", async () => {
  const code = await newChallenge(closed);
  const guessd = new Guessd(closed.url);
  const { game } = await guessd.accept(code);
  assert.deepEqual([game.player, (await guessd.accept(code.toUpperCase())).game.id], [null, game.id]);
});

test("signing out gives a device no second try", async () => {
  const code = await newChallenge(server);
  const guessd = new Guessd(server.url);
  await guessd.accept(code);
  guessd.player.signOut();
  await assert.rejects(guessd.accept(code), { code: "forbidden", params: { reason: "challenge_tried" } });
});
