// A link shows when it is cut, and opening one replaces nothing that is stored.

import { expect } from "@playwright/test";
import { test } from "./player";

/** As version 0.3.0 wrote them, each with something that it must show. */
const RELEASED = [
  ["#solve?pour&rows=2&step=1&tubes=AB,BA,-", "1 of 3 steps"],
  ["#solve?A=navy&rows=2&tubes=A,A", "Every colour is complete"],
  ["#ball-sort?level=17", "Level 17"],
  ["#water-sort?rows=4&seed=7&tubes=9", "Moves 0"],
  ["#connect-four?columns=7&moves=445&opponent=easy&rows=6&second", "Player 2 (O) to move"],
  ["#turtles?example=dragons", "Turtles 4"],
  ["#bowling?field=3+4+1+2+3+50&neighbours", "Best 50"],
];

for (const [released, words] of RELEASED) {
  test(`${released} opens, and its new form is refused at any cut`, async ({ player, page }) => {
    await player.open(released);
    await expect(page.locator("#game")).toContainText(words);
    const { hash } = new URL(page.url());
    const stored = await player.storage();
    const first = hash.indexOf("?") + 1;
    const opened = await page.evaluate(
      (cuts) =>
        cuts.filter((cut) => {
          location.hash = cut;
          return !document.querySelector("dialog[open] .error")?.textContent.includes("missing");
        }),
      Array.from({ length: hash.length - first }, (_, kept) => hash.slice(0, first + kept)),
    );
    expect(opened).toEqual([]);
    expect(await player.storage()).toEqual(stored);

    await player.open("");
    await player.open(`${hash}).`);
    await expect(page.locator("#game")).toContainText(words);
    await expect(player.alert).toHaveCount(0);
  });
}

test("a typed link may close with any flag", async ({ player }) => {
  for (const [link, button] of [
    ["#water-sort?seed=7&tubes=14&rows=4&hidden", /^Tube 2: hidden/],
    ["#solve?level=AB,BA,-&step=1&edit", "Solve"],
    ["#solve?level=AAB,BBA,-&top-first", "Tube 1: B, A, A"],
  ] as const) {
    await player.open(link);
    await expect(player.alert).toHaveCount(0);
    await expect(player.button(button)).toBeVisible();
  }
});

test("no link replaces the level that was entered", async ({ player, page }) => {
  await player.open("#solve");
  await player.press(/^red/, /^blue/);
  const stored = await player.storage();
  for (const cut of ["#solve?", "#solve?pour&ro", "#solve?pour&", "#solve?rows=4&tubes="]) {
    await player.open("");
    await player.open(cut);
    await expect(player.alert, cut).toContainText("end of the link is missing");
    await player.press("Close");
    await expect(player.button("Tube 1: red, blue")).toBeVisible();
  }
  await player.open("#solve?level=AB,BA,-&step=0");
  await expect(player.facts).toContainText("Solvable");
  await page.reload();
  await expect(player.facts).toContainText("Solvable");
  expect(await player.storage()).toEqual(stored);

  await player.press("Next", "Recent");
  await expect(page.getByRole("dialog").getByRole("link")).toHaveCount(2);
  await player.tap(page.getByRole("link", { name: /^14 tubes/ }));
  await expect(player.button("Tube 1: red, blue")).toBeVisible();
});

test("what version 0.3.0 remembered outlives a game from a link", async ({ player, page }) => {
  await player.open("");
  await page.evaluate(() => {
    const last = "#connect-four?columns=7&moves=44&opponent=human&rows=6";
    localStorage.setItem("zapgames/page-1/connect-four", last);
  });
  await player.open("#connect-four");
  await expect(player.button("Column 4: X O")).toBeVisible();
  // This game passes through the stored position.
  await player.open("#connect-four?moves=4&opponent=human");
  await player.choose(4, 1, 2);
  await player.press("New", "Recent");
  await expect(page.getByRole("dialog").getByRole("link")).toHaveText([/: 4412/, /: 44$/]);
});

test("Paste opens our own links, from any host", async ({ player, page }) => {
  await player.open("#solve");
  await player.press("Paste");
  await player.submit("https://example.org/games/#solve?v=2&rows=2&tubes=AB,B");
  await expect(player.alert).toContainText("end of the link is missing");
  await player.submit("Look: https://example.org/games/#connect-four?v=2&moves=44&rows=5&end.");
  await expect(player.button("Column 4: X O")).toBeVisible();
  await player.press("Board", "Paste a position");
  await player.submit(page.url().replace("moves=44", "moves=33"));
  await expect(player.button("Column 3: X O")).toBeVisible();
});

test("a drawing that fits in no link is not shared as one", async ({ player }) => {
  await player.open("#turtles");
  await player.drop("body.txt", Buffer.from(`${"0 0 9 9 ".repeat(3000)} 1000 1000 0 0 0 9 9 9`));
  await expect(player.facts).toHaveText(/Turtles 1$/);
  await player.press("Share");
  await expect(player.alert).toContainText("too long for a link");
});
