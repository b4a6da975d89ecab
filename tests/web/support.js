// A real guessd behind a proxy that adds a path prefix, and a page that fails its test on any console error.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { GUESSD, OPERATOR_KEY, startServer } from "./server.js";

export { expect };
export const EXAMPLE = join(import.meta.dirname, "../../examples/beastdle");
export const MARKUP = "<img src=x onerror=alert(1)>";
const PREFIX = "/games/here";
const PICTURE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"><rect width="64" height="64" fill="teal"/></svg>';

const WORDS = {
  el: ["λόγος", "κόσμο", "μήλον"],
  he: ["ילדים", "שולחן", "מכתבי"],
  ar: ["سلام", "كتاب"],
  fr: ["sœur", "cœur", "école", "table"],
  vi: ["người", "trăng", "đường"],
  hi: ["किताब", "कमरा", "सवाल"],
  zh: Array.from({ length: 60 }, (_, n) => String.fromCodePoint(0x4e00 + 2 * n, 0x4e01 + 2 * n)),
};

function importPacks(folder) {
  cpSync(join(import.meta.dirname, "packs"), folder, { recursive: true });
  const add = (id, file, text, ...flags) => {
    writeFileSync(join(folder, file), text);
    execFileSync(GUESSD, ["import", join(folder, file), "--out", join(folder, id), ...flags]);
  };
  add("zoo", "zoo.csv", `Name,<b>Legs</b>,Coat\n${MARKUP},4,<i>fur</i>\nHen,2,feathers\nAnt,6,shell\n`);
  add("sanat", "sanat.txt", "pöytä\nkoulu\nkukka\nrosée\n", "--words", "--language", "fi");
  add("geriou", "geriou.txt", "marc'h\nchas\nkazh\nsac'h\nbrec'h\n", "--words", "--language", "br");
  for (const [language, words] of Object.entries(WORDS))
    add(language, `${language}.txt`, words.join("\n"), "--words", "--language", language);
  for (const name of ["pig", "cow"]) {
    writeFileSync(
      join(folder, `${name}.svg`),
      PICTURE.replace(
        "</svg>",
        `<!-- ${name === "pig" ? 1 : 2} --><script>document.documentElement.id = "ran"</script></svg>`,
      ),
    );
    copyFileSync(join(import.meta.dirname, "../samples/beep.ogg"), join(folder, `${name}.ogg`));
  }
  add(
    "farm",
    "farm.csv",
    `Name,Says,Photo,Sound\nPiggins,${MARKUP},pig.svg,pig.ogg\nMoolet,Moo,cow.svg,cow.ogg\n`,
    "--clue",
    "Says",
    "--clue",
    "Photo",
    "--clue",
    "Sound",
  );
  const headings = "Name,Continent,Population,Area,Output,Founded,Languages,Government,Coastline";
  add(
    "lands",
    "lands.csv",
    `${headings}\nArdoria,Australasia,1250000000,9596961,17700000000,1949,Portuguese,Constitutional monarchy,14500\n` +
      "Belmark,Europe,5900000,42933,404000000,1849,Danish,Republic,7314\nCorvia,Europe,10700000,78871,330000000,1993,Czech,Republic,0\n",
  );
}

