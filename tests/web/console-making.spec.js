// The console: from a fan's files to a site, and keeping a game up.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  AS_OPERATOR,
  fansFiles,
  field,
  follow,
  makeGame,
  publish,
  signIn,
  startGame,
  test,
  textFile,
} from "./console-support.js";
import { OPERATOR_KEY } from "./server.js";
import { card, dialog, EXAMPLE, expect, expectAccessible, MARKUP, press } from "./support.js";

const FARM = "Name,Legs,Coat\nHen,2,feathers\nAnt,6,shell\nCow,4,fur\n";

const json = async (request, path) => (await request.get(path, AS_OPERATOR)).json();
const entriesOf = async (request, pack) => (await json(request, `v1/packs/${pack}/entries`)).items;

async function openEntry(page, name) {
  await follow(page, "Entries");
  await page.getByRole("link", { name }).click();
  await expect(field(page, "Name")).toHaveValue(name);
}

test("a spreadsheet and a folder of pictures become a named site with daily modes @main", async ({
  page,
  request,
}, info) => {
  const { table, pictures } = fansFiles(info.outputPath());
  await expectAccessible(page);
  await startGame(page, "Beastdle");
  await field(page, "Choose files").setInputFiles(table);
  await expect(page.getByText("Added 1 file.")).toBeVisible();
  // Firefox's driver cannot choose a folder.
  if (info.project.name === "chromium") await field(page, "Choose a folder").setInputFiles(pictures);
  else await field(page, "Choose files").setInputFiles([join(pictures, "Cow.svg"), join(pictures, "Clownfish.svg")]);
  await expect(page.getByLabel(/^Use of Pictures?$/)).toHaveValue("clue");
  await field(page, "Use of Diet").selectOption("left_out");
  await field(page, "Use of French").selectOption("translation");
  await field(page.getByRole("listitem", { name: "French" }), "Language").fill("fr");
  await expectAccessible(page);
  await press(page, "Make the game");

  await press(page, "Add Picture");
  await expect(page.getByRole("button", { name: "Add Sound" })).toBeDisabled();
  await expectAccessible(page);
  await press(card(page, "Modes").getByRole("listitem").last(), "Try");
  await expect(dialog(page).frameLocator("iframe").locator("img[src*='step=1']")).toBeVisible();
  await press(dialog(page), "Close");
  expect((await request.get("v1/packs/beastdle")).status()).toBe(404);
  await publish(page);

  await follow(page, "Name your site");
  await field(page, "The site's name").fill("Beast Club");
  await expect(page.frameLocator("iframe").locator(".brand")).toHaveText("Beast Club");
  expect((await json(request, "v1/site")).name).toBe(null);
  await publish(page);

  await page.goto("./");
  await expect(page).toHaveTitle("Beast Club");
  await expect(page.getByRole("button", { name: /Classic|Pictures?|Riddle/ })).toHaveCount(4);
  const cow = (await entriesOf(request, "beastdle")).find(({ name }) => name === "Cow");
  expect([cow.names, Object.keys(cow.attributes)]).toEqual([
    { fr: "Vache" },
    ["class", "continents", "habitat", "weight", "legs"],
  ]);
});

test("a fault in the file is shown with the way to mend it, and in an entry at its row", async ({ page, request }) => {
  await startGame(page, "Faulty");
  await field(page, "Choose files").setInputFiles(textFile("a.csv", `${FARM}Hen,2,down\n`));
  await expect(page.locator(".fault")).toContainText("a.csv, row 5, Name: Rows 2, 5 have the same name");
  await expect(page.locator(".fault")).not.toContainText("--");
  await field(page, "Merge rows of one name").check();
  await press(page, "Make the game");

  await openEntry(page, "Ant");
  await field(page, "Legs").fill("many");
  await press(page, "Save");
  await expect(page.getByRole("listitem").filter({ hasText: "Ant" }).locator(".fault")).toContainText(
    'Legs: "many" is not a number',
  );
  await press(page, "Review and publish");
  await expect(dialog(page).getByRole("button", { name: "Publish" })).toBeDisabled();
  await follow(dialog(page), "Ant");
  await field(page, "Legs").fill("6");
  await press(page, "Save");
  await publish(page);
  expect(await entriesOf(request, "faulty")).toHaveLength(3);
});

