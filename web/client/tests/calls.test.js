import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Guessd, isRefusal, Refusal } from "guessd-client";
import { GUESSD, newNetwork, OPERATOR_KEY, serve } from "./support.js";

const server = await serve();
const guessd = new Guessd(server.url);
const operator = new Guessd(server.url, { token: OPERATOR_KEY });
const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8"/></svg>';

test("a query is encoded, and a parameter with no value is left out", async () => {
  const parts = { path: { pack: "equations" }, query: { text: "1+2", revision: undefined } };
  assert.deepEqual(await guessd.call("get", "/v1/packs/{pack}/tiles", parts), { symbols: ["1", "+", "2"] });
});

test("a path parameter cannot lead to another route", async () => {
  const read = guessd.call("get", "/v1/packs/{pack}", { path: { pack: "pin/entries?q=" } });
  await assert.rejects(read, { code: "pack_not_found" });
});

test("a path prefix is kept, and a page's own address fills in a relative one", async (t) => {
  const { fetch, requests } = newNetwork(() => Response.json({}));
  globalThis.location = new URL("/app/index.html", server.url);
  t.after(() => delete globalThis.location);
  for (const url of [`${server.url}/a/b`, "/api/", "."]) await new Guessd(url, { fetch }).call("get", "/v1/packs");
  assert.deepEqual(
    requests.map(({ line }) => line),
    ["GET /a/b/v1/packs", "GET /api/v1/packs", "GET /app/v1/packs"],
  );
});

test("a refusal has the problem's code, params, field and suggestions", async () => {
  const match = await guessd.start("champions");
  const refusal = await match.guess("Aatrax").catch((error) => error);
  assert.ok(refusal instanceof Refusal && isRefusal(refusal, "unknown_entry") && !isRefusal(refusal, "offline"));
  assert.deepEqual(refusal.params, { reason: "no_match", name: "Aatrax" });
  assert.equal(refusal.field, "/guess");
  assert.equal(refusal.suggestions[0], "Aatrox");
  assert.deepEqual([refusal.mayPass, refusal.isDoubtful], [false, false]);
});

for (const [name, fate] of Object.entries({
  "no connection": () => "lost request",
  "a proxy's error": () => new Response("Bad Gateway", { status: 502 }),
  "a network's sign-in page": () => new Response("<p>", { headers: { "content-type": "text/html" } }),
  "JSON that is cut short": () => new Response('{"items', { headers: { "content-type": "application/json" } }),
})) {
  test(`${name} is offline`, async () => {
    const read = new Guessd(server.url, { fetch: newNetwork(fate).fetch }).call("get", "/v1/packs");
    await assert.rejects(read, { code: "offline", mayPass: true, isDoubtful: true });
  });
}

test("a request with no answer ends at its timeout, or with its signal's reason", async () => {
  const fetch = (_, { signal }) => new Promise((_, reject) => signal.addEventListener("abort", reject));
  const silent = new Guessd(server.url, { fetch });
  await assert.rejects(silent.call("get", "/v1/packs", { timeout: 1 }), { code: "offline" });
  await assert.rejects(silent.call("get", "/v1/packs", { signal: AbortSignal.timeout(20) }), { name: "TimeoutError" });
});

test("a zip is uploaded, its picture is read, and its deletion gives nothing", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "guessd-upload-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "hen.svg"), PICTURE);
  writeFileSync(join(folder, "zoo.csv"), "Name,Legs,Image\nHen,2,hen.svg\nAnt,6,hen.svg\n");
  execFileSync(GUESSD, ["import", join(folder, "zoo.csv"), "--out", join(folder, "zoo")], { stdio: "pipe" });
  execFileSync("zip", ["-qr", "zoo.zip", "zoo"], { cwd: folder });
  const path = { pack: "zoo" };

  const body = new Blob([readFileSync(join(folder, "zoo.zip"))]);
  assert.equal((await operator.call("put", "/v1/packs/{pack}", { path, body })).id, "zoo");
  const { items } = await guessd.call("get", "/v1/packs/{pack}/entries", { path });
  const name = Object.values(items[0].images)[0].split("/").at(-1);
  const picture = await guessd.call("get", "/v1/packs/{pack}/media/{name}", { path: { ...path, name } });
  assert.match(picture.headers.get("content-type"), /^image\/svg/);
  assert.match(await picture.text(), /<rect/);
  assert.equal(await operator.call("delete", "/v1/packs/{pack}", { path }), undefined);
});

test("a bad zip is refused", async () => {
  const upload = operator.call("put", "/v1/packs/{pack}", { path: { pack: "zoo" }, body: new Blob(["no zip"]) });
  await assert.rejects(upload, { code: "invalid_pack" });
});

test("an upload outlasts the timeout of other requests", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  async function fetch(_, { signal }) {
    t.mock.timers.tick(60_000);
    signal.throwIfAborted();
    return Response.json({ id: "zoo" });
  }
  const slow = new Guessd(server.url, { fetch });
  const path = { pack: "zoo" };
  assert.deepEqual(await slow.call("put", "/v1/packs/{pack}", { path, body: new Blob([]) }), { id: "zoo" });
  await assert.rejects(slow.call("get", "/v1/packs/{pack}", { path }), { code: "offline" });
});

test("metrics come as a Response, for the operator alone", async () => {
  assert.match(await (await operator.call("get", "/metrics")).text(), /^# EOF$/m);
  await assert.rejects(new Guessd(server.url).call("get", "/metrics"), { code: "unauthorized" });
});
