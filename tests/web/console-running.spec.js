// The console: the calendar, the site, the figures, the players and the server.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { AS_OPERATOR, field, follow, publish, test } from "./console-support.js";
import { card, dialog, EXAMPLE, expect, expectAccessible, MARKUP, press } from "./support.js";

const json = async (request, path) => (await request.get(path, AS_OPERATOR)).json();

/** A new player, who wins today's PIN if it is given. */
async function addPlayer(request, name, pin) {
  const { token, player } = await (await request.post("v1/players", { data: { name } })).json();
  const headers = { Authorization: `Bearer ${token}` };
  await request.put("v1/groups/club/members/me", { headers });
  if (pin) {
    const { id } = await (await request.post("v1/games", { headers, data: { pack: "pin", daily: "today" } })).json();
    await request.post(`v1/games/${id}/guesses`, { headers, data: { guess: pin } });
  }
  return player.id;
}

test("on a phone, answers stay hidden until asked for, and are chosen, swapped and taken back @main", async ({
  page,
  request,
}) => {
  const month = `${new Date().getUTCFullYear() + 2}-03`;
  const path = `v1/packs/countries/dailies?preset=flag&from=${month}-01&to=${month}-02&answers=true`;
  const answers = async () => (await json(request, path)).items.map(({ secrets }) => secrets[0].text);
  const [first, second] = await answers();
  const days = page.locator(".day");
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(`console#/calendar/countries%20flag/${month}`);
  await expect(days.filter({ hasText: "Hidden" })).toHaveCount(31);
  await expectAccessible(page);

  await days.first().click();
  await press(page, "Swap");
  await expect(dialog(page).getByText("Swapped with")).toBeVisible();
  expect(await answers()).toEqual([second, first]);
  await expect(page.getByText(second)).toHaveCount(0);
  await press(page, "Show the answer");
  await expect(dialog(page).locator(".answer")).toHaveText(second);
  await field(page, "Choose the answer").fill("Nowhere");
  await press(page, "Choose");
  await expect(dialog(page).getByText('Nothing is named "Nowhere"')).toBeVisible();
  await field(page, "Choose the answer").fill("finland");
  await press(page, "Choose");
  await expect(dialog(page).locator(".answer")).toHaveText("Finland");
  await expectAccessible(page);

  await press(page, "See its clue");
  const frame = dialog(page).frameLocator("iframe");
  await expect(frame.locator("img[src*='/clues/flag']")).toBeVisible();
  await press(dialog(page), "Close");
  await press(page, "Take my choice back");
  await expect(dialog(page).getByText("Its answer is left to chance again.")).toBeVisible();
  await press(dialog(page), "Close");
  await field(page, "Show the coming answers").check();
  await expect(days.filter({ hasText: "Chosen" })).toHaveText([new RegExp(first)]);
});

test("the site's looks, pages and links follow in the preview, and are public once published", async ({
  page,
  request,
}) => {
  const preview = page.frameLocator("iframe");
  await follow(page, "Site");
  await field(page, "The site's name").fill(MARKUP);
  await field(page, "Time zone of the dailies").fill("Nowhere");
  await expect(page.locator(".fault")).toContainText('"Nowhere" is not a time zone');
  await field(page, "Time zone of the dailies").fill("UTC");
  await expect(preview.locator(".brand")).toHaveText(MARKUP);
  await expectAccessible(page);
  await follow(page, "Looks");
  await field(page, "Accent").fill("#d9480f");
  await field(page.getByRole("group", { name: "Logo" }), "Add a file").setInputFiles(join(EXAMPLE, "site/logo.svg"));
  await expect(preview.locator(".brand img")).toHaveAttribute("src", /site\/added\/logo/);
  await follow(page, "Pages");
  await press(page, "Add a link");
  await field(page, "Title").fill("Support us");
  await field(page, "Address").fill("https://example.com");
  await field(page, "A new page's title").fill("About us");
  await press(page, "Add");
  await field(page, "Text").fill("# Hello\n\nMade by **fans**.");
  await expect(preview.locator("strong")).toHaveText("fans");
  expect((await request.get("pages/about-us")).status()).toBe(404);

  await publish(page);
  expect(await (await request.get("pages/about-us")).text()).toContain("<strong>fans</strong>");
  expect(await json(request, "v1/site")).toMatchObject({
    name: MARKUP,
    accent: "#d9480f",
    daily_zone: "UTC",
    links: [{ title: "Support us" }],
  });
});