test("entries are added, renamed and removed on a phone, and a mended cell sends no picture", async ({
  page,
  request,
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await makeGame(page, "Farm", FARM);
  await follow(page, "Details");
  await field(page, "New column").selectOption("icon");
  await press(page, "Add");
  await expect(page.getByText("Added. Fill it in")).toBeVisible();
  await expectAccessible(page);
  await follow(page, "Entries");
  await follow(page, "Add an entry");
  await field(page, "Name").fill(MARKUP);
  await field(page, "Coat").fill("=wool");
  await field(page, "Add a file").setInputFiles(join(EXAMPLE, "portraits/sheep.svg"));
  await expect(page.locator(".thumbnail img")).toBeVisible();
  await expectAccessible(page);
  await press(page, "Save");
  await publish(page);

  const sent = [];
  page.on(
    "request",
    (it) =>
      it.method() === "PUT" && it.url().includes("/file?") && sent.push(new URL(it.url()).searchParams.get("path")),
  );
  await openEntry(page, "Hen");
  await field(page, "Name").fill("Rooster");
  await press(page, "Save");
  await field(page, "Search").fill("SHELL");
  await expect(card(page, "4 entries").getByRole("listitem")).toHaveCount(1);
  await page.getByRole("link", { name: "Ant" }).click();
  await press(page, "Remove");
  await press(dialog(page), "Remove");
  await expect(card(page, "3 entries")).toBeVisible();
  await publish(page);
  expect(sent).toEqual(["entries.csv", "entries.csv"]);
  const [cow, sheep, rooster] = await entriesOf(request, "farm");
  expect([sheep.name, sheep.attributes.coat, (await request.get(sheep.images.icon)).status()]).toEqual([
    MARKUP,
    "=wool",
    200,
  ]);
  expect([rooster, cow].map(({ id, name }) => `${id} ${name}`)).toEqual(["hen Rooster", "cow Cow"]);
  expect(await (await request.get("v1/drafts/farm/file?path=entries.csv", AS_OPERATOR)).text()).toContain("'=wool");
});

test("an entry with no id in its row keeps its id when it is renamed, and so does its namesake", async ({
  page,
  request,
}) => {
  const names = [
    "Bjørn's Straße",
    "ガメラ",
    "पानी",
    "Nidoran♀",
    "Nidoran♂",
    "Nidoran 1",
    `Sir ${"very ".repeat(8)}long`,
  ];
  await startGame(page, "Plain");
  await field(page, "Choose files").setInputFiles([
    textFile("pack.toml", "kind = 'catalog'\nattributes = [{ key = 'row', type = 'number' }]"),
    textFile("entries.csv", `name,row\n${names.map((name, at) => `${name},${at}\n`).join("")}`),
  ]);
  await publish(page);
  const ids = async () => (await entriesOf(request, "plain")).map((it) => `${it.attributes.row} ${it.id}`).sort();
  const before = await ids();
  for (const [at, name] of names.entries()) {
    await openEntry(page, name);
    await field(page, "Name").fill(`Renamed ${at}`);
    await press(page, "Save");
    await expect(page.getByRole("link", { name: `Renamed ${at}` })).toBeVisible();
  }
  await publish(page);
  expect(await ids()).toEqual(before);
});

test("a spreadsheet may be dropped anywhere on the page", async ({ page }) => {
  await startGame(page, "Anywhere");
  await expect(page.getByText("Drop your files here")).toBeVisible();
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "farm.csv"));
    return transfer;
  }, FARM);
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await expect(card(page, "Check the columns")).toContainText("feathers");
});

test("a newer spreadsheet shows what would change, and its publication can be undone", async ({ page, request }) => {
  await makeGame(page, "Newer", FARM);
  await follow(page, "Edit");
  await field(page, "Guesses").fill("4");
  await field(page, "Coat").uncheck();
  await expectAccessible(page);
  await press(page, "Save");
  await publish(page);
  await follow(page, "Spreadsheet");
  await field(page, "Choose files").setInputFiles(
    textFile("next year.csv", FARM.replace("Ant,6", "Bee,6").replace("fur", "hide")),
  );
  await expect(page.locator(".changes")).toHaveText(["Removed: 1Ant", "Changed: 1Cowcoat: fur hide", "Added: 1Bee"]);
  await press(page, "Take these changes");
  await publish(page);
  expect((await json(request, "v1/packs/newer")).presets[0].rules).toMatchObject({
    max_guesses: 4,
    attributes: ["legs"],
  });
  expect((await entriesOf(request, "newer"))[0].name).toBe("Bee");

  await follow(page, "Details");
  await press(page, "Undo the last publication");
  await press(dialog(page), "Undo");
  await expect(page.getByText("Changes not published")).toBeVisible();
  expect((await entriesOf(request, "newer"))[0].name).toBe("Ant");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download as a folder")]);
  expect(readFileSync(await download.path(), "latin1")).toMatch(/^PK.*newer\/entries\.csv.*Ant,ant/s);
});

test("a dropped pack keeps its ids, loses one twin at a time, and replaces a game only if told to", async ({
  page,
  request,
}) => {
  const manifest = 'kind = "catalog"\nfirst_daily = 2026-01-01\nattributes = [{ key = "legs", type = "number" }]';
  const pack = [textFile("pack.toml", manifest), textFile("entries.csv", "name,legs\nSøren,2\nAnt,6\nAnt,8\n")];
  await startGame(page, "Dropped");
  await field(page, "Choose files").setInputFiles(pack);
  await follow(page, "Entries");
  await page.getByRole("link", { name: /^Ant 8/ }).click();
  await press(page, "Remove");
  await press(dialog(page), "Remove");
  await page.getByRole("link", { name: "Søren" }).click();
  await field(page, "legs").fill("3");
  await press(page, "Save");
  await expect(card(page, "2 entries")).toBeVisible();
  await follow(page, "Details");
  await field(page, "Close within").pressSequentially("0.05");
  await expect(field(page, "Close within")).toHaveValue("0.05");

  await follow(page, "Spreadsheet");
  await field(page, "Choose files").setInputFiles(pack);
  await press(dialog(page), "Cancel");
  await publish(page);
  const entries = await entriesOf(request, "dropped");
  expect(entries.map(({ id, attributes }) => `${id} ${attributes.legs}`).sort()).toEqual(["ant 6", "soren 3"]);
});

