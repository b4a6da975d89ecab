import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();

export default defineConfig({
  workers: 1,
  timeout: 90_000,
  reporter: "list",
  use: {
    colorScheme: "dark",
    contextOptions: { reducedMotion: "reduce" },
    timezoneId: "UTC",
    viewport: { width: 360, height: 740 },
    actionTimeout: 10_000,
    launchOptions: { executablePath, args: ["--disable-quic"] },
  },
});
