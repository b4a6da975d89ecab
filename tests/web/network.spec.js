// Slow, lost and refused answers, and two tabs on one game.

import {
  begin,
  card,
  dialog,
  expect,
  expectAccessible,
  expectEnd,
  guess,
  holdBack,
  loseAnswer,
  notice,
  press,
  pressDaily,
  refuseOnce,
  row,
  test,
  turns,
} from "./support.js";

test.use({ hasFailedRequests: true });

const GAME = /\/v1\/games\/[\w-]+$/;
const signal = (pair = {}) => Object.assign(pair, { promise: new Promise((resolve) => (pair.resolve = resolve)) });
const waiting = (page) => page.getByRole("img", { name: /^Waiting/ });

/** Opens a game that has no player, and gives a way to guess in it as another device would. */
async function sharedGame(page, request) {
  const { code } = await (await request.post("v1/challenges", { data: { pack: "pin", secret: "01234" } })).json();
  const { id } = await (await request.post(`v1/challenges/${code}/games`)).json();
  await page.goto(`#/game/${id}`);
  await expect(row(page)).toBeVisible();
  return (guess) => request.post(`v1/games/${id}/guesses`, { data: { guess } });
}

test("guesses entered while one is on its way are played in order", { tag: "@main" }, async ({ page, play }) => {
  await play({ pack: "words", secret: "abide" });
  const release = await holdBack(page, "**/guesses");
  await page.keyboard.type("crane\nsloth\n");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("ab");
  await expect(waiting(page)).toHaveText(["CRANE", "SLOTH"]);
  await expect(notice(page)).toHaveText("Waiting for the server…");
  release();
  await expect(turns(page)).toHaveText(["CRANE", "SLOTH"]);
  await guess(page, "ide");
  await expectEnd(page, "Solved in 3 attempts!");
});

test("names entered before any match has come are all played", async ({ page, play }) => {
  await play({ pack: "champions", secret: "Aatrox" });
  const release = await holdBack(page, "**/entries?*");
  await page.keyboard.type("ash\nzed\n");
  await expect(waiting(page)).toHaveCount(2);
  release();
  await expect(turns(page).locator(".who b")).toHaveText(["Zed", "Ashe"]);
});

test("a refused guess is named, and does not hold up the next", async ({ page, play }) => {
  await play({ pack: "words", secret: "abide" });
  const release = await holdBack(page, "**/guesses");
  await page.keyboard.type("crnae\nsloth\n");
  release();
  await expect(turns(page)).toHaveText(["SLOTH"]);
  await page.keyboard.type("ab");
  await expect(notice(page)).toContainText('"crnae" was not played. "crnae" is not in the word list');
});

test("giving up works while a guess is on its way", async ({ page, play }) => {
  await play({ pack: "pin", secret: "01234" });
  const release = await holdBack(page, "**/guesses");
  await page.keyboard.type("56789\n");
  await press(page, "Give up");
  await press(page, "Show the answer");
  await expect(page.locator(".verdict")).toContainText("You gave up");
  release();
  await expectEnd(page, "You gave up after 0 attempts");
});

test("a guess whose answer is lost shows as the turn that it took", async ({ page, play }) => {
  await play({ pack: "pin", secret: "01234" });
  await loseAnswer(page, "**/guesses");
  await guess(page, "00112");
  await expect(page.locator(".title")).toContainText("5 guesses left");
  await expect(row(page)).toHaveText("");
  await expect(notice(page)).toBeEmpty();
});

test("a row that is changed after a guess in doubt does not take a turn unseen", async ({ page, play }) => {
  await play({ pack: "pin", secret: "01234", rules: { max_guesses: 2 } });
  await loseAnswer(page, "**/guesses");
  await page.route(GAME, (route) => route.abort(), { times: 1 });
  await page.keyboard.type("56789\n");
  await expect(notice(page)).toContainText("may have been played");
  await expectAccessible(page);
  await page.keyboard.press("Backspace");
  await page.keyboard.type("0\n");
  await expect(notice(page)).toContainText("this guess was not played");
  await expect(turns(page)).toHaveText(["56789"]);
  await expect(row(page)).toHaveText("56780");
});

test("guesses that did not get through wait for Try again", { tag: "@main" }, async ({ page, play }) => {
  await play({ pack: "pin", secret: "01234" });
  await refuseOnce(page, "**/guesses", 503, "store_unavailable");
  const release = await holdBack(page, GAME);
  await page.keyboard.type("56789\n98765\n");
  release();
  await expect(notice(page)).toContainText("Your guess has not been played.");
  await expect(waiting(page)).toHaveCount(2);
  await press(page, "Try again");
  await expect(turns(page)).toHaveText(["56789", "98765"]);
});

test("a reload keeps the typed row, and a guess that had not arrived", { tag: "@main" }, async ({ page, play }) => {
  await play({ pack: "words", secret: "abide" });
  await page.route("**/guesses", () => null, { times: 1 });
  await page.keyboard.type("crane\nab");
  await expect(notice(page)).toContainText("Waiting");
  await page.reload();
  await expect(turns(page)).toHaveText(["CRANE"]);
  await expect(row(page)).toHaveText("AB");
});

