import { begin, card, expect, giveUp, press, pressDaily, testOnOwnServer as test, visit } from "./support.js";

test.use({ hasFailedRequests: true });

test("the front page does not claim that nobody can peek", async ({ page }) => {
  await page.goto("");
  await expect(card(page, "PIN")).toBeVisible();
  await expect(page.locator("main")).not.toContainText(/peek|cheat/i);
});

test("a card has one button for each daily, and its brightest is the next to play", async ({ page }) => {
  await page.goto("");
  await expect(card(page, "PIN").getByRole("button")).toHaveText([/Classic$/, /Repeats$/, /Bulls and cows$/]);
  await expect(card(page, "PIN").locator(".primary")).toHaveAccessibleName("Daily: Classic");
  await pressDaily(page, "PIN");
  await giveUp(page);
  await page.goto("#/");
  await expect(card(page, "PIN").locator(".primary")).toHaveAccessibleName("Daily: Repeats");
});

test("a pack made today opens at daily #1, and no answer shows for a date that nobody played", async ({ page }) => {
  for (const name of ["Equations", "Zoo"]) {
    await visit(page, name, "Archive and more");
    await page.waitForLoadState("networkidle");
    await expect(card(page, name)).toContainText("Nobody has found it yet today.");
    await expect(card(page, name)).not.toContainText(/answers? (was|of)/);
  }
  await pressDaily(page, "Zoo");
  await expect(page.locator(".title")).toContainText(/Daily #1\b/);
});

test("a daily that was given up shows as lost, until midnight", async ({ page }) => {
  await page.clock.install();
  await begin(page, "Color code", "Daily");
  await giveUp(page);
  await page.goto("#/");
  const chip = card(page, "Color code").getByRole("button", { name: "Daily: Easy" });
  await expect(chip).toHaveAccessibleName("Daily: Easy, lost");

  await page.route("**/dailies/today?*", async (route) => {
    const json = await (await route.fetch()).json();
    const nextDay = (time) => new Date(Date.parse(time) + 86_400_000).toJSON();
    await route.fulfill({
      json: { ...json, date: nextDay(json.date).slice(0, 10), closes_at: nextDay(json.closes_at) },
    });
  });
  await page.clock.fastForward("24:00:00");
  await expect(chip).toHaveAccessibleName("Daily: Easy");
});

test("a game that has had a hint is not given again as a new one", async ({ page }) => {
  await begin(page, "Color code");
  const hinted = page.url();
  await press(page, "Hint");
  await press(page, "Show a hint");
  await expect(page.getByText("answers are still possible")).toBeVisible();
  await begin(page, "Color code");
  expect(page.url()).not.toBe(hinted);
});

test("Play and Back, five times, make one game", async ({ page }) => {
  const games = new Set();
  await visit(page, "PIN");
  for (let count = 0; count < 5; count++) {
    await press(card(page, "PIN"), "Play");
    await expect(page.locator(".board")).toBeVisible();
    games.add(page.url());
    await page.goBack();
  }
  expect(games.size).toBe(1);
  await expect(page.getByRole("link", { name: "Go on" })).toHaveCount(1);
});
