// A real guessd on loopback, with a folder store of its own. The client's tests use it too.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const GUESSD = process.env.GUESSD ?? join(import.meta.dirname, "../../target/debug/guessd");
export const OPERATOR_KEY = "an operator key for tests, of over 32 bytes";

/** After `kill`, `start` brings it back at the same `url`, with the same store. `remove` ends it for good. */
export async function startServer(...flags) {
  const folder = mkdtempSync(join(tmpdir(), "guessd-store-"));
  let child;
  let exited;

  const server = {
    url: "http://127.0.0.1:0",
    store: join(folder, "games"),

    async start() {
      const place = ["--listen", server.url.replace("http://", ""), "--store", server.store];
      const env = { GUESSD_OPERATOR_KEY: OPERATOR_KEY };
      child = spawn(GUESSD, [...place, "--rate-limit", "0", ...flags], { env, stdio: ["ignore", "ignore", "pipe"] });
      exited = once(child, "close");
      const log = [];
      server.url = await new Promise((resolve, reject) => {
        createInterface(child.stderr).on("line", (line) => {
          log.push(line);
          const address = line.match(/http:\/\/127[\d.:]+/);
          if (address) resolve(address[0]);
        });
        exited.then(() => reject(new Error(`guessd did not start:\n${log.join("\n")}`)), reject);
      });
    },

    async kill() {
      child.kill("SIGKILL");
      await exited;
    },

    async remove() {
      await server.kill();
      rmSync(folder, { recursive: true });
    },
  };
  await server.start();
  return server;
}
