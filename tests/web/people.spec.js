import { readFileSync } from "node:fs";
// Coming back, playing with others, and a player's own data.

import {
  begin,
  card,
  dialog,
  expect,
  expectAccessible,
  expectEnd,
  giveUp,
  guess,
  loseAnswer,
  press,
  pressDaily,
  refuseOnce,
  row,
  test,
  visit,
} from "./support.js";

test.use({ hasFailedRequests: true });

const stored = (page) => page.evaluate(() => JSON.parse(Object.values(localStorage)[0] ?? "null"));

test("each card offers its open games, and drops those that are gone", async ({ page, request }) => {
  await begin(page, "PIN");
  await guess(page, "00112");
  await begin(page, "Words");
  const { id } = await (await request.post("v1/games", { data: { pack: "colors" } })).json();
  await page.goto(`#/game/${id}`);
  await expect(page.locator(".palette")).toBeVisible();
  await page.goto("#/");
  await expect(page.getByRole("link", { name: "Go on" })).toHaveText([
    "Go on: Easy0 guesses",
    "Go on: Classic1 guess",
    "Go on: Classic0 guesses",
  ]);
  await expectAccessible(page);

  await refuseOnce(page, `**/v1/games/${id}`, 404, "game_not_found");
  await page.reload();
  await card(page, "PIN").getByRole("link", { name: "Go on" }).click();
  await giveUp(page);
  await page.goto("#/");
  await expect(page.getByRole("link", { name: "Go on" })).toHaveCount(1);
  await press(await visit(page, "PIN"), "Stats");
  await expect(dialog(page).getByRole("definition")).toHaveText(["1", "0%", "0", "0"]);
});

test(
  "a challenge has one link, one try for a friend, and results for its sender",
  { tag: "@main" },
  async ({ page, friend }) => {
    await begin(page, "PIN");
    await giveUp(page);
    const secret = await page.locator(".answer").textContent();
    await press(page, "Challenge a friend");
    const link = await page.getByLabel("A link to this same puzzle").inputValue();

    await friend.goto(link);
    await press(friend, "Play");
    await expect(friend.locator(".actions button")).toHaveText(["Hint", "Give up"]);
    await guess(friend, secret);
    await expectEnd(friend, "Solved in 1 attempt!");
    await refuseOnce(friend, "**/v1/games/*", 503, "store_unavailable");
    await friend.goto(link);
    await press(friend, "Try again");
    await expectEnd(friend, "Solved in 1 attempt!");
    await refuseOnce(friend, "**/v1/games/*", 404, "game_not_found");
    await friend.goto(link);
    await expect(friend.getByRole("heading", { level: 1 })).toHaveText("You have had your try at this challenge");

    await page.reload();
    await press(page, "Challenge a friend");
    await expect(page.getByLabel("A link to this same puzzle")).toHaveValue(link);
    await expect(page.getByRole("link", { name: "1 finished, and 1 won" })).toBeVisible();
    await page.goto("#/");
    await card(page, "PIN").getByRole("link", { name: "Your challenge" }).click();
    await expect(page).toHaveURL(link);
    await expect(page.getByRole("listitem")).toHaveText("1 guess1 win");
    await expect(page.getByRole("cell")).toHaveText([/\d/, "No name", "Solved in 1"]);
    await expectAccessible(page);
  },
);

test("a daily invites to itself, and its finished game warns a visitor", async ({ page, friend }) => {
  await begin(page, "Words", "Daily");
  const title = (await page.locator(".title .muted").textContent()).split(" · ")[0];
  await giveUp(page);
  await press(page, "Invite a friend");
  const link = await page.getByLabel("A link to daily").inputValue();

  await friend.goto(page.url());
  await expect(friend.getByRole("heading", { level: 1 })).toContainText("This shows the answer");
  await expect(friend.locator(".answer")).toHaveCount(0);
  await press(friend, "Show it anyway");
  await expect(friend.locator(".verdict")).toContainText("They gave up");
  await friend.goto(link);
  await expect(friend.locator(".title")).toContainText(`${title} · 6 guesses left`);

  await friend.goto("#/daily/words/classic/2026-01-02");
  await expect(friend.getByRole("heading", { level: 1 })).toHaveText("This link is not to today's puzzle");
  await press(friend, "Play that one");
  await expect(friend.getByText("This is the daily of January 2, 2026.")).toBeVisible();
  await friend.goto("#/daily/words/classic/2020-01-01");
  await expect(friend.getByText("January 1, 2020. That one is not open for you.")).toBeVisible();
  await friend.goto("#/daily/words/classic/2026-02-31");
  await expect(friend.getByRole("status")).toContainText("This link leads nowhere");
});

