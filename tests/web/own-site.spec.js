// The example site, as its players meet it.

import {
  bytesSent,
  dialog,
  exampleSite,
  expect,
  expectAccessible,
  giveUp,
  guess,
  press,
  siteFrom,
  test as base,
} from "./support.js";

const test = base.extend({ site: siteFrom(exampleSite) });

test.beforeEach(async ({ operator }) => {
  // Once a test has begun a daily its secret stays, and this is refused.
  for (const preset of ["classic", "riddle", "coat", "call"])
    await operator(`v1/packs/beasts/dailies/today?preset=${preset}`, { secret: "Cow" });
});

const mode = (page, name) => page.getByRole("button", { name: `Daily: ${name}` });
const isDrawn = (image) => image.evaluate((element) => element.decode().then(() => true));

async function play(page, name, ...guesses) {
  await page.goto("#/");
  await mode(page, name).click();
  await expect(page.locator(".typing")).toBeFocused();
  await guess(page, ...guesses);
}

test(
  "it has its own face, its pages need no script, and guessd is a small credit",
  { tag: "@main" },
  async ({ page }) => {
    await page.emulateMedia({ colorScheme: "light" });
    await page.goto("");
    await expect(page).toHaveTitle("Beastdle");
    await expect(page.locator(".hero")).toHaveText("BeastdleA new animal every day");
    await expect(page.locator("body")).toHaveCSS("background-color", "rgb(12, 31, 23)");
    expect(await isDrawn(page.locator(".hero img"))).toBe(true);
    await expect(page.getByText("guessd")).toHaveText(["Made with guessd"]);
    await expect(page.locator(".mode b")).toHaveText(["Classic", "Riddle", "Coat", "Call"]);
    await expect(page.getByRole("timer")).toHaveText(/^Next daily in \d\d:/);
    await page.getByRole("link", { name: "About" }).click();
    await expect(page.getByRole("article")).toContainText("Beastdle");
    await expect(page.locator("script")).toHaveCount(0);
  },
);

test("each mode leads to the next, the front page follows, and one share covers them all", async ({ page, site }) => {
  await play(page, "Classic", "Clownfish");
  await page.goto("#/");
  await expect(mode(page, "Classic")).toHaveAccessibleName("Daily: Classic, under way");
  await play(page, "Classic", "Cow");
  await press(page, "Share");
  const [link] = (await page.getByLabel("Your result").inputValue()).split("\n").slice(-1);
  expect(link).toMatch(new RegExp(`^${site}#/daily/beasts/classic/[\\d-]{10}$`));
  await expect(page.locator(".everyone .bar.best")).toHaveText("1 win");
  await expect(page.getByRole("heading", { name: "Leaderboard" })).toHaveCount(0);
  await expectAccessible(page);

  await press(page, "Next: Riddle");
  await expect(page.getByPlaceholder("Name an animal")).toBeFocused();
  await giveUp(page);
  await expect(page.getByRole("button", { name: "Practice" })).toHaveCount(0);
  await press(page, "Next: Coat");
  await expect(page.locator(".typing")).toBeFocused();
  await guess(page, "Cow");
  await press(page, "Next: Call");
  await expect(page.locator(".typing")).toBeFocused();
  await guess(page, "Cow");
  await press(page, "Share all modes");
  const all =
    /^🦁 Beastdle #\d+ 2\/6\n📜 Beastdle \(Riddle\) #\d+ X\/6\n🔍 Beastdle \(Coat\) #\d+ 1\/6\n🔊 Beastdle \(Call\) #\d+ 1\/6\nhttp:\S+$/;
  await expect(page.getByLabel("Your results")).toHaveValue(all);

  await page.goto("#/");
  await expect(page.locator(".mode .state")).toHaveText(["Won in 2", "Lost", "Won in 1", "Won in 1"]);
  await expect(mode(page, "Classic")).toContainText(/Streak: 1\. \d+ found it today/);
  await expect(mode(page, "Riddle")).not.toContainText("Streak");
  await expectAccessible(page);
  await page.setViewportSize({ width: 1280, height: 800 });
  await expectAccessible(page);
});

test("the maker's pictures show in autocomplete, in guesses, and large at the end", async ({ page }) => {
  await play(page, "Classic", "Clownfish");
  expect(await isDrawn(page.locator(".guess img"))).toBe(true);
  await page.keyboard.type("cow");
  expect(await isDrawn(page.getByRole("option").first().locator("img"))).toBe(true);
  await page.keyboard.press("Enter");
  await expect(page.locator(".portrait.loaded")).toHaveCSS("width", "240px");
});

