import { giveUp, host, join, solve, start } from "./room-support.js";
import { MARKUP, dialog, expect, expectAccessible, guess, press, test, turns, visit } from "./support.js";

const rival = (page, name) => page.getByRole("img", { name });

test(
  "two browsers race, see each other's colours, outlast a reload, and play again",
  { tag: "@main" },
  async ({ page, friend }) => {
    await friend.goto(await host(page, "PIN"));
    await join(friend, MARKUP);
    await expect(page.getByRole("listitem")).toHaveText(["Ada (you)host", MARKUP]);
    await expect(friend.getByRole("button", { name: "Start" })).toBeHidden();
    await start([page, friend]);
    await expect(page.getByRole("timer")).toHaveText(/^(5:00|4:[345]\d)$/);
    await expect(page.getByRole("button", { name: /^(Hint|Restart)$/ })).toHaveCount(0);

    await guess(page, "01234");
    await expect(rival(friend, /^Ada: 1 guess/).locator("i")).toHaveCount(5);
    await expect(friend.locator("main")).not.toContainText("01234");
    await guess(friend, "56789");
    await friend.reload();
    await expect(turns(friend)).toHaveCount(1);

    await giveUp(friend);
    await expect(friend.getByText("Gave up. Waiting for the others.")).toBeVisible();
    await expect(friend.getByText("The answer was")).toHaveCount(0);
    await expect(rival(page, /: Gave up$/)).toBeVisible();
    await giveUp(page);
    for (const each of [page, friend]) {
      // In Firefox only the window in front has the focus.
      await each.bringToFront();
      await expect(each.getByRole("heading", { name: "Nobody solved it" })).toBeFocused();
      await expect(each.getByText("Checked in your browser")).toBeVisible();
    }
    await start([page, friend], "Rematch");
    await expect(turns(friend)).toHaveCount(0);
  },
);

test("a finished round still names a winner who has left, until they delete their data", async ({ page, friend }) => {
  const link = await host(page, "Color code");
  await friend.goto(link);
  await join(friend, "Grace");
  await start([page, friend]);
  await giveUp(friend);
  await solve(page);
  await press(page, "Leave the room");
  await expect(friend.locator(".members li")).toHaveText(["Grace (you)host"]);
  await expect(friend.getByRole("heading", { name: "Ada won the round" })).toBeVisible();
  await expect(friend.getByRole("row", { name: /^1 Ada Solved in \d/ })).toBeVisible();

  await page.goto(link);
  await expect(page.getByRole("heading", { name: "You won the round!" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Join", exact: true })).toBeVisible();
  await press(page, "Settings");
  await press(page, "Delete my data");
  await press(page, "Delete");
  await expect(friend.getByRole("heading", { name: "Someone who has left won the round" })).toBeVisible();
});

test("a race has a winner, and each of its screens fits a phone and is accessible", async ({ page, friend }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const link = await host(page, "Color code");
  await press(await visit(friend, "PIN"), "Join a room by its code");
  await friend.getByLabel("Its code").fill((await page.locator(".room-code b").textContent()).toLowerCase());
  await press(friend, "Go");
  await expect(friend).toHaveURL(link);
  await join(friend, "Grace");
  await expectAccessible(page);
  await start([page, friend]);
  await guess(friend, "1234");
  await expectAccessible(page);

  await solve(page);
  if (await friend.locator(".current").isVisible()) await giveUp(friend);
  await expect(page.getByRole("row", { name: /^[12] Ada \(you\) Solved in \d/ })).toBeVisible();
  await expect(friend.getByRole("heading", { name: /won the round/ })).toBeVisible();
  await expect(friend.getByText("Fewer guesses rank first.")).toBeVisible();
  await expectAccessible(page);
});

test("together, all guess on one board, and only the host may give up", async ({ page, friend }) => {
  await friend.goto(await host(page, "PIN", "Together: one board for all"));
  await join(friend, "Grace");
  await start([page, friend]);
  await guess(friend, "01234");
  await expect(page.getByText("Guess 1 was by Grace.")).toBeVisible();
  await guess(page, "56789");
  await expect(turns(friend)).toHaveCount(2);
  await expect(friend.getByRole("button", { name: "Give up" })).toBeHidden();
  await giveUp(page);
  await expect(friend.getByRole("heading", { name: "The host gave up after 2 attempts" })).toBeVisible();
});

test("a round ends on the server's clock, whatever the browser's says", async ({ page, request }) => {
  const { token, player } = await (await request.post("v1/players")).json();
  const { code } = await (
    await request.post("v1/rooms", {
      data: { pack: "countries", preset: "flag", seconds: 6 },
      headers: { Authorization: `Bearer ${token}` },
    })
  ).json();
  await page.clock.setSystemTime(new Date("2001-01-01"));
  await page.addInitScript(
    (kept) => localStorage.setItem(`guessd:${location.pathname}`, kept),
    JSON.stringify({ token, player: player.id }),
  );
  await page.goto(`#/room/${code}`);
  await start([page]);
  await expect(page.getByRole("timer")).toHaveText(/^0:0\d$/);
  await expect(page.getByRole("img", { name: "Flag of the answer" })).not.toHaveJSProperty("naturalWidth", 0);
  await expect(page.getByRole("heading", { name: "Not solved in 0 attempts" })).toBeVisible();
});

test.describe(() => {
  test.use({ hasFailedRequests: true });

  test("a lost connection shows, mends itself, and misses nothing", async ({ page, context, friend }) => {
    await friend.goto(await host(page, "PIN"));
    await context.setOffline(true);
    await expect(page.getByText("The connection is lost")).toBeVisible();
    await join(friend, "Grace");
    await context.setOffline(false);
    await expect(page.getByRole("listitem")).toHaveCount(2);
    await expect(page.getByText("The connection is lost")).toHaveCount(0);

    await press(page, "Remove Grace");
    await press(dialog(page), "Remove");
    for (const isReloaded of [false, true]) {
      if (isReloaded) await friend.reload();
      await expect(friend.getByText("You were removed from this room")).toBeVisible();
      await expect(friend.getByRole("button", { name: "Join" })).toHaveCount(0);
    }
  });
});
