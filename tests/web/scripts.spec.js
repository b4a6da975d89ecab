// Typing words in other languages.

import { expect, expectAccessible, expectEnd, guess, press, row, test, turns } from "./support.js";

test("an imported language has its own letters on the keyboard", async ({ page, play }) => {
  await play({ pack: "sanat", secret: "pöytä" });
  for (const key of [..."PÖYTÄ", "Enter"]) await press(page, key);
  await expectEnd(page, "Solved in 1 attempt!");
});

test("a word shows the accents that need not be typed", async ({ page, play }) => {
  await play({ pack: "sanat", secret: "rosée" });
  await guess(page, "rosee");
  await expect(page.locator(".answer")).toHaveText("ROSÉE");
});

test("several keys make one tile, also at the end of a full row", async ({ page, play }) => {
  await play({ pack: "geriou", secret: "marc'h" });
  await expect(page.locator(".key[data-id=ch]")).toHaveText("CH");
  await guess(page, "brec'h");
  await expect(turns(page).locator(".tile")).toHaveText(["B", "R", "E", "C’H"]);
  await page.keyboard.type("chx");
  await expect(page.locator(".current .tile")).toHaveText(["CH", "", "", ""]);
  await page.keyboard.press("Backspace");
  await guess(page, "marc'h");
  await expectEnd(page, "Solved in 2 attempts!");
});

/** Browsers differ in whether a Greek capital keeps it. */
const withoutTonos = (tile) => tile.normalize().replace("Ό", "Ο");

for (const [pack, word, tiles] of [
  ["el", "λόγος", "ΛΟΓΟΣ"],
  ["he", "ילדים", "ילדים"],
  ["ar", "س\ufefbم", "سلام"],
  ["fr", "sœur", "SOEUR"],
  ["vi", "người", "NGƯỜI"],
  ["hi", "किताब", ["कि", "ता", "ब"]],
]) {
  test(`${word} is typed key by key, composed or not`, { tag: "@main" }, async ({ page, play }) => {
    for (const form of ["NFC", "NFD"]) {
      await play({ pack, secret: word });
      for (const key of word.normalize(form)) await page.keyboard.insertText(key);
      await expect
        .poll(async () => (await page.locator(".current .tile").allTextContents()).map(withoutTonos))
        .toEqual([...tiles]);
      await guess(page, "");
      await expectEnd(page, "Solved in 1 attempt!");
    }
  });
}

test("a dead key composes a letter", async ({ page, play, context }) => {
  await play({ pack: "fr", secret: "école" });
  const browser = await context.newCDPSession(page);
  await browser.send("Input.imeSetComposition", { text: "´", selectionStart: 1, selectionEnd: 1 });
  await browser.send("Input.insertText", { text: "é" });
  await page.keyboard.type("cole");
  await expect(row(page)).toHaveText("ÉCOLE");
  await guess(page, "");
  await expectEnd(page, "Solved in 1 attempt!");
});

test("a word and a code can be pasted, without what is no letter", async ({ page, play, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  for (const [pack, secret, pasted, shown] of [
    ["words", "abide", " “Abide!” ", "ABIDE"],
    ["colors", "red green blue yellow", "Red, green, blue, yellow", "1234"],
  ]) {
    await play({ pack, secret });
    await page.evaluate(
      (text) => navigator.clipboard.writeText(text).then(() => document.activeElement.blur()),
      pasted,
    );
    await page.keyboard.press("ControlOrMeta+v");
    await expect(row(page)).toHaveText(shown);
    await guess(page, "");
    await expectEnd(page, "Solved in 1 attempt!");
  }
});

test("keys are where people know them", async ({ page, play }) => {
  for (const [pack, fromTheLeft] of [
    ["fr", "AZERTY"],
    ["el", "ΕΡΤΥΘΙ"],
    ["he", "קראטופ"],
  ]) {
    await play({ pack });
    const keys = await page
      .locator(".keys > div")
      .nth(-3)
      .locator(".key")
      .evaluateAll((all) => all.toSorted((a, b) => a.offsetLeft - b.offsetLeft).map((key) => key.textContent));
    expect(keys.slice(0, 6)).toEqual([...fromTheLeft]);
    await expect(page.locator(".keys")).toHaveAttribute("dir", pack === "he" ? "rtl" : "ltr");
  }
  await expectAccessible(page);
});

test("with over 100 letters, a text field has the focus and is cleared after a guess", async ({
  page,
  play,
  context,
}) => {
  await play({ pack: "zh", secret: "一丁" });
  const field = page.getByRole("textbox");
  await expect(field).toBeFocused();
  await (
    await context.newCDPSession(page)
  ).send("Input.imeSetComposition", { text: "丂七", selectionStart: 2, selectionEnd: 2 });
  await press(page, "Enter");
  await expect(turns(page)).toHaveCount(1);
  await expect(field).toHaveValue("");
  await expect(field).toBeFocused();
  await expectAccessible(page);
  await guess(page, "一丁");
  await expectEnd(page, "Solved in 2 attempts!");
});
