import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const installed = (name) => execFileSync("sh", ["-c", `command -v ${name} || true`], { encoding: "utf8" }).trim();
const [chromium, firefox] = [
  process.env.CHROMIUM ?? installed("chromium"),
  process.env.FIREFOX ?? installed("firefox-esr"),
];

const projects = [{ name: "chromium", use: { launchOptions: { executablePath: chromium, args: ["--disable-quic"] } } }];
// Playwright is held at 1.63, since later ones send a command that Firefox 157 and earlier lack.
if (firefox)
  projects.push({
    name: "firefox",
    grep: /@main/,
    use: { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath: firefox } },
  });

export default defineConfig({
  testMatch: "*.spec.js",
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  projects,
  use: {
    colorScheme: "dark",
    contextOptions: { reducedMotion: "reduce" },
    timezoneId: "UTC",
    viewport: { width: 360, height: 740 },
    actionTimeout: 10_000,
  },
});
