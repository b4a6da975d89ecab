// Makes the pictures in docs/pictures: `npm run screenshots`. It needs Chromium and a font with emoji.

import { join } from "node:path";
import { fansFiles, field, follow, publish, startGame, test as onEmptySite } from "./console-support.js";
import { card, exampleSite, expect, guess, press, siteFrom, test as base, turns } from "./support.js";

const onExample = base.extend({ site: siteFrom(exampleSite) });
const pathOf = (name) => join(import.meta.dirname, `../../docs/pictures/${name}.png`);

async function shoot(page, name) {
  await page.mouse.move(0, 0);
  await page.waitForLoadState("networkidle");
  // Thumbnails and the preview come a moment after their screen.
  await page.waitForTimeout(1500);
  return page.screenshot({ path: name && pathOf(name) });
}

onExample("the players' page", async ({ page, operator, play }) => {
  for (const preset of ["classic", "coat"])
    await operator(`v1/packs/beasts/dailies/today?preset=${preset}`, { secret: "Tiger" });
  const shots = [];
  await page.goto("./");
  shots.push(await shoot(page));
  for (const [mode, ...guesses] of [
    ["Classic", "Flamingo", "Cow", "Lion"],
    ["Coat", "Cow", "Lion"],
  ]) {
    await page.goto("#/");
    await page.getByRole("button", { name: `Daily: ${mode}` }).click();
    await expect(page.locator(".typing")).toBeFocused();
    await guess(page, ...guesses);
    shots.push(await shoot(page));
  }
  await play({ pack: "words", preset: "four-boards", secrets: ["heron", "tiger", "whale", "moose"] });
  for (const word of ["raise", "mount", "tiger"]) await page.keyboard.type(`${word}\n`, { delay: 60 });
  await expect(turns(page).first()).toBeVisible();
  shots.push(await shoot(page));

  const phones = shots.map((shot) => `<img src="data:image/png;base64,${shot.toString("base64")}">`);
  await page.goto("about:blank");
  await page.setViewportSize({ width: 4 * 360 + 3 * 16, height: 740 });
  await page.setContent(
    `<style>body { display: flex; gap: 16px; margin: 0 } img { border-radius: 20px }</style>${phones.join("")}`,
  );
  await page.screenshot({ path: pathOf("players"), omitBackground: true });
});

onEmptySite("the console", async ({ page }, info) => {
  const { table, pictures } = fansFiles(info.outputPath());
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize({ width: 1240, height: 790 });
  await startGame(page, "Beastdle");
  await field(page, "Choose files").setInputFiles(table);
  await expect(page.getByText("Added 1 file.")).toBeVisible();
  await field(page, "Choose a folder").setInputFiles(pictures);
  await expect(field(page, "Use of Pictures")).toBeVisible();
  await page.getByRole("button", { name: "Make the game" }).evaluate((it) => it.scrollIntoView({ block: "end" }));
  await page.mouse.wheel(0, 30);
  await shoot(page, "columns");

  await press(page, "Make the game");
  await expect(card(page, "Modes")).toBeVisible();
  await page.mouse.wheel(0, -1000);
  await shoot(page, "modes");
  await publish(page);

  await follow(page, "Site");
  await field(page, "The site's name").fill("Beastdle");
  await field(page, "Tagline").fill("A new animal every day");
  await expect(page.frameLocator("iframe").getByText("A new animal every day")).toBeVisible();
  await shoot(page, "site");

  await follow(page, "Calendar");
  await press(page, "Later month");
  await field(page, "Show the coming answers").check();
  await shoot(page, "calendar");
});
