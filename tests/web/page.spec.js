import {
  begin,
  bytesSent,
  card,
  dialog,
  expect,
  expectAccessible,
  expectEnd,
  guess,
  notice,
  press,
  pressDaily,
  row,
  test,
  turns,
  visit,
} from "./support.js";

test("the start screen begins a game by keyboard alone, and the page is under 60 KB", async ({ page, operator }) => {
  // A win would also fetch the end of a game.
  await operator("v1/packs/colors/dailies/today?preset=medium", { secret: "5432" });
  await page.goto("");
  await expect(page.getByRole("heading", { level: 1 })).toBeFocused();
  const play = card(page, "Color code").getByRole("button", { name: "Daily: Medium" });
  while (!(await play.evaluate((button) => button === document.activeElement))) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.locator(".board")).toBeVisible();
  await guess(page, "1234");
  const bytes = await bytesSent(page);
  console.log(`The page is ${bytes} bytes as sent.`);
  expect(bytes).toBeGreaterThan(10_000);
  expect(bytes).toBeLessThan(60_000);
});

test("every dialog is accessible, in both palettes", async ({ page, play }) => {
  const check = async (scope, name) => {
    await press(scope, name);
    await expect(dialog(page)).toBeVisible();
    await expectAccessible(page);
    await page.keyboard.press("Escape");
  };
  await page.setViewportSize({ width: 320, height: 568 });
  await page.goto("");
  await expect(card(page, "PIN")).toBeVisible();
  await expectAccessible(page);
  await check(await visit(page, "Champions"), "Custom rules");
  await expectAccessible(page);
  await page.goto("#/");
  await check(page, "Settings");
  await press(page, "Settings");
  await page.getByRole("switch", { name: "Color-blind palette" }).check();
  await page.keyboard.press("Escape");
  await expect(page.locator(".tile.correct").first()).toHaveCSS("background-color", "rgb(92, 184, 255)");
  await expectAccessible(page);
  await play({ pack: "champions" });
  for (const name of ["Rules", "Stats", "Give up"]) await check(page, name);
});

test("custom rules make the game, a conflict is explained, and they are remembered", async ({ page, errors }) => {
  await press(await visit(page, "Color code"), "Custom rules");
  await page.getByLabel("Positions").selectOption("5");
  await press(dialog(page), "Play");
  await expect(dialog(page)).toContainText("more positions than there are things to put in them");
  expect(errors.splice(0)).toEqual([expect.stringContaining("422")]);
  await page.getByLabel("Colors").selectOption("8");
  await page.getByLabel("Attempts").selectOption("3");
  await expect(dialog(page).getByLabel("Mode")).not.toContainText("Hard");
  await page.getByLabel("Feedback").selectOption("slots");
  await dialog(page).getByLabel("Mode").selectOption("hard");
  await press(dialog(page), "Play");
  await expect(page.locator(".title")).toContainText("Custom · hard mode · 3 guesses left");
  await expect(page.locator(".place")).toHaveCount(5);
  await expect(page.locator(".source")).toHaveCount(8);

  await press(await visit(page, "Color code"), "Custom rules");
  await expect(page.getByLabel("Positions")).toHaveValue("5");
  await expect(dialog(page).getByLabel("Mode")).toHaveValue("hard");
  await press(page, "Reset");
  await expect(page.getByLabel("Positions")).toHaveValue("4");
});

test("a reload resumes the game, and restart begins another", async ({ page }) => {
  await begin(page, "PIN");
  await guess(page, "00112");
  await page.reload();
  await expect(turns(page)).toHaveCount(1);
  await guess(page, "33445");
  await press(page, "Restart");
  await press(page, "New game");
  await expect(page.locator(".title")).toContainText("6 guesses left");
});

test("a refused guess shows the server's sentence and keeps what was typed", async ({ page, play, errors }) => {
  await play({ pack: "words", secret: "abide" });
  await page.keyboard.type("abidz\n");
  await expect(page.getByRole("status")).toHaveText('"abidz" is not in the word list. Try another word.');
  expect(errors.splice(0)).toEqual([expect.stringContaining("422")]);
  await page.keyboard.press("Backspace");
  await expect(notice(page)).toBeEmpty();
  await guess(page, "e");
  await expectEnd(page, "Solved in 1 attempt!");
});

test("a hint says what is left and fills in a guess", async ({ page, play }) => {
  await play({ pack: "pin", secret: "01234" });
  await press(page, "Hint");
  await press(page, "Show a hint");
  await expect(page.getByRole("status")).toHaveText("30,240 answers are still possible. Try 01234.");
  await guess(page, "");
  await expect(page.getByText("With a hint.")).toBeVisible();
});

test("a hint leaves a typed row alone, and says why a chosen word has more answers", async ({ page, play }) => {
  await play({ pack: "words", secret: "abide" });
  await page.keyboard.type("ab");
  await press(page, "Hint");
  await expect(dialog(page)).not.toContainText("stats");
  await press(page, "Show a hint");
  await expect(notice(page)).toContainText("A person chose this word");
  await expect(row(page)).toHaveText("AB");
  await press(page, "Use it");
  await expect(row(page)).toHaveText(/^[A-Z]{5}$/);
});

