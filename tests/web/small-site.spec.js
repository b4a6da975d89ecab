// A site of one mode, with an address, words of its own, and a blog that frames it.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { GUESSD } from "./server.js";
import { expect, expectAccessible, expectEnd, guess, MARKUP, press, siteFrom, test as base, turns } from "./support.js";

/** Each frames the address in its query, far down the page. */
const [blog, stranger] = [0, 1].map(() =>
  createServer((request, response) => {
    const frame = `<iframe title="game" width="340" height="640" src="${decodeURIComponent(request.url.slice(2))}"></iframe>`;
    response.writeHead(200, { "content-type": "text/html" }).end(`<p style="height: 2000px">A post</p>${frame}`);
  }).unref(),
);
const originOf = (server) => `http://localhost:${server.address().port}`;

const test = base.extend({
  site: siteFrom(async (folder) => {
    for (const server of [blog, stranger]) await once(server.listen(0, "127.0.0.1"), "listening");
    const write = (file, text) => writeFileSync(join(folder, file), text);
    mkdirSync(join(folder, "site/locales"), { recursive: true });
    write("birds.txt", "robin\nheron\nraven\n");
    execFileSync(GUESSD, ["import", join(folder, "birds.txt"), "--words", "--out", join(folder, "packs/birds")]);
    const settings = {
      name: MARKUP,
      url: "https://birds.example",
      language: "nl",
      accent: "#ffff00",
      packs: ["birds"],
      embed: [originOf(blog)],
    };
    write(
      "site/site.toml",
      Object.entries(settings)
        .map(([key, value]) => `${key} = ${JSON.stringify(value)}`)
        .join("\n"),
    );
    write(
      "site/locales/nl.json",
      JSON.stringify({
        "giveUp.button": "Opgeven",
        "game.guessesLeft": "nog {count, plural, one {# poging} other {# pogingen}}",
        "assist.button": "{broken",
      }),
    );
    return ["--packs", join(folder, "packs"), "--site", join(folder, "site")];
  }),
});

test.beforeEach(({ operator }) => operator("v1/packs/birds/dailies/today", { secret: "heron" }));

test("the front page is the game, its name stays text, and a share has the site's address", async ({ page, site }) => {
  await page.goto("");
  await expect(page.locator(".typing")).toBeFocused();
  await expect(page.locator(".brand")).toHaveText(MARKUP);
  await guess(page, "robin");
  await expectAccessible(page);
  await page.reload();
  await expect(turns(page)).toHaveCount(1);
  await guess(page, "heron");
  await expectEnd(page, "Solved in 2 attempts!");
  expect(page.url()).toBe(site);
  await press(page, "Share");
  await expect(page.getByLabel("Your result")).toHaveValue(
    /\nhttps:\/\/birds\.example\/#\/daily\/birds\/classic\/[\d-]+$/,
  );
  await expectAccessible(page);
  await page.getByRole("link", { name: "Archive and more" }).click();
  await expect(page.getByRole("link", { name: "Practice and friends" })).toBeVisible();
});

test("a look at the front page makes no player and begins no ranked game, but a first letter does", async ({
  page,
}) => {
  await page.goto("");
  await expect(page.locator(".typing")).toBeFocused();
  await page.waitForLoadState("networkidle");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await expect(page.getByText("This game has no player")).toHaveCount(0);
  await guess(page, "heron");
  await press(page, "Your stats");
  await expect(page.getByRole("definition")).toHaveText(["1", "100%", "1", "1"]);
});

test.describe("where the page lacks the browser's language", () => {
  test.use({ locale: "sv" });

  test("it is in the language that the site has added, and in English where that has no good message", async ({
    page,
  }) => {
    await page.goto("");
    await expect(page.locator("html")).toHaveAttribute("lang", "nl");
    await expect(page.locator(".actions button")).toHaveText(["Hint", "Opgeven"]);
    await expect(page.locator(".title")).toContainText("nog 6 pogingen");
  });
});

test("a listed site frames the page, which plays with no storage, and no other site can", async ({ browser, site }) => {
  const page = await browser.newPage();
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied for this document.", "SecurityError");
      },
    }),
  );
  const game = page.frameLocator("iframe");
  await page.goto(`${originOf(blog)}/?${encodeURIComponent(site)}`);
  await expect(game.locator(".board")).toBeAttached();
  expect(await page.evaluate(() => scrollY)).toBe(0);
  for (const key of [..."HERON", "Enter"]) await press(game, key);
  await expect(game.getByRole("heading", { name: "Solved in 1 attempt!" })).toBeVisible();
  await expect(game.getByText("the answer never changed")).toBeVisible();

  const refusal = page.waitForEvent("console", (message) => message.text().includes("frame-ancestors"));
  await page.goto(`${originOf(stranger)}/?${encodeURIComponent(site)}`);
  await refusal;
  await expect(game.locator(".board")).toHaveCount(0);
  await page.close();
});
