// Nobody is left waiting in a room, or without a way back to it.

import { host, join, start } from "./room-support.js";
import { card, dialog, expect, expectAccessible, guess, press, test } from "./support.js";

test("the host ends a round that someone has walked away from", async ({ page, friend }) => {
  await friend.goto(await host(page, "PIN"));
  await join(friend, "Grace");
  await start([page, friend]);
  await expect(friend.getByRole("button", { name: "End the round" })).toHaveCount(0);
  await friend.close();
  await press(page, "End the round");
  await expectAccessible(page);
  await press(dialog(page), "End the round");
  await expect(page.getByRole("heading", { name: "Nobody solved it" })).toBeFocused();
  await expect(page.getByRole("button", { name: "Rematch" })).toBeVisible();
});

test("anyone can leave in mid-round, and is not told that they were removed", async ({ page, friend }) => {
  const link = await host(page, "PIN");
  await friend.goto(link);
  await join(friend, "Grace");
  await start([page, friend]);
  await press(friend, "Leave");
  await press(dialog(friend), "Leave");
  await expect(card(friend, "PIN")).toBeVisible();
  await expect(friend.getByRole("link", { name: /Back to your room|Go on/ })).toHaveCount(0);
  await expect(page.getByRole("img", { name: /^Grace/ })).toHaveCount(0);
  await friend.goto(link);
  await expect(friend.getByRole("button", { name: "Join", exact: true })).toBeVisible();
});

test("a member takes over from a host who has gone, and not from one who is here", async ({ page, friend }) => {
  await page.goto(await host(friend, "PIN"));
  await join(page, "Grace");
  await press(page, "Take over as host");
  await expect(page.getByText("Ada is still here, and stays host.")).toBeVisible();

  await friend.close();
  await press(page, "Take over as host");
  await expect(page.getByText("Finding out whether Ada is still here.")).toBeVisible();
  await expect(page.getByText("You are the host now.")).toBeVisible({ timeout: 20_000 });
  await expect(page.getByRole("button", { name: "Remove Ada" })).toHaveCount(0);
  await start([page]);
});

test("the front page leads back to a room", async ({ page }) => {
  const link = await host(page, "PIN");
  await page.getByRole("link", { name: "guessd" }).click();
  await card(page, "PIN").getByRole("link", { name: "Back to your room" }).click();
  await expect(page).toHaveURL(link);
});

for (const [pack, guesses] of [
  ["Color code", ["1234", "1243", "1324", "1342", "1423", "1432", "2134", "2143"]],
  ["Champions", ["Ashe", "Zed", "Ahri", "Jinx", "Lux", "Garen", "Teemo", "Yasuo"]],
]) {
  test(`the clock and the rivals stay in view through a long race at ${pack}`, async ({ page, friend }) => {
    await page.setViewportSize({ width: 375, height: 667 });
    await friend.goto(await host(page, pack));
    await join(friend, "Grace");
    await start([page, friend]);
    // A guess may win by chance, and the race then goes on without this player.
    for (const text of guesses) if (await page.locator(".game.playing").isVisible()) await guess(page, text);
    await page.mouse.wheel(0, 5000);
    await expect(page.getByRole("timer")).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole("img", { name: /^Grace/ })).toBeInViewport({ ratio: 1 });
  });
}
