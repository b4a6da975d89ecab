// The console of a server that has nothing of its own yet.

import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { OPERATOR_KEY } from "./server.js";
import { dialog, EXAMPLE, expect, press, siteFrom, test as base } from "./support.js";

export const AS_OPERATOR = { headers: { Authorization: `Bearer ${OPERATOR_KEY}` } };

const [emptySite] = siteFrom(() => []);

export const test = base.extend({
  site: [emptySite, { scope: "worker" }],
  viewport: { width: 1180, height: 800 },
  hasFailedRequests: true,
  page: async ({ page, request }, use) => {
    await signIn(page, request);
    await use(page);
  },
});

export async function signIn(page, request) {
  const { code } = await (await request.post("v1/console/links", AS_OPERATOR)).json();
  await page.goto(`console#code=${code}`);
  await expect(page.getByRole("navigation", { name: "Sections" })).toBeVisible();
}

export const follow = (scope, name) => scope.getByRole("link", { name, exact: true }).first().click();
export const field = (scope, label) => scope.getByLabel(label, { exact: true });

/** What a fan has: a table with no column of files, and pictures that are named after its rows. */
export function fansFiles(folder) {
  const rows = readFileSync(join(EXAMPLE, "beasts.csv"), "utf8").trim().split("\n");
  mkdirSync(join(folder, "Pictures"), { recursive: true });
  for (const row of rows.slice(1)) {
    copyFileSync(join(EXAMPLE, row.split(",").at(-3)), join(folder, "Pictures", `${row.split(",")[0]}.svg`));
  }
  writeFileSync(join(folder, "beasts.csv"), rows.map((row) => row.split(",").slice(0, -3).join(",")).join("\n"));
  return { table: join(folder, "beasts.csv"), pictures: join(folder, "Pictures") };
}

export const textFile = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

export async function startGame(page, name) {
  await follow(page, "Games");
  await field(page, "The game's name").fill(name);
  await press(page, "Start");
}

/** From the text of a table or a list to the game's editor. */
export async function makeGame(page, name, text) {
  await startGame(page, name);
  await field(page, "Choose files").setInputFiles(textFile("list.csv", text));
  await press(page, "Make the game");
  await expect(page.getByRole("heading", { name: "Add a mode" })).toBeVisible();
}

export async function publish(page) {
  await press(page, "Review and publish");
  await press(dialog(page), "Publish");
  await expect(page.getByText("Published", { exact: true })).toBeVisible();
}