test("two tabs merge what does not clash, and ask about what does", async ({ page, context, request }) => {
  await makeGame(page, "Tabs", FARM);
  await openEntry(page, "Cow");
  const other = await context.newPage();
  await other.goto(page.url());
  await field(other, "Legs").fill("5");
  await field(other, "Other names").pressSequentially("Bossy, Daisy");
  await field(page, "Legs").fill("3");
  await field(page, "Coat").fill("hide");
  await press(other, "Save");
  await expect(card(other, "3 entries")).toBeVisible();
  await press(page, "Save");
  await expect(dialog(page).getByRole("row")).toHaveText(["WhatTheirsYours", "legs53"]);
  await press(dialog(page), "Keep theirs");
  await publish(page);
  expect((await entriesOf(request, "tabs"))[1]).toMatchObject({
    aliases: ["Bossy", "Daisy"],
    attributes: { legs: 5, coat: "hide" },
  });
});

test("unsaved work outlives a reload and an ended session", async ({ page, request }) => {
  await makeGame(page, "Kept", FARM);
  await openEntry(page, "Cow");
  await field(page, "Coat").fill("half a thought");
  await page.reload();
  await expect(field(page, "Coat")).toHaveValue("half a thought");
  await request.delete("v1/console/sessions", AS_OPERATOR);
  await press(page, "Save");
  await field(page, "Operator key").fill("a wrong key");
  await press(page, "Sign in");
  await expect(page.getByText("That is not this server's operator key.")).toBeVisible();
  await expectAccessible(page);
  await field(page, "Operator key").fill(OPERATOR_KEY);
  await press(page, "Sign in");
  await press(page, "Save");
  await expect(page.getByText("half a thought")).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify(localStorage) + document.cookie)).not.toContain(OPERATOR_KEY);
});

test("an upload waits out a break, and after a reload sends only what is missing", async ({ page, request }, info) => {
  const { pictures } = fansFiles(info.outputPath());
  writeFileSync(join(pictures, "Huge.png"), Buffer.alloc(6_000_000));
  await startGame(page, "Broken");
  let [sent, allowed] = [0, 10];
  await page.route("**/file?*", (route) =>
    route.request().method() !== "PUT" || ++sent <= allowed ? route.continue() : route.abort(),
  );
  await field(page, "Choose a folder").setInputFiles(pictures);
  await expect(page.getByText(/^10 of 31 files.*Waiting for the server/)).toBeVisible();
  [sent, allowed] = [0, 3];
  await expect(page.getByText(/^13 of 31 files.*Waiting for the server/)).toBeVisible();

  const url = page.url();
  const later = await page.context().newPage();
  await page.close();
  await signIn(later, request);
  await later.goto(url);
  await expect(later.getByText("An upload was cut short.")).toBeVisible();
  sent = 0;
  later.on("request", (it) => it.method() === "PUT" && it.url().includes("/file?") && sent++);
  await field(later, "Choose a folder").setInputFiles(pictures);
  await expect(later.getByText("Added 30 files.")).toBeVisible();
  await later.getByText("1 file left out").click();
  await expect(later.getByText("Huge.png: It has 6 MB, and the limit is 5 MB.")).toBeVisible();
  await expect(later.getByText("30 entries.")).toBeVisible();
  expect(sent).toBe(17);
});

test("a store with no room says so before anything is sent", async ({ page, request }) => {
  await page.route("**/console/status", async (route) =>
    route.fulfill({ json: { ...(await (await route.fetch()).json()), room_bytes: 20 } }),
  );
  await startGame(page, "Large");
  await field(page, "Choose files").setInputFiles(textFile("a.csv", FARM));
  await expect(page.getByText("the store has room for 20 bytes. Nothing was sent.")).toBeVisible();
  expect((await (await request.put("v1/drafts/large", AS_OPERATOR)).json()).files).toEqual([]);
});

test("words are added and removed, and a built-in game says why it is read-only", async ({ page, request }) => {
  await makeGame(page, "Birds", "robin\nheron\ncrane\n");
  await follow(page, "Words");
  await field(page, "Words to add").fill("stork, egret");
  await press(page, "Add");
  await press(page, "Remove crane");
  await expect(page.locator(".words button")).toHaveText(["robin", "heron", "stork", "egret"]);
  await publish(page);
  const choose = async (secret) => (await request.post("v1/challenges", { data: { pack: "birds", secret } })).status();
  expect([await choose("egret"), await choose("crane")]).toEqual([201, 422]);

  await page.goto("console#/games/countries");
  await expect(page.getByText("It is built into guessd.")).toBeVisible();
});