test("a second tab follows the game", async ({ page, play, context }) => {
  await play({ pack: "pin", secret: "01234" });
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(row(other)).toBeVisible();
  await guess(page, "56789");
  await expect(turns(other)).toHaveCount(1);
  await guess(other, "01234");
  await expectEnd(page, "Solved in 2 attempts!");
});

test("a turn taken in another browser is shown before a guess is taken", async ({ page, friend, request }) => {
  await sharedGame(page, request);
  await friend.goto(page.url());
  await expect(row(friend)).toBeVisible();
  await guess(friend, "56789");
  await page.keyboard.type("98765\n");
  await expect(notice(page)).toContainText("a turn that you had not seen");
  await expect(turns(page)).toHaveText(["56789"]);
  await guess(page, "");
});

test("another device's turn is not taken for a guess that never arrived", async ({ page, request }) => {
  await (
    await sharedGame(page, request)
  )("56789");
  await page.route("**/guesses", (route) => route.abort(), { times: 1 });
  await page.keyboard.type("98765\n");
  await expect(notice(page)).toContainText("this guess was not played");
  await expect(row(page)).toHaveText("98765");
});

test("a reload plays no waiting guess on a board that another device has changed", async ({ page, request }) => {
  const guessElsewhere = await sharedGame(page, request);
  await page.route("**/guesses", () => null, { times: 1 });
  await page.keyboard.type("98765\n87654\n");
  await expect(notice(page)).toContainText("Waiting");
  await guessElsewhere("56789");
  for (let reloads = 0; reloads < 2; reloads++) {
    await page.reload();
    await expect(notice(page)).toContainText("a turn that you had not seen");
  }
  await press(page, "Try again");
  await expect(turns(page)).toHaveText(["56789", "98765", "87654"]);
});

test("an idle tab leaves another's waiting guesses alone", async ({ page, play, context }) => {
  await play({ pack: "pin", secret: "01234" });
  const idle = await context.newPage();
  await idle.goto(page.url());
  await expect(row(idle)).toBeVisible();
  const release = await holdBack(page, "**/guesses");
  await page.keyboard.type("56789\n98765\n");
  await page.route("**/guesses", () => null, { times: 1 });
  release();
  await expect(turns(idle)).toHaveCount(1);
  await page.reload();
  await expect(turns(page)).toHaveText(["56789", "98765"]);
});

test("a hint that a guess overtakes is for the board as it then stands", async ({ page, play }) => {
  await play({ pack: "pin", secret: "01234" });
  const [asked, release] = [signal(), signal()];
  await page.route(
    "**/assist",
    async (route) => {
      const response = await route.fetch();
      asked.resolve();
      await release.promise;
      await route.fulfill({ response });
    },
    { times: 1 },
  );
  await press(page, "Hint");
  await press(page, "Show a hint");
  await asked.promise;
  await guess(page, "56789");
  release.resolve();
  await expect(notice(page)).toContainText("120 answers are still possible.");
});

test("a restart that did not ask resigns nothing", async ({ page }) => {
  await begin(page, "PIN");
  const release = await holdBack(page, "**/v1/games");
  await press(page, "Restart");
  await guess(page, "00112");
  release();
  await expect(page.locator(".title")).toContainText("6 guesses left");
  await page.goBack();
  await expect(page.locator(".title")).toContainText("5 guesses left");
});

test("a restart that fails leaves the game in play", async ({ page }) => {
  await begin(page, "PIN");
  await guess(page, "00112");
  await refuseOnce(page, "**/v1/games", 503, "store_full");
  await press(page, "Restart");
  await expect(dialog(page)).toContainText("counts as not won");
  await press(page, "New game");
  await expect(notice(page)).toHaveText("The server is full just now.Try again");
  await guess(page, "33445");
  await expect(page.locator(".title")).toContainText("4 guesses left");
});

test("an expired game says so, and leads to a new one", async ({ page }) => {
  await begin(page, "PIN");
  await guess(page, "00112");
  await refuseOnce(page, "**/resignation", 404, "game_not_found");
  await press(page, "Restart");
  await press(page, "New game");
  await expect(page.locator(".title")).toContainText("6 guesses left");
  await refuseOnce(page, "**/guesses", 404, "game_not_found");
  await page.keyboard.type("00112\n");
  await expect(page.getByRole("heading", { name: "This game has expired" })).toBeFocused();
  await expectAccessible(page);
  await press(page, "New game");
  await expect(row(page)).toBeVisible();
});

test("a daily is played without a player only once that has been said", async ({ page }) => {
  await page.goto("");
  await refuseOnce(page, "**/v1/players", 429, "rate_limited");
  await pressDaily(page, "Champions");
  await expect(card(page, "Champions").getByRole("status")).toContainText("a win would count nowhere");
  await press(page, "Play all the same");
  await expect(page.getByText("This game has no player")).toBeVisible();
});

test("a slow link does not pull back a player who has left", async ({ page, request }) => {
  const { code } = await (await request.post("v1/challenges", { data: { pack: "pin" } })).json();
  const release = await holdBack(page, "**/v1/challenges/*/games");
  await page.goto(`#/challenge/${code}`);
  await expect(page.getByText("Waiting for the server")).toBeVisible();
  await page.getByRole("link", { name: "All games" }).click();
  release();
  await page.waitForFunction(() => Object.values(localStorage).join().includes("commitment"));
  await expect(card(page, "PIN")).toBeVisible();
  expect(page.url()).toMatch(/#\/$/);
});
