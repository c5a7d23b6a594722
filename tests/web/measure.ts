// The figures of docs/performance.md. Each time is from a click until the page shows the answer.
// LEVELS and POSITIONS name other files to time, with one at the start of each line.

import { randomInt } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { COLOURS, OtherGame } from "./other-game";
import { builtFiles, dataFile, type Player, test } from "./player";

const firstWords = (file: Buffer) => `${file}`.match(/^[^#\s]\S*/gm) ?? [];

function report(name: string, times: Map<string, number>): void {
  const sorted = [...times].sort(([, a], [, b]) => a - b);
  const [, median] = sorted[sorted.length >> 1];
  const [hardest, worst] = sorted[sorted.length - 1];
  const figures = `median ${median.toFixed()} ms, worst ${worst.toFixed()} ms (${hardest})`;
  console.log(`${name}: ${sorted.length} timed, ${figures}`);
}

/** The milliseconds from a click on a button until `shown` matches something. */
function timeUntil(player: Player, name: string | RegExp, shown: string): Promise<number> {
  return player.button(name).evaluate(async (button: HTMLElement, shown) => {
    const start = performance.now();
    button.click();
    await new Promise<void>((resolve) => {
      const look = () => document.querySelector(shown) && resolve();
      new MutationObserver(look).observe(document.body, { subtree: true, attributes: true });
      look();
    });
    return performance.now() - start;
  }, shown);
}

function timeOfProof(player: Player): Promise<number> {
  return player.facts.evaluate(async (facts) => {
    const start = performance.now();
    while (facts.textContent?.includes("looking for fewer"))
      await new Promise(requestAnimationFrame);
    return performance.now() - start;
  });
}

/** Numbers below `bound`. They are new at each run, unless SEED is set. */
function randomNumbers(): (bound: number) => number {
  let state = Number(process.env.SEED ?? randomInt(1, 1e9));
  console.log(`SEED=${state}`);
  return (bound) => {
    state = (state * 48271) % 0x7fffffff;
    return state % bound;
  };
}

/** 15 random ones of each length from 1 to 14. */
function openings(): string[] {
  const below = randomNumbers();
  const positions = new Set<string>();
  for (let count = 0; count < 15 * 14; count++) {
    let moves = "";
    while (moves.length <= Math.floor(count / 15)) {
      const column = `${below(7) + 1}`;
      if (moves.split(column).length <= 6) moves += column;
    }
    positions.add(moves);
  }
  return [...positions];
}

test("size", () => {
  const sizes = new Map([...builtFiles()].map(([name, file]) => [name, gzipSync(file).length]));
  const all = [...sizes.values()].reduce((sum, size) => sum + size);
  const parts = ["book.bin", "games_bg.wasm"].map((name) => `${name} ${sizes.get(name)}`);
  console.log(`Bytes after gzip: ${all}, of which ${parts.join(", ")}`);
});

function phoneLevels(): string[] {
  const { LEVELS } = process.env;
  if (LEVELS) return firstWords(readFileSync(LEVELS));
  const random = firstWords(dataFile("ball-sort/random-levels.txt"));
  return random.filter((level) => /^(([^,]{4}|-)(,|$)){14}$/.test(level));
}

const slowestLevels = () => firstWords(dataFile("ball-sort/slowest-levels.txt"));

for (const rule of ["Balls", "Water"]) {
  for (const [name, levels] of Object.entries({ phone: phoneLevels, slowest: slowestLevels })) {
    test(`${name} levels, ${rule}`, async ({ player, page }) => {
      const times = new Map<string, number>();
      const proofs = new Map<string, number>();
      for (const level of levels()) {
        // A fresh page each time, as for a player who comes with one level.
        await page.goto("about:blank");
        await player.open(`#solve?level=${level}`);
        await player.press(rule);
        const time = await timeUntil(player, "Solve", "#facts .fact, [data-tone=Bad]");
        times.set(level, time);
        proofs.set(level, time + (await timeOfProof(player)));
      }
      report(`${rule}, ${name} levels`, times);
      report(`${rule}, ${name} levels, with the proof`, proofs);
    });
  }
}

/** The page's own deal of 12 colours. */
async function deal(player: Player, seed: number): Promise<string> {
  await player.open(`#ball-sort?seed=${seed}&tubes=14`);
  await player.facts.getByText(`Seed ${seed}`).waitFor();
  const labels = await player.button(/^Tube/).evaluateAll((all) => all.map((it) => it.ariaLabel));
  const letter = ([name]: string[]) => "ABCDEFGHIJKL"[COLOURS.findIndex((it) => it[0] === name)];
  return labels
    .map((label) => [...`${label}`.matchAll(/(?<= )[a-z]+/g)].map(letter).join("") || "-")
    .join();
}

test("screenshots of 1290×2796", async ({ player, page }) => {
  const below = randomNumbers();
  const times = new Map<string, number>();
  for (let count = 0; count < 20; count++) {
    const game = new OtherGame(await deal(player, below(1e6)), count % 2 === 1);
    const png = await game.screenshot(page);
    await page.goto("about:blank");
    await player.open("#solve");
    const time = await page.evaluate(async (base64) => {
      const dataTransfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (it) => it.charCodeAt(0));
      dataTransfer.items.add(new File([bytes], "shot.png"));
      const start = performance.now();
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
      while (!document.querySelector(".picture canvas, dialog"))
        await new Promise(requestAnimationFrame);
      return performance.now() - start;
    }, png.toString("base64"));
    await expect(player.status).toHaveText("Every colour is complete.");
    times.set(game.level(), time);
  }
  report("Screenshots", times);
});

for (const pours of [false, true]) {
  const name = `Hidden ${pours ? "water" : "balls"}`;
  test(`${name}, 12 colours`, async ({ player, page }) => {
    const below = randomNumbers();
    const times = new Map<string, number>();
    const deadEnds: number[] = [];
    const time = (button: string | RegExp) => timeUntil(player, button, "#status[aria-busy=false]");
    for (let count = 0; count < Number(process.env.DEALS ?? 10); count++) {
      const seed = below(1e6);
      const game = new OtherGame(await deal(player, seed), pours, true);
      await player.open(`#solve?tubes=${game.level()}&rows=4&pour=${pours}`);
      times.set(`seed ${seed}`, await time("Solve"));
      deadEnds.push(0);
      for (let tap = 0; !game.isSolved(); tap++) {
        const words = await player.status.innerText();
        const colour = await game.answer(page);
        if (colour) times.set(`seed ${seed}, tap ${tap}`, await time(colour));
        else {
          game.obey(words);
          await player.button("Next").dispatchEvent("click");
        }
        if (words.includes("Dead end")) deadEnds[count]++;
      }
    }
    report(name, times);
    console.log(`Every deal was won. Dead ends in each: ${deadEnds.join(" ")}`);
  });
}

test("all columns of 6×7 positions", async ({ player }) => {
  const { POSITIONS } = process.env;
  const done = ".board:not(:has([data-kind=pending]))";
  const times = new Map<string, number>();
  for (const moves of POSITIONS ? firstWords(readFileSync(POSITIONS)) : openings()) {
    await player.open(`#connect-four?opponent=human&moves=${moves}`);
    // Random moves may have won the game.
    const isOver = (await player.alert.count()) || (await player.status.innerText()).includes("!");
    if (!isOver) times.set(moves, await timeUntil(player, "Outcomes", done));
  }
  report("Connect Four", times);
});
