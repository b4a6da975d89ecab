import { readFileSync } from "node:fs";
import { parse, TYPE } from "@formatjs/icu-messageformat-parser";
import { bytesSent, dialog, expect, expectAccessible, guess, press, testOnOwnServer as test } from "./support.js";

const catalogue = (language) =>
  JSON.parse(readFileSync(new URL(`../../web/locales/${language}.json`, import.meta.url)));

test("Settings changes the language at once, also of the pack, and it is remembered", async ({ page, play }) => {
  const spanish = catalogue("es");
  await play({ pack: "colors", secret: "red green blue yellow" });
  await page.keyboard.type("12");
  await press(page, "Settings");
  await page.getByLabel("Language").selectOption("español");
  await expect(dialog(page)).toContainText(spanish["settings.modelTranslated"]);
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("lang", "es");
  await expect(page.getByRole("button", { name: /^Rojo/ })).toBeVisible();
  await page.keyboard.type("34\n");
  await press(page, spanish["end.share"]);
  const name = await page.getByRole("heading", { level: 1 }).textContent();
  expect(name).not.toBe("Color code");
  await expect(page.getByLabel(spanish["end.yourResult"])).toHaveValue(new RegExp(`^${name} 1/10\n`));
});

test.describe("in a language that the page lacks", () => {
  test.use({ locale: "it-IT" });

  test("it is in English, with the names that the pack has", async ({ page, play }) => {
    await play({ pack: "countries", secret: "Spain" });
    await guess(page, "Germany");
    await expect(page.getByRole("img", { name: /^Guess 1, Germania/ })).toBeVisible();
  });
});

test.describe("in Arabic", () => {
  test.use({ locale: "ar" });

  test("the page runs from the right, and a PIN, an equation and their keys from the left", async ({ page, play }) => {
    const isAscending = (parts) =>
      parts.evaluateAll(([first, second]) => first.getBoundingClientRect().x < second.getBoundingClientRect().x);
    for (const [pack, typed] of [
      ["pin", "٥٦٧٨٩"],
      ["equations", "48-32=16"],
    ]) {
      await play({ pack, secret: pack === "pin" ? "01234" : "9/2*4=18" });
      await page.keyboard.type(`${typed}\n`);
      await expect(page.locator(".played .tile").first()).toHaveText(pack === "pin" ? "5" : "4");
      expect(await isAscending(page.locator("header > *"))).toBe(false);
      expect([await isAscending(page.locator(".played .tile")), await isAscending(page.locator(".key"))]).toEqual([
        true,
        true,
      ]);
      await expectAccessible(page);
    }
  });
});

for (const locale of ["ar", "de", "es", "fr", "ja", "pt"]) {
  test(`in ${locale}, the page is under 60 KB up to a first guess at a catalog, and fits a small phone`, async ({
    browser,
    site,
  }) => {
    const page = await browser.newPage({ baseURL: site, locale, viewport: { width: 320, height: 568 } });
    const fits = () => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);
    await page.goto("");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(catalogue(locale)["home.heading"]);
    expect(await fits()).toBe(true);
    await page.getByRole("region", { name: "Zoo" }).getByRole("button").click();
    await expect(page.locator(".typing")).toBeFocused();
    expect(await fits()).toBe(true);
    const bytes = await bytesSent(page);
    console.log(`In ${locale} the page is ${bytes} bytes as sent.`);
    expect(bytes).toBeLessThan(60_000);
    await page.close();
  });
}

/** English with each letter in its wide form, so that a plain letter on the page has come from somewhere else. */
function pseudoCatalogue() {
  const widen = (text) => text.replace(/[a-z]/gi, (letter) => String.fromCodePoint(letter.codePointAt(0) + 0xfee0));
  const widenAll = (elements) => {
    for (const element of elements) {
      if (element.type === TYPE.literal) element.value = widen(element.value);
      widenAll(element.children ?? Object.values(element.options ?? {}).flatMap(({ value }) => value));
    }
    return elements;
  };
  const messages = Object.entries(catalogue("en")).map(([id, message]) => [id, widenAll(parse(message))]);
  return { messages: Object.fromEntries(messages), said: (id) => widen(catalogue("en")[id]) };
}