test("someone else's game is shown as theirs, and does not become the visitor's", async ({ page, friend }) => {
  await begin(friend, "PIN");
  await guess(friend, "00112");
  await page.goto(friend.url());
  await expect(page.getByRole("heading", { name: "This is someone else's game" })).toBeFocused();
  await expect(row(page)).toBeHidden();
  await expectAccessible(page);
  expect(await stored(page)).toBeNull();
  await press(page, "Play your own");
  await expect(row(page)).toBeVisible();
});

test("a finished game that has no player is not a visitor's", async ({ page, request }) => {
  const { id } = await (await request.post("v1/games", { data: { pack: "pin" } })).json();
  await request.post(`v1/games/${id}/resignation`);
  await page.goto(`#/game/${id}`);
  await expect(page.locator(".verdict")).toContainText("They gave up");
});

test("a leaderboard shows a new name, a readable time, the preset and only one's own place as one's own", async ({
  page,
  friend,
  operator,
}) => {
  await expect(await operator("v1/packs/colors/dailies/today", { secret: "1234" })).toBeOK();
  await page.route("**/leaderboard?*", async (route) => {
    const json = await (await route.fetch()).json();
    json.items.forEach((place) => Object.assign(place, { rank: 57, seconds: 41_850.5 }));
    await route.fulfill({ json });
  });
  await begin(page, "Color code", "Daily");
  await guess(page, "1234");
  await press(page, "Settings");
  await dialog(page).getByLabel("Your name").fill("Grace");
  await press(dialog(page), "Save");
  await expect(dialog(page)).toContainText("Saved.");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("cell")).toHaveText(["57", "Grace (you)", "1", "11 h 37 min"]);

  await friend.goto(page.url());
  await press(friend, "Show it anyway");
  await expect(friend.getByRole("cell").nth(1)).toHaveText("Grace");
  await press(await visit(page, "Color code", "Archive and more"), "Leagues");
  await press(page, "Today's leaderboard");
  await expect(dialog(page).last()).toContainText(/Easy, daily #\d+.*57Grace \(you\)/);
  await press(page, "Standings");
  const standings = page.getByRole("dialog", { name: "Standings" });
  await standings.getByLabel("Period").selectOption("This week");
  await expect(standings.getByRole("row", { name: /^\d+ Grace \(you\) 1 1$/ })).toBeVisible();
  await expect(standings).toContainText(/You are number \d+ of \d+/);
  await expectAccessible(page);
});

test("a player downloads their data, and gets a new code", async ({ page, request }) => {
  await begin(page, "PIN");
  await guess(page, "01234");
  await press(page, "Settings");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download my data")]);
  const { games } = JSON.parse(readFileSync(await download.path(), "utf8"));
  expect(games[0].turns[0].guess.text).toBe("01234");

  await press(page, "Show my code");
  const code = page.getByLabel("Your code, which");
  const old = await code.inputValue();
  await press(page, "Get a new code");
  await press(page, "New code");
  await expect(code).not.toHaveValue(old);
  const status = async (token) =>
    (await request.get("v1/players/me", { headers: { Authorization: `Bearer ${token}` } })).status();
  expect([await status(old), await status(await code.inputValue())]).toEqual([401, 200]);
});

test("a code replaces the device's player only once it has asked, and shown the old code whole", async ({
  page,
  request,
}) => {
  const { token } = await (await request.post("v1/players")).json();
  await page.setViewportSize({ width: 320, height: 568 });
  const { code } = await (await request.post("v1/challenges", { data: { pack: "pin" } })).json();
  await page.goto(`#/challenge/${code}`);
  await expect(row(page)).toBeVisible();
  const old = (await stored(page)).token;
  await press(page, "Settings");
  await page.getByLabel("Or enter the code").fill(token);
  await press(page, "Use it");
  const box = page.getByLabel("The code that you are leaving");
  await expect(box).toHaveValue(old);
  await expect.poll(() => box.evaluate((area) => area.scrollHeight - area.clientHeight)).toBe(0);
  await press(page, "Cancel");
  expect((await stored(page)).token).toBe(old);
  await press(page, "Use it");
  await press(page, "Replace");
  await expect(dialog(page)).toContainText("This device now has that player's stats.");
  expect((await stored(page)).token).toBe(token);
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Play your own" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("You have had your try at this challenge");
});

