// The page says what is so, and offers only what it can do.

import {
  begin,
  dialog,
  expect,
  expectAccessible,
  giveUp,
  guess,
  guessOnAll,
  holdBack,
  notice,
  press,
  test,
  turns,
  visit,
} from "./support.js";

test.use({ hasFailedRequests: true });

test("a stalled guess keeps its message through a short row and a hint, until the queue is settled", async ({
  page,
  play,
}) => {
  await play({ pack: "pin", secret: "01234" });
  await page.route("**/guesses", (route) => route.abort(), { times: 1 });
  const release = await holdBack(page, /\/v1\/games\/[\w-]+$/);
  await page.keyboard.type("56789\n98");
  release();
  await expect(notice(page)).toContainText("Try again");
  await page.keyboard.press("Enter");
  await expect(notice(page)).toContainText(/Try again.*Fill the row first/);
  await press(page, "Hint");
  await expect(notice(page)).toContainText(/Try again.*A hint must wait/);
  await expect(dialog(page)).toHaveCount(0);
  await press(page, "Try again");
  await expect(turns(page)).toHaveText(["56789"]);
  await expect(notice(page)).toBeEmpty();
});

test("a frozen server gets Try again within ten seconds", async ({ page, play }) => {
  await play({ pack: "pin", secret: "01234" });
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  await page.route("**/v1/**", () => null);
  await Promise.all([page.waitForRequest("**/guesses"), page.keyboard.type("56789\n")]);
  await Promise.all([page.waitForRequest(/games\/[\w-]+$/), page.clock.runFor(8000)]);
  await page.clock.runFor(1900);
  await expect(notice(page)).toContainText(/may have been played.*Try again/);
});

test("on four boards, the analysis says which guess lost the game", async ({ page, play }) => {
  const secrets = ["012", "345", "678", "901"];
  await play({ pack: "pin", rules: { length: 3, boards: 4, max_guesses: 5 }, secrets });
  await guessOnAll(page, "147", "012", "258", "345", "678");
  const isBlamed = page.locator(".analysis li").filter({ hasText: "This guess lost the game" });
  await expect(isBlamed).toHaveText([/^258/]);
});

test("a daily has no Restart, and its hint says that it ends the streak", async ({ page }) => {
  await begin(page, "Words", "Daily");
  await expect(page.locator(".actions button")).toHaveText(["Hint", "Give up"]);
  await press(page, "Hint");
  await expect(dialog(page)).toContainText("it ends your streak");
});

test("stats are asked for by the player's own date", async ({ browser, site }) => {
  const page = await browser.newPage({ baseURL: site, timezoneId: "Asia/Tokyo" });
  await begin(page, "PIN");
  const [request] = await Promise.all([page.waitForRequest("**/stats?*"), press(page, "Stats")]);
  expect(new URL(request.url()).searchParams.get("time_zone")).toBe("Asia/Tokyo");
  await page.close();
});

test("the PIN's rules say what a repeated digit shows", async ({ page, play }) => {
  await play({ pack: "pin" });
  await press(page, "Rules");
  await expect(dialog(page)).toContainText(
    "Against 12345, the guess 11111 shows one in the right place and 4 misplaced.",
  );
});

test("Latin letters in a Greek game say to switch the layout", async ({ page, play }) => {
  await play({ pack: "el" });
  await page.keyboard.type("l");
  await expect(notice(page)).toHaveText(/^This game is in Greek\. Switch your keyboard's layout/);
  await page.keyboard.insertText("λ");
  await expect(notice(page)).toBeEmpty();
});

test("on a slow link, Enter plays the entry that is marked, and none is marked for text that has moved on", async ({
  page,
  play,
}) => {
  await play({ pack: "champions-2022", secret: "Aatrox" });
  const marked = page.getByRole("option", { selected: true }).locator("b");
  for (const [more, arrows, played] of [
    ["k", 0, "Viktor"],
    ["k", 2, "Viego"],
  ]) {
    await page.keyboard.type("vi");
    await expect(marked).toHaveText("Vi");
    const release = await holdBack(page, "**/entries?*");
    await page.keyboard.type(more);
    await expect(marked).toHaveCount(0);
    for (let count = 0; count < arrows; count++) await page.keyboard.press("ArrowDown");
    await expect(marked).toHaveText(arrows ? [played] : []);
    await page.keyboard.press("Enter");
    release();
    await expect(turns(page).first().locator(".who b")).toHaveText(played);
  }
});

test("a mode with a pool counts the entries that can be its answer", async ({ page, play }) => {
  await play({ pack: "gallery" });
  await press(page, "Rules");
  await expect(dialog(page)).toContainText("2 entries");
  await expect(dialog(page)).toContainText("The answer is one of those with Light soft.");
});

test("an adversary with too many secrets is refused for that", async ({ page }) => {
  await press(await visit(page, "PIN"), "Custom rules");
  await page.getByLabel("Positions").selectOption("6");
  await page.getByRole("switch", { name: "Adversary" }).check();
  await press(dialog(page), "Play");
  await expect(dialog(page).getByRole("status")).toHaveText(
    /^These rules have 151,200 possible answers, and the adversary takes up to 100,000/,
  );
});

test("a challenge names its sender and their score, asks the friend's name, and follows both to another device", async ({
  page,
  friend,
}) => {
  const stored = (from) => from.evaluate(() => Object.entries(localStorage)[0]);
  const asAnotherDevice = async (of) => {
    const [key, kept] = await stored(of);
    await of.evaluate(
      (item) => localStorage.setItem(...item),
      [key, JSON.stringify({ token: JSON.parse(kept).token })],
    );
    await of.goto("about:blank");
  };
  await begin(page, "PIN");
  await giveUp(page);
  const secret = await page.locator(".answer").textContent();
  await press(page, "Challenge a friend");
  const link = await page.getByLabel("A link to this same puzzle").inputValue();
  await page.getByLabel("Your name, for your friend to see").fill("Ada");
  await press(page, "Save");
  await expect(page.getByText("Saved.")).toBeVisible();

  await friend.goto(link);
  await expect(friend.getByRole("heading", { level: 1 })).toHaveText("Ada challenges you");
  await expect(friend.getByText("The score to beat: Gave up")).toBeVisible();
  await expectAccessible(friend);
  await friend.getByLabel("Your name").fill("Grace");
  await press(friend, "Play");
  await expect(friend.locator(".current")).toBeVisible();
  await guess(friend, secret);

  await asAnotherDevice(friend);
  await friend.goto(link);
  await press(friend, "Play");
  await expect(friend.getByRole("heading", { name: "Solved in 1 attempt!" })).toBeVisible();
  await asAnotherDevice(page);
  await page.goto(link);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Your challenge");
  await expect(page.getByRole("cell")).toHaveText([/\d/, "Grace", "Solved in 1"]);
});
