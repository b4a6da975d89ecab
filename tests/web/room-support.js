// Steps in a room.

import { dialog, expect, guess, press, turns, visit } from "./support.js";

/** Makes a room in `page`, and gives its link. */
export async function host(page, pack, how = "Race: a board each") {
  await press(await visit(page, pack), "Play with friends");
  await page.getByLabel("Your name").fill("Ada");
  await page.getByLabel("How to play").selectOption(how);
  await press(page, "Make a room");
  return page.getByLabel("The link to send").inputValue();
}

export async function join(page, name) {
  await page.getByLabel("Your name").fill(name);
  await press(page, "Join");
  await expect(page.getByText(`${name} (you)`)).toBeVisible();
}

export async function start(pages, how = "Start") {
  await press(pages[0], how);
  await expect(pages[0].getByRole("timer")).toHaveText(/^[1-3]$/);
  for (const page of pages) await expect(page.locator(".current, .ask")).toBeVisible();
}

export async function giveUp(page) {
  await press(page, "Give up");
  await press(dialog(page), "Give up");
}

/** Solves the easy preset of Color code. It has 24 codes, and a guess that fits every hint finds one in time. */
export async function solve(page) {
  const orders = (left) =>
    left ? [...left].flatMap((peg) => orders(left.replace(peg, "")).map((rest) => peg + rest)) : [""];
  for (let codes = orders("1234"), count = 1; codes.length; count++) {
    const [tried] = codes;
    await guess(page, tried);
    const exact = await turns(page)
      .nth(count - 1)
      .locator(".hint-pegs .correct")
      .count();
    codes = codes.slice(1).filter((code) => [...code].filter((peg, at) => peg === tried[at]).length === exact);
  }
}
