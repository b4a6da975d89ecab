// Each game, from the front page to its end, with no pointer.

import { card, expect, test } from "./support.js";

async function tabTo(page, target) {
  await expect(target).toBeVisible();
  const isFocused = () => target.evaluate((element) => element === document.activeElement);
  for (let tabs = 0; !(await isFocused()); tabs++) {
    expect(tabs).toBeLessThan(400);
    await page.keyboard.press("Tab");
  }
}

async function use(page, scope, name) {
  await tabTo(page, scope.getByRole("button", { name, exact: true }));
  await page.keyboard.press("Enter");
}

for (const [pack, typed] of [
  ["Color code", "1234"],
  ["Equations", "48-32=16"],
  ["PIN", "01234"],
  ["Words", "crane"],
  ["Champions", "ashe"],
  ["Countries", "norway"],
]) {
  test(`${pack} is played by keyboard alone`, async ({ page }) => {
    await page.goto("");
    await tabTo(page, card(page, pack).getByRole("link", { name: "Practice and friends" }));
    await page.keyboard.press("Enter");
    await use(page, page, "Play");
    await expect(page.locator(".typing")).toBeFocused();
    await page.keyboard.type(`${typed}\n`);
    await expect(page.getByRole("img", { name: /^Guess 1/ })).toBeVisible();
    // The guess may have won by chance.
    if (await page.locator(".game.playing").isVisible()) {
      await use(page, page, "Give up");
      await use(page, page, "Show the answer");
    }
    await expect(page.locator(".verdict h2")).toBeFocused();
    await use(page, page, "Share");
    await expect(page.getByLabel("Your result")).toHaveValue(new RegExp(`^${pack}`));
  });
}