test("a game too large to solve offers no hint and no analysis", async ({ page, play }) => {
  await play({ pack: "pin", secret: "0123456789", rules: { length: 10, repeats: "any" } });
  await expect(page.locator(".actions button")).toHaveText(["Give up"]);
  await guess(page, "0123456789");
  await expectEnd(page, "Solved in 1 attempt!");
  await expect(page.getByRole("heading", { name: "Analysis" })).toHaveCount(0);
});

test("Enter plays the row after a dialog, and a double tap acts once", { tag: "@main" }, async ({ page, play }) => {
  await play({ pack: "pin", secret: "01234" });
  await page.keyboard.type("56789");
  await press(page, "Rules");
  await expect(dialog(page)).toBeVisible();
  await page.keyboard.press("Escape");
  await guess(page, "");
  await page.keyboard.type("98765");
  await page.getByRole("button", { name: "Enter" }).dblclick({ delay: 100 });
  await expect(turns(page)).toHaveCount(2);
  await expect(notice(page)).toBeEmpty();
  await page.getByRole("button", { name: "Give up" }).dblclick();
  await expect(dialog(page)).toHaveAttribute("closedby", "any");
  await expect(dialog(page)).toBeVisible();
});

test("rules and share text keep to the palette and to the game's own attributes", async ({ page, play }) => {
  await play({ pack: "champions", rules: { attributes: ["rp"] } });
  await press(page, "Rules");
  await expect(dialog(page)).toContainText("compared with the answer in: RP.");
  await expect(dialog(page)).not.toContainText(/class|year/i);
  await play({ pack: "pin", secret: "01234" });
  await press(page, "Settings");
  await page.getByRole("switch", { name: "Color-blind palette" }).check();
  await page.keyboard.press("Escape");
  await press(page, "Rules");
  await expect(dialog(page)).not.toContainText(/green|yellow/i);
  await page.keyboard.press("Escape");
  await guess(page, "04567", "01234");
  await press(page, "Share");
  await expect(page.getByLabel("Your result")).toHaveValue(
    /^PIN 2\/6\n🟦🟧⬛⬛⬛\n🟦🟦🟦🟦🟦\nhttp:\S+#\/challenge\/\w+$/,
  );
});

test("the theme and the preset are remembered", async ({ page }) => {
  await (await visit(page, "PIN")).getByRole("combobox").selectOption("repeats");
  await press(page, "Settings");
  await page.getByLabel("Theme").selectOption("light");
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(244, 243, 251)");
  await begin(page, "PIN");
  await expect(page.locator(".title")).toContainText("Repeats");
});

test("a daily has a leaderboard and a countdown, and its stats go to another device", async ({ page, operator }) => {
  await expect(await operator("v1/packs/pin/dailies/today", { secret: "01234" })).toBeOK();
  await page.goto("");
  await press(page, "Settings");
  await page.getByLabel("Your name").fill("<b>Ada</b>");
  await press(page, "Save");
  await expect(dialog(page)).toContainText("Saved.");
  await press(page, "Show my code");
  const code = await page.getByLabel("Your code").inputValue();
  await page.keyboard.press("Escape");
  await pressDaily(page, "PIN");
  await expect(page.locator(".title")).toContainText("Daily #");
  await guess(page, "56789", "01234");
  await expect(page.getByRole("cell")).toHaveText(["1", "<b>Ada</b> (you)", "2", /s$/]);
  await expect(page.getByRole("timer")).toHaveText(/^Next daily in \d\d:\d\d:\d\d$/);
  await expectAccessible(page);

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expect(page.getByRole("heading", { name: /^This shows the answer/ })).toBeVisible();
  await press(page, "Settings");
  await page.getByLabel("Or enter the code").fill(code);
  await press(page, "Use it");
  await expect(page.getByLabel("Your name")).toHaveValue("<b>Ada</b>");
  await page.keyboard.press("Escape");
  await press(page, "Stats");
  await expect(dialog(page).getByRole("definition")).toHaveText(["1", "100%", "1", "1"]);
  await expect(dialog(page).getByRole("listitem")).toHaveText("2 guesses1 win");
  await expectAccessible(page);
});

test("an answer that is not the one committed to is called out", async ({ page, play }) => {
  await play({ pack: "pin", secret: "01234" });
  await page.route("**/resignation", async (route) => {
    const json = await (await route.fetch()).json();
    json.reveal.secret.text = "56789";
    await route.fulfill({ json });
  });
  await press(page, "Give up");
  await press(page, "Show the answer");
  await expect(page.locator(".proof")).toContainText("not the answer that the server committed to");
});

test("a player or a game that the server has forgotten is no dead end", async ({ page, errors }) => {
  await page.goto("#/game/gone");
  await expect(page.getByRole("status")).toContainText("may have expired");
  await expectAccessible(page);
  await page.evaluate(() => localStorage.setItem(`guessd:${location.pathname}`, '{"token": "gp_gone"}'));
  await page.getByRole("link", { name: "All games" }).click();
  await expect(page.getByRole("alert")).toContainText("does not know this device's code");
  await expectAccessible(page);
  await press(page, "Start afresh");
  await expect(page.getByLabel("The code that you are leaving")).toHaveValue("gp_gone");
  await press(dialog(page), "Start afresh");
  await expect(page.getByRole("alert")).toBeEmpty();
  await begin(page, "PIN");
  await expect(page.getByText("This game has no player")).toHaveCount(0);
  expect(new Set(errors.splice(0).map((error) => error.match(/\b4\d\d\b/)?.[0]))).toEqual(new Set(["404", "401"]));
});