/** Each run of plain letters that a player can see or hear. It leaves out what is no sentence of the page's. */
function plainWords() {
  const NOT_OURS = "noscript, script, [translate=no], footer [dir=auto], .answer small, [role=option] small, option";
  const texts = [document.title];
  for (const element of document.body.querySelectorAll("*")) {
    if (element.closest(NOT_OURS) && !element.matches("option:checked")) continue;
    if (!element.matches("textarea")) texts.push(...[...element.childNodes].map((node) => node.nodeValue));
    const spoken = [
      "aria-label",
      "aria-description",
      "alt",
      "placeholder",
      ...(element.matches(".proof") ? [] : ["title"]),
    ];
    texts.push(...spoken.map((name) => element.getAttribute(name)));
  }
  return texts.join(" ").match(/\b[A-Za-z][a-z]+\b/g) ?? [];
}

test.describe("in a pseudo-language", () => {
  // The packs' own words, and dates, are then Japanese.
  test.use({ locale: "ja", hasFailedRequests: true });

  test("no screen has a word from outside the catalogue", async ({ page, play, request }) => {
    const { messages, said } = pseudoCatalogue();
    await page.route("**/web/ja-*.js", (route) =>
      route.fulfill({ contentType: "text/javascript", body: `export default ${JSON.stringify(messages)}` }),
    );
    // The packs that the tests have imported have no translations.
    await page.route("**/v1/packs?*", async (route) => {
      const json = await (await route.fetch()).json();
      await route.fulfill({
        json: { ...json, items: json.items.filter((pack) => ["pin", "colors", "countries"].includes(pack.id)) },
      });
    });
    const found = new Set();
    const look = async (shown) => {
      await expect(page.locator(shown).last()).toBeVisible();
      await expect(page.locator(".waiting")).toHaveCount(0);
      for (const word of await page.evaluate(plainWords)) found.add(word);
    };
    const use = (id, scope = page) =>
      scope
        .getByRole("button", { name: said(id), exact: true })
        .first()
        .click();
    const lookAtDialog = async (id) => {
      await use(id);
      await look("dialog");
      await page.keyboard.press("Escape");
    };
    const finish = async () => {
      await use("giveUp.button");
      await page.locator("dialog .primary").click();
      await look(".proof.holds");
    };

    await page.goto("");
    await look(".pack");
    await lookAtDialog("settings.title");
    await page.goto("#/practice/colors");
    for (const id of ["home.customRules", "home.joinRoom"]) await lookAtDialog(id);
    await page.goto("#/archive/colors/easy");
    await look(".calendar");
    await page.goto("#/pack/colors");
    await use("leagues.title");
    await look("dialog");
    for (const field of await page.locator("dialog input").all()) await field.fill("猫");
    await use("leagues.start");
    await look("table");
    await use("home.todaysPuzzle");
    await look(".board");
    await finish();
    await use("end.invite");
    await lookAtDialog("stats.title");
    await lookAtDialog("standings.title");
    await page.goto("#/pack/colors");
    await look(".mode.is-lost");

    for (const [setup, typed] of [
      [{ pack: "pin", secret: "01234", rules: { mode: "hard" } }, "04567\n98765\n"],
      [{ pack: "pin", secrets: ["012", "345"], rules: { length: 3, boards: 2 } }, "012\n012\n"],
      [{ pack: "equations", secret: "9/2*4=18" }, "48-32=17\n"],
      [{ pack: "countries", secret: "Spain" }, "ドイツ\n???\n"],
      [{ pack: "countries", preset: "flag", secret: "Spain" }, "ドイツ\nドイツ\n"],
    ]) {
      await play(setup);
      await page.keyboard.type(typed);
      await look(".board .notice span");
      await lookAtDialog("game.rules");
      await finish();
    }
    await use("end.challenge");
    await page.locator(".sent-challenge a").click();
    await look(".narrow .copy");

    await page.goto("#/practice/colors");
    await use("room.host");
    await look("dialog");
    await use("room.make");
    await look(".lobby");
    await use("room.start");
    await look(".board");
    await finish();
    await look(".lobby table");

    const { id } = await (await request.post("v1/games", { data: { pack: "pin", daily: "today" } })).json();
    await request.post(`v1/games/${id}/resignation`);
    for (const [link, shown] of [
      [`game/${id}`, ".narrow .primary"],
      ["daily/pin/classic/2026-01-02", ".narrow .primary"],
      ["game/gone", ".refusal"],
    ]) {
      await page.goto("about:blank");
      await page.goto(`#/${link}`);
      await look(shown);
    }
    expect([...found]).toEqual(["guessd"]);
  });
});
