// The client as its users get it.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { gunzipSync } from "node:zlib";
import { serve } from "./support.js";

const server = await serve();
const TSC = fileURLToPath(import.meta.resolve("typescript/bin/tsc"));

async function run(cwd, command, ...args) {
  const failed = ({ stdout, stderr }) => assert.fail(`${command} ${args.join(" ")}\n${stdout}${stderr}`);
  return (await promisify(execFile)(command, args, { cwd }).catch(failed)).stdout;
}

test("/client.js is at most 8,000 bytes as sent, and plays", async () => {
  const [response] = await once(get(`${server.url}/client.js`, { headers: { "accept-encoding": "gzip" } }), "response");
  const sent = await buffer(response);
  assert.ok(sent.length <= 8000, `${sent.length} bytes`);
  const { Guessd } = await import(`data:text/javascript;base64,${gunzipSync(sent).toString("base64")}`);
  assert.equal((await (await new Guessd(server.url).start("pin")).guess("01234")).number, 1);
});

test("packed, and installed in an empty project, it plays and its types hold", async (t) => {
  const project = mkdtempSync(join(tmpdir(), "guessd-project-"));
  t.after(() => rmSync(project, { recursive: true }));
  const packed = await run(join(import.meta.dirname, ".."), "npm", "pack", "--silent", "--pack-destination", project);
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  await run(project, "npm", "install", "--prefer-offline", "--no-audit", `./${packed.trim().split("\n").at(-1)}`);
  copyFileSync(join(import.meta.dirname, "user.ts"), join(project, "user.ts"));
  await run(project, process.execPath, TSC, "--strict", "--module", "nodenext", "--target", "es2022", "user.ts");
  const script = `import { play } from "./user.js"; console.log(await play("${server.url}"));`;
  assert.equal(
    await run(project, process.execPath, "--input-type=module", "--eval", script),
    "wrong_length 5, won, true\n",
  );
});
