import {
  card,
  dialog,
  expect,
  expectAccessible,
  expectEnd,
  giveUp,
  guess,
  guessOnAll,
  notice,
  press,
  test,
  turns,
  visit,
} from "./support.js";

const FOUR = ["abide", "house", "crane", "moist"];

test(
  "four boards fit a phone, a solved one folds away, and each result is spoken",
  { tag: "@main" },
  async ({ page, play }) => {
    await play({ pack: "words", preset: "four-boards", secrets: FOUR });
    await guessOnAll(page, "speed", "house");
    await expect(page.locator("[aria-live]")).toHaveText(
      /^Guess 2, house\. Board 1: H wrong, .* E right place\. Board 2: solved\. Board 3: .* Board 4: .*S right place, E wrong\.$/,
    );
    await expect(page.locator(".solved summary")).toHaveText(["Solved: board 2. HOUSEin 2"]);
    await expect(page.locator(".solved .row").first()).toBeHidden();
    const key = page.locator(".key[data-id=e]");
    expect(await key.locator("i").evaluateAll((cells) => cells.map((cell) => cell.className))).toEqual([
      "correct",
      "",
      "correct",
      "absent",
    ]);
    await expect(key).toHaveAttribute("aria-description", "right place on boards 1, 3; wrong on board 4");
    await expectAccessible(page);

    await page.reload();
    await expect(page.locator(".solved summary")).toHaveCount(1);
    await guessOnAll(page, "moist", "abide", "crane");
    await expectEnd(page, "Solved in 5 attempts!");
    await expect(page.locator(".answer")).toHaveText(["ABIDE", "HOUSE", "CRANE", "MOIST"]);
    await expect(page.locator(".proof")).toContainText("the answers never changed");
    await press(page, "Challenge a friend");
    await expect(page.getByLabel("A link to this same puzzle")).toBeVisible();
    await expectAccessible(page);
  },
);

test("custom rules give 32 boards of pegs, with a guess more for each", async ({ page }) => {
  await (await visit(page, "Color code")).getByRole("combobox").selectOption("classic");
  await press(card(page, "Color code"), "Custom rules");
  await dialog(page).getByLabel("Mode").selectOption("strict");
  await dialog(page).getByRole("switch", { name: "Adversary" }).check();
  await dialog(page).getByLabel("Boards").selectOption("32");
  await expect(dialog(page).getByLabel("Attempts")).toHaveValue("41");
  await expect(dialog(page).getByRole("switch", { name: "Adversary" })).toBeHidden();
  await press(dialog(page), "Play");
  await expect(page.locator("details")).toHaveCount(32);
  await page.keyboard.type("1123");
  await page.keyboard.press("Enter");
  await expect(page.locator(".sheet .row")).toHaveCount(32);
  await page.locator(".jumps button:visible").last().click();
  await expect(page.locator("details:not(.solved)").last()).toBeInViewport();
  await expect(page.locator(".current")).toBeInViewport();
  await expectAccessible(page);
  await giveUp(page);
  await expect(page.locator(".answer")).toHaveCount(32);
});

test("the adversary has no daily, and its rules and its end say what it did", async ({ page }) => {
  await page.goto("");
  const words = card(page, "Words");
  await expect(words.getByRole("button", { name: /^Daily/ })).toHaveText([/Classic$/, /Four boards$/]);
  await (await visit(page, "Words")).getByRole("combobox").selectOption("adversary");
  await press(words, "Play");
  await press(page, "Rules");
  await expect(dialog(page)).toContainText("The adversary has chosen no answer.");
  await page.keyboard.press("Escape");
  await guess(page, "raise");
  await giveUp(page);
  await expect(page.locator(".verdict")).toContainText("The first that still fits them all is");
  await expect(page.locator(".proof.holds")).toContainText("against the adversary from its start");
  await expect(page.getByRole("button", { name: "Challenge a friend" })).toHaveCount(0);
  await expectAccessible(page);
});

test.describe(() => {
  test.use({ hasFailedRequests: true });

  test(
    "an equation is typed on its keypad and on a real keyboard, and a false one is taught",
    { tag: "@main" },
    async ({ page, play }) => {
      await play({ pack: "equations", secret: "9/2*4=18" });
      await expect(page.locator(".keys > div")).toHaveText(["1234567890", "+-*/=Enter"]);
      for (const key of [..."2+3*4=20", "Enter"]) await press(page, key);
      await expect(notice(page)).toHaveText("2+3*4 is 14, not 20.");
      await expect(turns(page)).toHaveCount(0);
      for (const key of ["Backspace", "Backspace", "1", "4", "Enter"]) await press(page, key);
      await expect(turns(page)).toHaveCount(1);
      await expectAccessible(page);
      await guess(page, "9 / 2 x 4 = 18");
      await expectEnd(page, "Solved in 2 attempts!");
    },
  );
});