test("with its own rewording, it is under 60 KB up to a first guess", async ({ page }) => {
  await play(page, "Classic", "Clownfish");
  const bytes = await bytesSent(page, /\/v1\/|\.(svg|png)/);
  console.log(`The example site is ${bytes} bytes as sent.`);
  expect(bytes).toBeLessThan(60_000);
});

test("a mode that is only a daily is not offered for practice", async ({ page }) => {
  await page.goto("");
  await page.getByRole("link", { name: "Practice and friends" }).click();
  await expect(page.getByLabel("Mode").locator("option")).toHaveText(["Classic", "Coat", "Call"]);
  await expect(page.getByRole("button", { name: "Custom rules" })).toHaveCount(0);
});

test("the archive plays past dates, and shows what was won and lost on another device", async ({ page, friend }) => {
  const day = (of, date) => of.getByRole("button", { name: `Daily: February ${date}, 2026` });
  await page.goto("#/archive/beasts/coat/2026-01");
  await expect(page.getByRole("button", { name: "Earlier month" })).toBeDisabled();
  await press(page, "Later month");
  await day(page, 3).click();
  await giveUp(page);
  await page.goBack();
  await expect(day(page, 3)).toHaveAccessibleName(/, lost$/);
  // February 2026 begins on a Sunday, as an American week does.
  expect((await day(page, 1).boundingBox()).x).toBeCloseTo((await page.locator(".calendar").boundingBox()).x, 0);
  await expectAccessible(page);

  const [key, kept] = await page.evaluate(() => Object.entries(localStorage)[0]);
  await friend.addInitScript(
    (item) => localStorage.setItem(...item),
    [key, JSON.stringify({ token: JSON.parse(kept).token })],
  );
  // The player's list of games would tell too, for as long as the game lasts.
  await friend.route("**/v1/players/me/games", (route) => route.fulfill({ json: { items: [], next_cursor: null } }));
  await friend.goto(page.url());
  await expect(friend.getByRole("button", { name: /, (won|lost)$/ })).toHaveAccessibleName(
    "Daily: February 3, 2026, lost",
  );
});

test("a league has a name, a link to join by, today's results and standings for all time", async ({ page, friend }) => {
  const league = "<b>R&D</b> 100% / 家族?";
  await play(page, "Classic", "Cow");
  await press(page, "Start a league");
  await page.getByLabel("The league's name").fill(league);
  await page.getByLabel("Your name").fill("Ada");
  await expectAccessible(page);
  await press(dialog(page), "Start a league");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(league);

  await friend.goto(await page.getByLabel("Invite friends with this link").inputValue());
  await expect(friend.getByRole("heading", { level: 1 })).toHaveText(league);
  await expect(friend.getByText("Ada")).toHaveCount(0);
  await friend.getByLabel("Your name").fill("Grace");
  await press(friend, "Join");
  await expect(friend.getByRole("table").first().getByRole("cell")).toHaveText([
    "Ada",
    "Solved in 1",
    "1",
    "Grace (you)",
    "Not played",
    "0",
  ]);
  await press(friend, "Today's puzzle");
  await expect(friend.locator(".typing")).toBeFocused();
  await guess(friend, "Clownfish", "Cow");
  await expect(friend.getByRole("row", { name: "Grace (you) Solved in 2 1" })).toBeVisible();

  await page.reload();
  await page.getByLabel("Period").selectOption("All time");
  await expect(page.getByRole("table").last().getByRole("cell")).toHaveText([
    "1",
    "Ada (you)",
    "1",
    "1",
    "2",
    "Grace",
    "1",
    "2",
  ]);
  await expectAccessible(page);
  await press(page, "Leave the league");
  await press(page, "Leave");
  await friend.reload();
  await expect(friend.getByRole("cell")).toHaveText(["Grace (you)", "Solved in 2", "1"]);
});

test("a win has life, unless the player asks for less motion", async ({ page }) => {
  const running = () => page.evaluate(() => document.getAnimations().map(({ animationName }) => animationName));
  await play(page, "Classic", "Cow");
  await expect(page.locator(".confetti")).toBeAttached();
  expect(await running()).toEqual([]);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  expect(await running()).toEqual(expect.arrayContaining(["flip", "burst"]));
});
