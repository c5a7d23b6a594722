import { defineConfig } from "@playwright/test";

const desktop = { viewport: { width: 1280, height: 800 }, colorScheme: "dark" } as const;
const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

export default defineConfig({
  outputDir: "../../build/web-tests",
  reporter: "list",
  // These only end a test that hangs. A busy machine must not reach them.
  timeout: 600_000,
  expect: { timeout: 60_000 },
  use: {
    launchOptions: { executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] },
    screenshot: "only-on-failure",
    serviceWorkers: "block",
  },
  projects: [
    {
      name: "phone",
      use: phone,
      testIgnore: ["address.spec.ts", "input.spec.ts", "loading.spec.ts", "site.spec.ts"],
    },
    { name: "desktop", use: desktop, testMatch: "*.spec.ts" },
    { name: "measure", use: desktop, testMatch: "measure.ts", timeout: 0 },
  ],
});
