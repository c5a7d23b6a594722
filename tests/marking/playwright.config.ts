import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../build/marking-tests",
  reporter: "list",
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: { executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] },
    screenshot: "only-on-failure",
    // What a browser's own bars leave of a screen of 1366 by 768.
    viewport: { width: 1366, height: 650 },
  },
});
