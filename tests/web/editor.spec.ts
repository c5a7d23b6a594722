// Entering and mending a level in "Solve my level", and keeping one's place in its solution.

import { expect } from "@playwright/test";
import { type Player, test } from "./player";

const tapBall = (player: Player, tube: number, row: number) =>
  player.tap(player.button(new RegExp(`^Tube ${tube}:`)).locator(`.ball:nth-child(${row})`));

test("a missed tap is inserted, and undo takes back each change", async ({ player, page }) => {
  await player.open("#solve?tubes=ACB,CAC,AB,-,-&rows=3");
  await tapBall(player, 1, 2);
  await player.press("Insert, shift on", /^yellow/, "Done");
  await expect(page).toHaveURL(/tubes=ABC,BCA,CAB,-,-/);
  await player.press("Clear", "Undo");
  await expect(page).toHaveURL(/tubes=ABC,BCA,CAB,-,-/);
  await player.press("Undo", "Undo");
  await expect(page).toHaveURL(/tubes=ACB,CAC,AB,-,-/);
  await player.press("Remove, shift back");
  await expect(page).toHaveURL(/tubes=ABC,ACA,B,-,-/);
});

test("a colour with too many is marked, and a mend stays in its tube", async ({ player, page }) => {
  await player.open("#solve?tubes=AB,AA,-&rows=2");
  await expect(page.locator(".marked")).toHaveCount(3);
  await tapBall(player, 2, 1);
  await player.press(/^blue/, /^yellow/);
  await expect(player.status).toHaveText("Every colour is complete.");
  await expect(page.locator(".marked")).toHaveCount(0);
  await player.press("Erase", /^green/);
  await expect(player.button("Tube 2: red, green")).toBeVisible();
});

test("the step outlasts the editor, a reload and a visit elsewhere", async ({ player, page }) => {
  await player.open("#solve?tubes=ABAB,BABA,-,-&rows=4");
  await player.press("Solve", "Next", "Next", "Edit", "Solve");
  await expect(page.locator(".count")).toHaveText(/^2 of/);
  await player.press("Edit");
  await page.reload();
  await player.press("Solve");
  await expect(page.locator(".count")).toHaveText(/^2 of/);

  await player.open("#solve?tubes=AB,BA,-,-&rows=2&step=1&moves=1-4,4-3,2-1,3-2");
  await player.press("Next");
  await player.open("");
  await player.open("#solve");
  await expect(player.status).toHaveText("Move red from tube 2 to tube 1.");
  await expect(player.facts).toContainText("or in 3 from the start");
});

test("a slow proof goes on behind the first solution", async ({ player, page }) => {
  const slow =
    "FCGHL,GLFIM,AEELN,BGAKH,CFBLI,NACMD,EBDNK,HDNJM,EEHMJ,FFIND,GGJHI,AAKIL,BBDJK,CCMKJ,-,-";
  await player.open(`#solve?level=${slow}`);
  await player.press("Solve");
  await expect(player.facts).toContainText("79 moves, looking for fewer");
  const address = page.url();
  await expect(player.facts).toContainText("or in 77 from the start", { timeout: 30_000 });
  expect(page.url()).toBe(address);
  await player.press("Take the shorter way");
  await expect(player.facts).toContainText("77 moves, the fewest");
});

test("a cut link of the first release replaces nothing", async ({ player, page }) => {
  await player.open("#solve");
  await player.press(/^red/, /^blue/);
  const stored = await player.storage();
  for (const cut of ["pour&rows=4&step=0&tubes=OBHO,GECO,PF", "rows=4&step=0", "rows=4", ""]) {
    await player.open(`#solve?${cut}`);
    await expect(player.alert, cut).toContainText("end of the link is missing");
    await player.press("Close");
    await expect(player.button("Tube 1: red, blue")).toBeVisible();
  }
  await player.open("#solve?rows=2&step=0&tubes=AB,BA");
  await expect(player.status).toContainText("may have lost its last tubes");
  await page.reload();
  expect(await player.storage()).toEqual(stored);
});

test("errors have the page's limits, and the words of the game", async ({ player }) => {
  await player.open("#solve?pour");
  await player.press("Paste");
  await player.submit("ABAB,BAB,-,-");
  await expect(player.alert).toContainText(/“[AB]”/);
  await expect(player.alert).not.toContainText(/ball|`/);
  for (const link of ["#solve?level=A,A&rows=99999999", "#water-sort?seed=1&tubes=97"]) {
    await player.open(link);
    await expect(player.alert).toContainText(/ tubes, 1 to (100|20) high/);
  }
  await player.open("#water-sort?level=2");
  await player.choose(3, 1, 4, 1);
  await expect(player.status).toHaveText(/^A layer goes only on its own colour/);
});