test(
  "deleting one's data empties the server and the browser, and another tab writes nothing back",
  { tag: "@main" },
  async ({ page, context, request }) => {
    await begin(page, "PIN");
    const { token } = await stored(page);
    const other = await context.newPage();
    await other.goto(page.url());
    await expect(row(other)).toBeVisible();
    await guess(other, "00112");
    await press(page, "Settings");
    await press(page, "Delete my data");
    await refuseOnce(page, "**/v1/players/me", 503, "store_unavailable");
    await press(page, "Delete");
    await press(page, "Try again");
    await expect(page.getByRole("alert")).toContainText("Your data is deleted.");
    await expect(card(other, "PIN")).toBeVisible();
    await other.keyboard.type("123");
    await other.reload();
    await expect(card(other, "PIN")).toBeVisible();
    expect(await stored(page)).toBeNull();
    expect((await request.get("v1/players/me", { headers: { Authorization: `Bearer ${token}` } })).status()).toBe(401);
  },
);

test("a code that the server does not know is kept, and works once it does", async ({ page }) => {
  await begin(page, "PIN");
  await guess(page, "00112");
  const { token } = await stored(page);
  // A server that has started on an empty store knows no token.
  await page.route("**/v1/**", (route) =>
    route.request().headers().authorization
      ? route.fulfill({ status: 401, json: { code: "unauthorized", field: null, detail: "" } })
      : route.fallback(),
  );
  await begin(page, "Words");
  await guess(page, "crane");
  expect((await stored(page)).token).toBe(token);
  await expect(page.getByRole("alert")).toContainText("does not know this device's code");
  await expect(page.getByText("This game has no player")).toBeVisible();
  await page.goto("#/");
  await pressDaily(page, "PIN");
  await expect(card(page, "PIN").getByRole("status")).toContainText("a win would count nowhere");

  await page.unrouteAll();
  await page.reload();
  await card(page, "PIN").getByRole("link", { name: "Go on" }).click();
  await guess(page, "33445");
  await expect(page.getByRole("alert")).toBeEmpty();
});

test("with a code that was replaced elsewhere, Delete and Download say so, and the new code deletes", async ({
  page,
  request,
}) => {
  await begin(page, "PIN");
  const withCode = (token) => ({ headers: { Authorization: `Bearer ${token}` } });
  const { token } = await (await request.post("v1/players/me/token", withCode((await stored(page)).token))).json();
  const status = async () => (await request.get("v1/players/me", withCode(token))).status();
  await press(page, "Settings");
  await press(page, "Delete my data");
  await press(page, "Delete");
  await expect(dialog(page)).toContainText(
    "This code no longer works, so nothing was deleted. If you have a new one, enter it above.",
  );
  await press(page, "Download my data");
  await expect(dialog(page)).toContainText(
    "This code no longer works, so nothing was downloaded. If you have a new one, enter it above.",
  );
  expect(await status()).toBe(200);

  await page.getByLabel("Or enter the code").fill(token);
  await press(page, "Use it");
  await press(page, "Replace");
  await press(page, "Delete my data");
  await press(page, "Delete");
  await expect(page.getByRole("alert")).toHaveText("Your data is deleted.");
  expect(await status()).toBe(401);
});

test("a deletion whose answer was lost is not said to have deleted nothing", async ({ page }) => {
  await begin(page, "PIN");
  await press(page, "Settings");
  await press(page, "Delete my data");
  await loseAnswer(page, "**/v1/players/me");
  await press(page, "Delete");
  await press(page, "Try again");
  await expect(dialog(page)).toContainText("Your earlier try may have deleted your data");
  await press(page, "Clear this device");
  await expect(page.getByRole("alert")).toHaveText("This device is cleared.");
  expect(await stored(page)).toBeNull();
});

test("a challenge that was finished on another device opens as that game, and gives no other once it has expired", async ({
  page,
  request,
}) => {
  const { token } = await (await request.post("v1/players")).json();
  const headers = { Authorization: `Bearer ${token}` };
  const { code } = await (await request.post("v1/challenges", { data: { pack: "pin" } })).json();
  const { id } = await (await request.post(`v1/challenges/${code}/games`, { headers })).json();
  await request.post(`v1/games/${id}/resignation`, { headers });
  await page.addInitScript(
    (kept) => localStorage.setItem(`guessd:${location.pathname}`, kept),
    JSON.stringify({ token }),
  );
  await page.goto(`#/challenge/${code}`);
  await expect(page.locator(".verdict")).toContainText("You gave up");
  await expect(page.locator(".proof")).toContainText("matches the game's fingerprint");
  await refuseOnce(page, "**/v1/challenges/*/games", 403, "forbidden");
  await page.goto(`#/challenge/${code}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("You have had your try at this challenge");
});
