import assert from "node:assert/strict";
import { test } from "node:test";
import { Guessd } from "guessd-client";
import { firstTime, newNetwork, newStorage, OPERATOR_KEY, serve } from "./support.js";

const server = await serve();
const closed = await serve("--signup", "operator", "--builtin-packs", "pin");

async function newPlayer() {
  return new Guessd(server.url).call("post", "/v1/players", { body: {} });
}

test("after a reload it is the same player, with the same daily and their stats", async () => {
  const storage = newStorage();
  const before = new Guessd(server.url, { storage });
  assert.deepEqual([before.player.id, await before.player.stats()], [null, []]);
  const match = await before.daily("words");
  await match.guess("aahed");
  await match.resign();

  const after = new Guessd(`${server.url}/`, { storage });
  assert.equal(after.player.id, match.game.player);
  assert.deepEqual((await after.daily("words")).game, match.game);
  const [{ pack, is_daily, played }] = await after.player.stats();
  assert.deepEqual({ pack, is_daily, played }, { pack: "words", is_daily: true, played: 1 });
});

test("two servers share nothing in one storage", async () => {
  const storage = newStorage();
  await new Guessd(server.url, { storage }).player.signUp();
  assert.equal(new Guessd(closed.url, { storage }).player.token, "");
});

test("games begun at once make one player", async () => {
  const guessd = new Guessd(server.url);
  const matches = await Promise.all([guessd.start("pin"), guessd.daily("pin"), guessd.start("words")]);
  assert.deepEqual(new Set(matches.map(({ game }) => game.player)), new Set([guessd.player.id]));
});

test("a storage that refuses, or holds rubbish, does not stop play", async () => {
  const refuse = () => assert.fail("denied");
  for (const storage of [
    { getItem: refuse, setItem: refuse, removeItem: refuse },
    { ...newStorage(), getItem: () => "{oops", setItem: refuse },
  ]) {
    const match = await new Guessd(server.url, { storage }).daily("pin");
    assert.equal((await match.guess("01234")).number, 1);
  }
});

test("a token that is given as text is used, and is not stored", async () => {
  const { token, player } = await newPlayer();
  const storage = newStorage();
  const match = await new Guessd(server.url, { storage, token }).daily("pin");
  assert.equal(match.game.player, player.id);
  assert.ok(![...storage.items.values()].join().includes(token));
});

test("a token function is asked for each request, and may change accounts", async () => {
  let account;
  const guessd = new Guessd(server.url, { token: async () => account.token });
  for (account of [await newPlayer(), await newPlayer()]) {
    assert.equal((await guessd.start("pin")).game.player, account.player.id);
    assert.equal(await guessd.player.findId(), account.player.id);
  }
});

test("an empty token is no token", async () => {
  const guessd = new Guessd(server.url, { token: "" });
  assert.equal((await guessd.daily("pin")).game.player, guessd.player.id);
  assert.notEqual(guessd.player.id, null);
});

test("a given token that is refused never goes on as nobody's", async () => {
  await assert.rejects(new Guessd(server.url, { token: "wrong" }).start("pin"), { code: "unauthorized" });
});

test("a stored token that the server does not know is kept, and works once it is known again", async () => {
  const storage = newStorage();
  const [home, away] = [server, closed].map(({ url }) => new Guessd(url, { storage, storageKey: "one" }));
  await home.player.signUp();
  const { token, id } = home.player;

  assert.equal((await away.start("pin")).game.player, null);
  assert.ok(away.player.isUnknown);
  assert.deepEqual(await away.player.stats(), []);
  await assert.rejects(away.daily("pin"), { code: "unauthorized", params: { reason: "unknown_token" } });
  await assert.rejects(away.player.rename("Ada"), { code: "unauthorized" });
  await assert.rejects(away.player.delete(), { code: "unauthorized" });
  assert.equal(away.player.token, token);
  assert.equal((await home.daily("pin")).game.player, id);
});

test("with no player, a device still has one game of a daily", async () => {
  const guessd = new Guessd(server.url);
  const { game } = await guessd.daily("pin", { skipsSignUp: true });
  assert.equal(game.player, null);
  assert.equal((await guessd.daily("pin", { skipsSignUp: true })).game.id, game.id);
});

test("where sign-up is closed a free game has no player, and the operator's token plays the daily", async () => {
  const guessd = new Guessd(closed.url);
  assert.equal(await guessd.player.signUp(), false);
  assert.equal((await guessd.start("pin")).game.player, null);
  const { token, player } = await guessd.call("post", "/v1/players", { body: {}, token: OPERATOR_KEY });
  await guessd.player.use(token);
  assert.equal((await guessd.daily("pin")).game.player, player.id);
});

test("a mistyped token is refused, and changes nothing", async () => {
  const { player } = new Guessd(server.url);
  await player.signUp();
  const { token } = player;
  for (const bad of ["wrong", "", "“quoted”", "two\nlines"])
    await assert.rejects(player.use(bad), { code: "unauthorized" });
  assert.deepEqual([player.token, player.isUnknown], [token, false]);
});

test("a new token ends the old one on another device", async () => {
  const [phone, desk] = [new Guessd(server.url).player, new Guessd(server.url).player];
  await phone.rename("Ada");
  assert.equal((await desk.use(phone.token)).name, "Ada");
  await phone.replaceToken();
  assert.equal((await phone.read()).name, "Ada");
  assert.deepEqual([await desk.read(), desk.isUnknown], [null, true]);
});

test("a deletion that fails keeps the token, and one that works clears the storage", async () => {
  const storage = newStorage();
  const { fetch } = newNetwork(firstTime(/^DELETE/, "lost request"));
  const { player } = new Guessd(server.url, { storage, fetch });
  await player.signUp();
  const { token } = player;
  await assert.rejects(player.delete(), { code: "offline" });
  assert.equal(player.token, token);
  await player.delete();
  assert.equal(storage.items.size, 0);
  await assert.rejects(player.use(token), { code: "unauthorized" });
});

test("subscribers hear that the player is forgotten", async () => {
  const guessd = new Guessd(server.url);
  await guessd.start("pin");
  const ids = [];
  guessd.player.subscribe(() => ids.push(guessd.player.id));
  guessd.forget();
  assert.deepEqual([ids, guessd.notes.all], [[null], []]);
});
