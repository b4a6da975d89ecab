import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { describe, test } from "node:test";
import { promisify } from "node:util";
import { Guessd } from "guessd-client";
import { firstTime, newNetwork, OPERATOR_KEY, serve, textsOf, until } from "./support.js";

const server = await serve();
const restarted = await serve("--builtin-packs", "words");

async function watch(t, guessd, code) {
  const feed = await guessd.room(code);
  t.after(() => feed.close());
  return feed;
}

/** Ada's room, which Bo has joined. `host` and `guest` are their feeds. */
async function roomOfTwo(t, { url } = server, play = "race") {
  const network = newNetwork();
  const [ada, bo] = [new Guessd(url, { fetch: network.fetch }), new Guessd(url)];
  await ada.player.signUp();
  const { code } = await ada.call("post", "/v1/rooms", { body: { pack: "words", play } });
  const [host, guest] = [await watch(t, ada, code), await watch(t, bo, code)];
  await guest.join();
  await until(() => host.room.members.length === 2);
  return { ada, bo, host, guest, code, hostsNetwork: network };
}

async function ownMatch(guessd, feed) {
  await until(() => feed.now >= Date.parse(feed.room.round?.starts_at));
  return guessd.open(await guessd.call("get", "/v1/rooms/{code}/games/me", { path: { code: feed.room.code } }));
}

describe("a room", { concurrency: true }, () => {
  test("shows a rival's progress, and the host ends its round", async (t) => {
    const { bo, host, guest } = await roomOfTwo(t);
    await assert.rejects(guest.startRound(), { code: "forbidden", params: { reason: "not_host" } });
    await host.startRound();
    const match = await ownMatch(bo, guest);
    await match.guess("aahed");
    await until(() => host.room.round.results.some(({ marks }) => marks.length === 1));
    await host.endRound();
    await until(() => guest.room.round.over);
    await assert.rejects(match.guess("crane"), { code: "game_over" });
    assert.deepEqual([match.game.reveal.secret, await match.verify()], [guest.room.round.secret, true]);
    await guest.leave();
    await until(() => host.room.members.length === 1);
  });

  test("played together takes no guess from a member who has missed a turn", async (t) => {
    const { ada, bo, host, guest } = await roomOfTwo(t, server, "together");
    await host.startRound();
    const [hers, his] = [await ownMatch(ada, host), await ownMatch(bo, guest)];
    await hers.guess("aahed");
    await assert.rejects(his.guess("zoeal"), { code: "out_of_turn" });
    await assert.rejects(his.resign(), { code: "forbidden" });
    await his.guess("zoeal");
    assert.deepEqual([textsOf(his.game), his.barred], [["aahed", "zoeal"], null]);
  });

  test("stays with a host whose feed is open", async (t) => {
    const { ada, guest } = await roomOfTwo(t);
    assert.equal(await guest.takeOver(), false);
    assert.deepEqual([guest.room.host, guest.room.claim], [ada.player.id, null]);
  });

  test("stays with a host whose first answer to a claim is lost", async (t) => {
    const { guest, hostsNetwork } = await roomOfTwo(t);
    hostsNetwork.fate = firstTime(/^PUT .*host$/, "lost request");
    assert.equal(await guest.takeOver(), false);
  });

  test("is taken over from a host who has gone", async (t) => {
    const { bo, host, guest } = await roomOfTwo(t);
    host.close();
    assert.equal(await guest.takeOver(), true);
    assert.equal(guest.room.host, bo.player.id);
  });

  test("is watched by the operator, and by someone who is not signed in", async (t) => {
    const { code } = await roomOfTwo(t);
    for (const token of [OPERATOR_KEY, () => ""]) {
      const feed = await watch(t, new Guessd(server.url, { token }), code);
      assert.deepEqual([feed.state, feed.room.members.length], ["connected", 2]);
    }
  });

  test("that is unknown is refused, and one that expires is gone", async (t) => {
    const { ada, host, hostsNetwork } = await roomOfTwo(t);
    await assert.rejects(ada.room("aaaaaaaa"), { code: "room_not_found" });
    hostsNetwork.fate = () => Response.json({ code: "room_not_found" }, { status: 404 });
    host.reconnect();
    await until(() => host.state === "gone");
  });

  test("is followed through a kill and a restart, even from an earlier copy of the store", async (t) => {
    const { host, guest } = await roomOfTwo(t, restarted);
    const { store } = restarted;
    async function restart(meanwhile) {
      await restarted.kill();
      await until(() => host.state === "lost");
      meanwhile();
      await restarted.start();
      await until(() => host.state === "connected");
    }
    await restart(() => cpSync(store, `${store}-copy`, { recursive: true }));
    await guest.leave();
    await until(() => host.room.members.length === 1);
    await restart(() => {
      rmSync(store, { recursive: true });
      cpSync(`${store}-copy`, store, { recursive: true });
    });
    assert.equal(host.room.members.length, 2);
  });

  test("lets Node exit once its feed is closed, leaving no timer", async (t) => {
    const { code } = await roomOfTwo(t);
    const script = `
      import { Guessd } from "guessd-client";
      const feed = await new Guessd("${server.url}").room("${code}");
      gc();
      feed.close();
      console.log(process.getActiveResourcesInfo().includes("Timeout"));`;
    const flags = ["--expose-gc", "--input-type=module", "--eval", script];
    const { stdout } = await promisify(execFile)(process.execPath, flags, {
      cwd: import.meta.dirname,
      timeout: 20_000,
    });
    assert.equal(stdout, "false\n");
  });
});
