// What must stay where it is, and in view, on a small screen.

import {
  expect,
  expectAccessible,
  giveUp,
  guess,
  guessOnAll,
  holdBack,
  notice,
  press,
  row,
  test,
  turns,
} from "./support.js";

test.use({ hasFailedRequests: true });

const PORTRAIT = { width: 390, height: 720 };
const LANDSCAPE = { width: 844, height: 340 };
const enterKey = (page) => page.getByRole("button", { name: "Enter" });

/** The first guess fails only once all is typed. Were it to fail sooner, it would go back in the row, and not wait. */
async function typeAndStall(page, text) {
  const fail = await holdBack(page, "**/v1/games/**", "abort");
  await page.keyboard.type(text);
  fail();
}

for (const size of [PORTRAIT, LANDSCAPE]) {
  const where = `at ${size.width} by ${size.height}`;

  test(`a message moves no key, ${where}`, { tag: "@main" }, async ({ page, play }) => {
    await page.setViewportSize(size);
    await play({ pack: "words", secret: "abide" });
    const before = await enterKey(page).boundingBox();
    await typeAndStall(page, "crane\nsloth\nab");
    await expect(notice(page)).toContainText("Discard");
    expect(await enterKey(page).boundingBox()).toEqual(before);
    await expect(row(page)).toBeInViewport({ ratio: 1 });
  });

  test(`a game with no limit keeps its keys in place and its row in view, ${where}`, async ({ page, play }) => {
    await page.setViewportSize(size);
    await play({ pack: "pin", preset: "repeats", secret: "99999" });
    const before = await enterKey(page).boundingBox();
    await guess(page, ...Array.from({ length: 12 }, (_, n) => String(10_000 + n)));
    expect(await enterKey(page).boundingBox()).toEqual(before);
    for (const part of [enterKey(page), row(page), turns(page).last()]) await expect(part).toBeInViewport({ ratio: 1 });
    await expectAccessible(page);
  });

  test(`four boards each show their latest turn above the keys, ${where}`, async ({ page, play }) => {
    await page.setViewportSize(size);
    await play({ pack: "words", preset: "four-boards", secrets: ["abide", "house", "crane", "moist"] });
    await guessOnAll(page, "speed", "sloth", "light", "brick", "jumpy", "vowel", "fungi", "waltz");
    const latest = await page.getByRole("img", { name: /^Guess 8/ }).all();
    expect(latest).toHaveLength(4);
    for (const part of [...latest, enterKey(page), row(page)]) await expect(part).toBeInViewport({ ratio: 0.99 });
    await expectAccessible(page);
  });
}

test("a new button ignores taps for half a second", async ({ page, play }) => {
  await play({ pack: "pin", secret: "01234" });
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  await typeAndStall(page, "56789\n98765\n");
  const discard = page.getByRole("button", { name: "Discard" });
  const waiting = page.getByRole("img", { name: /^Waiting/ });
  await discard.click({ force: true });
  await expect(waiting).toHaveCount(2);
  await page.clock.runFor(700);
  await discard.click({ force: true });
  await expect(waiting).toHaveCount(0);
});

test("four open clues take the stage one at a time, and leave the input and the latest guess in view", async ({
  page,
  play,
}) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await play({ pack: "gallery", secret: "Dawn" });
  await guess(page, "Noon", "Dusk", "Night");
  await expect(page.getByRole("figure")).toHaveText([/^Story/]);
  for (const part of [page.getByRole("combobox"), turns(page).first()]) await expect(part).toBeInViewport({ ratio: 1 });
  await press(page, "Sketch");
  await expect(page.getByRole("figure").getByRole("img")).toHaveAccessibleName("Sketch of the answer");
  await expect(page.getByRole("combobox")).toBeFocused();
  await expect(turns(page).first()).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
});

for (const [pack, rules] of [
  ["equations", {}],
  ["colors", { length: 12, symbol_count: 12 }],
]) {
  test(`a long answer of ${pack} is on one line`, async ({ page, play }) => {
    await page.setViewportSize(PORTRAIT);
    await play({ pack, rules });
    await giveUp(page);
    const tops = await page.locator(".answer > *").evaluateAll((pieces) => pieces.map((piece) => piece.offsetTop));
    expect(new Set(tops).size).toBe(1);
    await expectAccessible(page);
  });
}

test("on many boards the keys' marks are explained, and no icon covers a letter", async ({ page, play }) => {
  await play({ pack: "words", preset: "four-boards", secrets: ["abide", "house", "crane", "moist"] });
  await guessOnAll(page, "speed");
  await expect(page.locator(".dock .legend")).toHaveText("On each board:right placemisplacedwrong");
  await expect(page.locator(".sheet .tile.present")).not.toHaveCount(0);
  await expect(page.locator(".sheet .tile svg:visible")).toHaveCount(0);
  await press(page, "Rules");
  await expect(page.getByRole("dialog")).toContainText("a block for the right place, a dot for misplaced");
});

test("Back to the front page finds it where it was left", async ({ page }) => {
  await page.goto("");
  const play = page
    .getByRole("region", { name: "Champions", exact: true })
    .getByRole("button", { name: "Daily: Classic" });
  await play.scrollIntoViewIfNeeded();
  const left = await page.evaluate(() => scrollY);
  expect(left).toBeGreaterThan(1000);
  await play.click();
  await expect(page.locator(".board")).toBeVisible();
  await page.goBack();
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(left);
});