test("players are counted, found, and dealt with many at once", async ({ page, request }) => {
  await request.put("v1/packs/pin/dailies/today", { ...AS_OPERATOR, data: { secret: "01234" } });
  const ada = await addPlayer(request, "Ada", "01234");
  for (const name of ["Spam", "Spam", MARKUP]) await addPlayer(request, name, "01234");
  await page.reload();
  await expect(card(page, "Players a day").locator(".large")).toHaveText("4");
  await field(page, "Mode").selectOption("pin classic");
  await expect(card(page, "Dailies").getByRole("row").last()).toContainText("Still in play44 100%1");
  await expectAccessible(page);

  const names = page.locator("td.name");
  await follow(page, "Players");
  await expect(names).toHaveText([MARKUP, "Spam", "Spam", "Ada"]);
  await expectAccessible(page);
  await field(page, "Find by whole name or by id").fill("spam");
  await expect(names).toHaveCount(2);
  await field(page, "Everyone on this page").check();
  await press(page, "Ban");
  await press(dialog(page), "Ban");
  await expect(page.getByText("Banned")).toHaveCount(2);
  await field(page, "Find by whole name or by id").fill(ada);
  await field(page, "Ada").check();
  await press(page, "Rename");
  await field(dialog(page), "New name").fill("Ida");
  await page.keyboard.press("Enter");
  await expect(names).toHaveText(["Ida"]);

  await follow(page, "Leaderboards");
  await field(page, "Mode").selectOption("pin classic");
  await field(page, MARKUP).check();
  await press(page, "Strike");
  await press(dialog(page), "Strike");
  await expect(names).toHaveText(["Ida"]);
  await field(page, "Ida").check();
  await press(page, "Delete");
  await press(dialog(page), "Delete");
  await expect(page.getByText("Nobody has won on this day.")).toBeVisible();

  await follow(page, "Groups");
  await expect(page.getByText("3 members")).toBeVisible();
  await press(page, "Delete club");
  await press(dialog(page), "Delete");
  await expect(page.getByText("There are none.")).toBeVisible();
});

test("the hardest and easiest answers go by how many won, and then by guesses", async ({ page }) => {
  const day = (text, date, played, distribution) => {
    const won = Object.values(distribution).reduce((sum, wins) => sum + wins, 0);
    return { date, secrets: [{ text }], is_final: true, everyone: { played, won, distribution } };
  };
  const items = [
    day("quick", "2026-01-01", 4, { 1: 4 }),
    day("lost", "2026-01-02", 4, {}),
    day("slow", "2026-01-03", 4, { 3: 2, 6: 2 }),
    day("half", "2026-01-04", 4, { 1: 2 }),
  ];
  await page.route("**/dailies?*", (route) => route.fulfill({ json: { items } }));
  await page.reload();
  await expect(card(page, "Hardest").getByRole("listitem")).toHaveText([
    "lost 0% of 4 won",
    "half 50% of 4 won, in 1 guess",
  ]);
  await expect(card(page, "Easiest").getByRole("listitem")).toHaveText([
    "quick 100% of 4 won, in 1 guess",
    "slow 100% of 4 won, in 4.5 guesses",
  ]);
});

test("the server's screen gives a backup, tells of a proxy, and signs another device in once", async ({
  page,
  friend,
}) => {
  await page.setExtraHTTPHeaders({ "X-Forwarded-For": "203.0.113.9" });
  await follow(page, "Server");
  await expect(card(page, "Needs attention")).toContainText("GUESSD_TRUSTED_PROXIES=127.0.0.1");
  await expect(card(page, "Backups")).toContainText("These do not outlive that disk.");
  await expectAccessible(page);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download a backup")]);
  expect(readFileSync(await download.path(), "latin1")).toMatch(/^guessd/i);

  await press(page, "Sign in another device");
  const link = await page.getByLabel("Open this link there").inputValue();
  await friend.goto(link);
  await expect(friend.getByRole("heading", { name: "Overview" })).toBeVisible();
  expect(friend.url()).not.toContain("code");
  await press(page, "Sign out");
  await page.goto(link);
  await expect(page.getByText("That link has been used")).toBeVisible();
  await follow(friend, "Games");
  await expect(card(friend, "Built in")).toBeVisible();
});
