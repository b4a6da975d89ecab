// What a browser stored under an earlier release goes on working.

import { card, expect, expectEnd, guess, press, row, test, turns, visit } from "./support.js";

test("the stored player, settings, rules, games and challenges all open", async ({ page, request }) => {
  const post = async (url, options) => (await request.post(url, options)).json();
  const { token, player } = await post("v1/players");
  const { code, expires_at: expiresAt } = await post("v1/challenges", { data: { pack: "pin", secret: "01234" } });
  const { id, commitment, rules } = await post(`v1/challenges/${code}/games`, {
    headers: { Authorization: `Bearer ${token}` },
  });
  const sent = await post("v1/challenges", { data: { pack: "words" } });
  const stored = {
    token,
    player: player.id,
    theme: "light",
    colourBlind: true,
    pegNumbers: false,
    presets: { colors: "hard" },
    customRules: { "pin/classic": { ...rules, length: 7 } },
    games: [
      {
        ...{
          id,
          commitment,
          challenge: code,
          player: player.id,
          daily: null,
          isOver: false,
          title: "Challenge",
          turns: 0,
        },
        queue: { guesses: [[..."56789"]], turn: 1 },
        typed: ["0", "1", "", "", ""],
      },
    ],
    challenges: [
      { code: sent.code, pack: "words", game: "gone", madeAt: Date.now(), expiresAt: Date.parse(expiresAt) },
    ],
  };
  await page.addInitScript((json) => (localStorage[`guessd:${location.pathname}`] ??= json), JSON.stringify(stored));

  await page.goto("");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
  await expect(page.locator("html")).toHaveClass("colour-blind plain-pegs");
  await expect(card(page, "Words").getByRole("link", { name: "Your challenge" })).toBeVisible();
  await expect((await visit(page, "Color code")).getByRole("combobox")).toHaveValue("hard");
  await press(await visit(page, "PIN"), "Custom rules");
  await expect(page.getByLabel("Positions")).toHaveValue("7");
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: "Go on: Challenge" }).click();
  await expect(turns(page)).toHaveText(["56789"]);
  await expect(row(page)).toHaveText("01");
  await guess(page, "234");
  await expectEnd(page, "Solved in 2 attempts!");
  await expect(page.locator(".proof")).toContainText("the answer never changed");
});
