// The address keeps up with a quick player, within what a browser allows.

import { expect, type Page } from "@playwright/test";
import { test } from "./player";

/** More moves than the address bar is told of at once, and then a disc in column 5. */
const BURST = `${"4u".repeat(60)}5`;
const HOUR = 3_600_000;

// The page's clock stands still, so every key comes in the same instant.
test.beforeEach(async ({ player, page }) => {
  await page.clock.install({ time: 0 });
  await player.open("");
  await player.open("#connect-four?opponent=human");
  await page.clock.pauseAt(HOUR);
});

test("the address is written under 100 times in 30 seconds", async ({ page }) => {
  const writes = await page.evaluateHandle(() => {
    const writes = { count: 0 };
    for (const method of ["pushState", "replaceState"] as const) {
      const write = history[method].bind(history);
      history[method] = (...parts) => {
        writes.count++;
        write(...parts);
      };
    }
    return writes;
  });
  await page.keyboard.type(BURST);
  for (const key of `${"4n".repeat(74)}5`) {
    await page.keyboard.press(key);
    await page.clock.runFor(200);
  }
  expect((await writes.jsonValue()).count).toBeLessThan(100);
  await page.clock.resume();
  await expect(page).toHaveURL(/moves=5&/);
});

const ROUND_TRIPS: Record<string, (page: Page) => Promise<unknown>> = {
  "a reload": (page) => page.reload(),
  async "a link"(page) {
    await page.getByRole("link", { name: "All games" }).click();
    await page.goBack();
  },
  async Back(page) {
    await page.goBack();
    await page.goForward();
  },
  async "a new game"(page) {
    await page.keyboard.type("n3");
    await page.clock.runFor(1000);
    await page.goBack();
  },
};

for (const [name, roundTrip] of Object.entries(ROUND_TRIPS)) {
  test(`the last move of a burst outlasts ${name}`, async ({ player, page }) => {
    await page.keyboard.type(BURST);
    await roundTrip(page);
    await expect(player.button("Column 5: X")).toBeVisible();
    await page.clock.resume();
    await expect(page).toHaveURL(/moves=5&/);
  });
}

test("a new place that the browser refuses gets its entry later", async ({ player, page }) => {
  await page.evaluate(() => {
    const push = history.pushState;
    history.pushState = () => {
      history.pushState = push;
      throw new DOMException("Too many writes", "SecurityError");
    };
  });
  await page.keyboard.type("4n");
  await page.clock.resume();
  await expect(page).not.toHaveURL(/moves=4/);
  await page.goBack();
  await expect(player.button("Column 4: X")).toBeVisible();
});
