// WebKitGTK on a screen of its own, driven over WebDriver. Playwright drives only its own build of WebKit.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { Builder, By } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

const DRIVER = process.env.WEBKIT_DRIVER ?? "WebKitWebDriver";
const PATIENCE_MS = 15_000;
const SCREENSHOTS = join(import.meta.dirname, "../test-results/webkit");

/** With `WEBKIT_DRIVER` or `CI` set, a missing driver fails the tests. */
export const isSkipped = !process.env.WEBKIT_DRIVER && !process.env.CI && !!spawnSync(DRIVER, ["--help"]).error;

/** Tries `check` until it throws nothing, and gives its result. */
export async function eventually(check, patience = PATIENCE_MS) {
  for (const deadline = Date.now() + patience; ; await pause(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export class Browser {
  driver;
  #processes = [];

  async open() {
    const screen = this.#spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]);
    const [display] = await once(createInterface(screen.stdout), "line");
    const port = await findFreePort("127.0.0.1");
    const env = { DISPLAY: `:${display}`, LANG: "C.UTF-8", NO_AT_BRIDGE: "1" };
    this.#spawn(DRIVER, [`--port=${port}`], env).stdout.resume();
    await waitForServer(`http://127.0.0.1:${port}`, PATIENCE_MS);
    this.driver = await new Builder()
      .usingServer(`http://127.0.0.1:${port}`)
      .withCapabilities({ browserName: "MiniBrowser" })
      .build();
    // The window will not go below about 450 pixels.
    await this.driver.manage().window().setRect({ width: 360, height: 860 });
  }

  async close() {
    await this.driver?.quit();
    for (const child of this.#processes.reverse()) child.kill();
  }

  #spawn(command, args, env) {
    const child = spawn(command, args, { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "ignore"] });
    this.#processes.push(child);
    return child;
  }

  /** Runs `script` in the page. */
  run(script, ...args) {
    return this.driver.executeScript(script, ...args);
  }

  /** The first that is drawn and, given a `name`, has it as its label or text. It waits for one. */
  find(selector, name = null) {
    const search = (selector, name) =>
      [...document.querySelectorAll(selector)].find(
        (one) => one.checkVisibility() && (name === null || [one.ariaLabel, one.textContent.trim()].includes(name)),
      );
    return eventually(async () => (await this.run(search, selector, name)) ?? assert.fail(`no ${selector} ${name}`));
  }

  /** Waits until the elements have these labels or texts, each given as a string or a pattern. */
  expect(selector, expected, patience) {
    const read = (selector) => [...document.querySelectorAll(selector)].map((one) => one.ariaLabel ?? one.textContent);
    return eventually(async () => {
      const texts = await this.run(read, selector);
      const matched = texts.map((text, at) => (expected[at]?.test?.(text) ? expected[at] : text));
      assert.deepEqual(matched, expected);
    }, patience);
  }

  /** The driver refuses what is still sliding into place, so this tries again. */
  click(selector, name) {
    return eventually(async () => (await this.find(selector, name)).click());
  }

  /** A button of the open dialog, or else of the page. */
  press(name) {
    return this.click("dialog[open] button, body:not(:has(dialog[open])) button", name);
  }

  /** Keys on the screen. */
  async tap(...names) {
    for (const name of names) await this.click(".keys button", name);
  }

  type(...keys) {
    return this.driver
      .actions()
      .sendKeys(...keys)
      .perform();
  }

  drag(from, to) {
    return this.driver.actions().move({ origin: from, duration: 0 }).press().move({ origin: to }).release().perform();
  }

  /** Picks the dialog's option that has this value. */
  async choose(value) {
    const select = await this.find(`dialog select:has([value="${value}"])`);
    await eventually(() => select.findElement(By.css(`[value="${value}"]`)).click());
  }

  /** Keeps a screenshot, and fails if anything is wider than the window. */
  async look(name) {
    await this.run(async () => {
      const ending = document.getAnimations().filter(({ effect }) => effect.getTiming().iterations < Infinity);
      for (const animation of ending) animation.finish();
      // A screenshot is of the last frame that was painted.
      for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
    });
    mkdirSync(SCREENSHOTS, { recursive: true });
    writeFileSync(join(SCREENSHOTS, `${name}.png`), await this.driver.takeScreenshot(), "base64");
    const tooWide = () =>
      [...document.querySelectorAll("html, dialog")].filter((one) => one.scrollWidth > one.clientWidth).length;
    assert.equal(await this.run(tooWide), 0, `${name} is wider than the window`);
  }
}