/** The fixture `site`: the address of a server whose flags `prepare` gives, once it has filled a new folder. */
export const siteFrom = (prepare) => [
  async ({ browserName }, use) => {
    const folder = mkdtempSync(join(tmpdir(), `guessd-${browserName}-`));
    const server = await startServer(...(await prepare(folder)));
    const proxy = createServer((incoming, outgoing) => {
      if (!incoming.url.startsWith(`${PREFIX}/`)) return outgoing.writeHead(404).end();
      const relay = (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
      const onward = request(
        server.url + incoming.url.slice(PREFIX.length),
        { method: incoming.method, headers: incoming.headers },
        relay,
      );
      incoming.pipe(onward.on("error", () => outgoing.destroy()));
      outgoing.on("close", () => outgoing.writableFinished || onward.destroy());
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    await use(`http://127.0.0.1:${proxy.address().port}${PREFIX}/`);
    proxy.close().closeAllConnections();
    await server.remove();
    rmSync(folder, { recursive: true });
  },
  { scope: "worker" },
];

function usualSite(folder) {
  importPacks(folder);
  return ["--packs", folder, "--site", join(import.meta.dirname, "sites/public-leaderboard")];
}

/** Beastdle, as docs/site/from-files.md makes it. */
export function exampleSite(folder) {
  const flags = "--image Portrait --clue Riddle --effect Coat=zoom --effect Call=clip --translation fr=French";
  execFileSync(GUESSD, ["import", join(EXAMPLE, "beasts.csv"), "--out", join(folder, "beasts"), ...flags.split(" ")]);
  copyFileSync(join(EXAMPLE, "pack.toml"), join(folder, "beasts/pack.toml"));
  return ["--packs", folder, "--site", join(EXAMPLE, "site")];
}

export const test = base.extend({
  site: siteFrom(usualSite),

  baseURL: ({ site }, use) => use(site),

  /** Chromium itself logs each failed request. A test that causes some says so with `test.use`. */
  hasFailedRequests: [false, { option: true }],

  errors: [
    async ({ context, site, hasFailedRequests }, use) => {
      const errors = [];
      const isExpected = (text) => hasFailedRequests && text.startsWith("Failed to load resource");
      context.on(
        "console",
        (message) => message.type() === "error" && !isExpected(message.text()) && errors.push(message.text()),
      );
      context.on("weberror", (error) => errors.push(String(error.error())));
      context.on("dialog", (dialog) => errors.push(`a dialog: ${dialog.message()}`));
      await context.route(
        (url) => !url.href.startsWith(site),
        (route) => {
          if (route.request().resourceType() !== "image") errors.push(`an outside request: ${route.request().url()}`);
          const isMissing = route.request().url().includes("Ashe");
          return route.fulfill({ contentType: "image/svg+xml", body: isMissing ? "" : PICTURE });
        },
      );
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],

  /** Opens a game on a known secret, by a challenge's link. */
  play: ({ page, request }, use) =>
    use(async (data) => {
      const { code } = await (await request.post("v1/challenges", { data })).json();
      await page.goto("about:blank");
      await page.goto(`#/challenge/${code}`);
      await expect(page.locator(".board")).toBeVisible();
    }),

  /** A page in another person's browser. */
  friend: async ({ browser, site, errors }, use) => {
    const context = await browser.newContext({ baseURL: site });
    context.on("weberror", (error) => errors.push(String(error.error())));
    await use(await context.newPage());
    await context.close();
  },

  operator: ({ request }, use) =>
    use((url, data) => request.put(url, { data, headers: { Authorization: `Bearer ${OPERATOR_KEY}` } })),
});

/** For tests that begin dailies whose secrets others choose, which can be done only before anyone has begun. */
export const testOnOwnServer = test.extend({ site: siteFrom(usualSite) });

export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
export const card = (page, name) => page.getByRole("region", { name, exact: true });
export const dialog = (page) => page.getByRole("dialog");
export const row = (page) => page.locator(".current");
export const notice = (page) => page.locator(".board").getByRole("status");
export const turns = (page) => page.getByRole("img", { name: /^Guess \d/ });

/** Goes from the front page to a pack's "Practice and friends" or "Archive and more", and gives that screen. */
export async function visit(page, pack, link = "Practice and friends") {
  await page.goto("#/");
  await page
    .locator(".packs")
    .getByRole("region", { name: pack, exact: true })
    .getByRole("link", { name: link })
    .click();
  await expect(page.locator(".packs")).toHaveCount(0);
  return card(page, pack);
}

/** Presses the button of a pack's first daily. */
export const pressDaily = (page, pack) =>
  card(page, pack)
    .getByRole("button", { name: /^Daily: / })
    .first()
    .click();

/** Starts a free game or the daily, from the front page. */
export async function begin(page, pack, how = "Play") {
  if (how === "Daily") await page.goto("#/").then(() => pressDaily(page, pack));
  else await press(await visit(page, pack), how);
  await expect(page.locator(".board")).toBeVisible();
}

export async function giveUp(page) {
  await press(page, "Give up");
  await press(page, "Show the answer");
  await expect(page.locator(".verdict")).toBeVisible();
}

/** Holds back the requests to `url` until the function that it gives is called. Then they `continue` or `abort`. */
export async function holdBack(page, url, fate = "continue") {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(url, (route) => released.then(() => route[fate]()).catch(() => null));
  return release;
}

/** The server gets the next request to `url`, and its answer is lost. */
export const loseAnswer = (page, url) =>
  page.route(url, (route) => route.fetch().then(() => route.abort()), { times: 1 });

export const refuseOnce = (page, url, status, code) =>
  page.route(url, (route) => route.fulfill({ status, json: { code, field: null, detail: "In the `API`'s words." } }), {
    times: 1,
  });

/** By the real keyboard, waiting for each turn. */
export async function guess(page, ...guesses) {
  for (const text of guesses) {
    const before = await turns(page).count();
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
    await expect(turns(page)).toHaveCount(before + 1);
  }
}

/** On many boards a guess makes a row on each, so this waits for what is said of it. */
export async function guessOnAll(page, ...guesses) {
  for (const text of guesses) {
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
    await expect(page.locator("[aria-live]")).toContainText(`, ${text}.`);
  }
}

export async function expectEnd(page, verdict) {
  await expect(page.getByRole("heading", { name: verdict })).toBeFocused();
  await expect(page.getByText("Checked in your browser")).toBeVisible();
  await expect(page.locator(".waiting")).toHaveCount(0);
}

/** In both colour schemes, axe finds nothing serious, and nothing is wider than the screen. */
export async function expectAccessible(page) {
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).analyze();
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    expect(
      serious.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${colorScheme} ${id} ${node.target}: ${node.failureSummary}`),
      ),
    ).toEqual([]);
  }
  expect(
    await page
      .locator("html, dialog")
      .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).length),
  ).toBe(0);
}

/** The bytes that the page has fetched so far, as they were sent. It leaves out each URL that `ignored` matches. */
export async function bytesSent(page, ignored = /\/v1\//) {
  const fetched = await page.evaluate(() =>
    performance.getEntries().map(({ name, encodedBodySize = 0 }) => ({ name, size: encodedBodySize })),
  );
  return fetched.filter(({ name }) => !ignored.test(name)).reduce((sum, { size }) => sum + size, 0);
}
