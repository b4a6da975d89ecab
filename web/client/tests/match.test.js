import assert from "node:assert/strict";
import { test } from "node:test";
import { Guessd } from "guessd-client";
import { fatesOf, knownGame, newNetwork, played, serve, textsOf } from "./support.js";

const server = await serve();
const guessd = new Guessd(server.url);

test("the manual's example", async () => {
  const drawn = [];
  const match = await new Guessd(server.url).daily("words");
  match.subscribe(() => drawn.push(match.game));
  const turn = await match.guess("crane");
  assert.deepEqual([turn.number, turn.guess.text, turn.hint.slots.length], [1, "crane", 5]);
  assert.deepEqual(drawn.at(-1).turns, [turn]);
});

test("a free game takes a preset and rules, and is resumed by its id", async () => {
  const { game } = await guessd.start("colors", { preset: "hard", rules: { max_guesses: 3 } });
  assert.deepEqual([game.preset, game.guesses_left], ["hard", 3]);
  assert.deepEqual((await guessd.resume(game.id)).game, game);
});

test("a refusal rejects with its code and params, and costs nothing", async () => {
  const match = await knownGame(server, guessd, {}, { pack: "words", secret: "abide", rules: { mode: "hard" } });
  await assert.rejects(match.guess("cran"), { code: "wrong_length", params: { expected: 5, given: 4 } });
  await match.guess("about");
  await assert.rejects(match.guess("crane"), { code: "ignores_hints", params: { symbol: "a", position: 1 } });
  assert.deepEqual(await played(server, match), ["about"]);
});

test("queued guesses are played in order, past a refused and a repeated one, and not after the end", async () => {
  const match = await knownGame(server, guessd);
  const news = [];
  match.subscribe((item) => item && news.push(item.type));
  const guesses = ["01234", "99", "56789", "01234", "15678", "98765"];
  const fates = fatesOf(guesses.map((guess) => match.guess(guess)));
  assert.deepEqual(match.waiting, guesses);
  assert.deepEqual(await fates, [1, "wrong_length", 2, 1, 3, "game_over"]);
  assert.deepEqual(news, ["refused", "repeated", "refused"]);
  assert.deepEqual([match.game.status, match.waiting], ["won", []]);
});

test("a guess made without seeing another tab's turn is refused, with those behind it", async () => {
  const match = await knownGame(server, guessd);
  await (await guessd.resume(match.game.id)).guess("01234");
  assert.deepEqual(await fatesOf([match.guess("56789"), match.guess("98765")]), ["out_of_turn", "discarded"]);
  assert.deepEqual(textsOf(match.game), ["01234"]);
  assert.equal((await match.guess("56789")).number, 2);
});

test("a guess made straight after an answer counts every turn in that answer as seen", async () => {
  const match = await knownGame(server, guessd);
  const other = await guessd.resume(match.game.id);
  await Promise.all([other.guess("01234"), other.guess("56789")]);
  const second = new Promise((resolve) => {
    const stop = match.subscribe(() => {
      if (!match.game.turns.length) return;
      stop();
      resolve(match.guess("98765"));
    });
  });
  assert.deepEqual(await fatesOf([match.guess("01234"), second]), [1, 3]);
});

test("discarding spares only a guess that is on its way", async () => {
  const match = await knownGame(server, guessd);
  const fates = fatesOf([match.guess("01234"), match.guess("56789")]);
  match.discard();
  assert.deepEqual(await fates, [1, "discarded"]);
});

test("a subscriber who discards at a refusal stops the very next guess", async () => {
  const match = await knownGame(server, guessd);
  match.subscribe((news) => news?.type === "refused" && match.discard());
  assert.deepEqual(await fatesOf([match.guess("99"), match.guess("56789")]), ["wrong_length", "discarded"]);
  assert.deepEqual(await played(server, match), []);
});

test("a subscriber's error is reported, and does not jam the queue", async (t) => {
  const match = await knownGame(server, guessd);
  const reported = new Set();
  const { queueMicrotask } = globalThis;
  t.mock.method(globalThis, "queueMicrotask", (task) =>
    queueMicrotask(() =>
      Promise.resolve()
        .then(task)
        .catch(({ message }) => reported.add(message)),
    ),
  );
  match.subscribe(() => assert.fail("cannot draw"));
  assert.deepEqual(await fatesOf([match.guess("01234"), match.guess("56789")]), [1, 2]);
  await match.settled();
  assert.deepEqual([...reported], ["cannot draw"]);
});

test("`complete` gives what is sent, and its failure rejects that guess alone", async () => {
  const complete = async (guess) => (guess === "?" ? assert.fail() : `${guess}234`);
  const match = await knownGame(server, guessd, { complete });
  assert.deepEqual(await fatesOf([match.guess("?"), match.guess("01")]), ["AssertionError", 1]);
  assert.deepEqual(textsOf(match.game), ["01234"]);
});

test("a read that was overtaken does not take a turn away", async () => {
  const network = newNetwork();
  const match = await knownGame(server, new Guessd(server.url, { fetch: network.fetch }));
  const earlier = match.game;
  await match.guess("01234");
  network.fate = () => Response.json(earlier);
  await match.refresh();
  assert.deepEqual(textsOf(match.game), ["01234"]);
});

test("advice waits for the queue, and marks the game", async () => {
  const match = await knownGame(server, guessd);
  const untouched = await (await knownGame(server, guessd)).assist("count");
  match.guess("01234");
  assert.ok((await match.assist("count")).remaining < untouched.remaining);
  assert.ok(match.game.assisted);
});

test("someone else's game is neither played nor stored", async () => {
  const game = await new Guessd(server.url).call("post", "/v1/games", { body: { pack: "pin" } });
  const match = guessd.open(game, { isTheirs: true });
  await assert.rejects(match.guess("01234"), { code: "forbidden" });
  assert.deepEqual([await played(server, match), guessd.notes.of(game.id)], [[], undefined]);
});

test("another player's game, and one that is gone, are barred", async () => {
  const network = newNetwork();
  const own = await new Guessd(server.url, { fetch: network.fetch }).start("pin");
  const borrowed = await guessd.resume(own.game.id);
  await assert.rejects(borrowed.guess("01234"), { code: "forbidden" });
  network.fate = () => fetch(`${server.url}/v1/games/expired`);
  await assert.rejects(own.guess("01234"), { code: "game_not_found" });
  assert.deepEqual([borrowed.barred, own.barred, own.isPlayable], ["disowned", "expired", false]);
});
