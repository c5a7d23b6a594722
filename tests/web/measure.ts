// The figures of docs/performance.md. Each time is from a click until the page shows the answer.
// LEVELS and POSITIONS name other files to time, with one at the start of each line.

import { randomInt } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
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
function timeUntil(player: Player, name: string, shown: string): Promise<number> {
  return player.button(name).evaluate(async (button: HTMLElement, shown) => {
    const start = performance.now();
    button.click();
    await new Promise<void>((resolve) => {
      const look = () => document.querySelector(shown) && resolve();
      new MutationObserver(look).observe(document.body, { subtree: true, attributes: true });
    });
    return performance.now() - start;
  }, shown);
}

/** 15 random ones of each length from 1 to 14. They are new at each run, unless SEED is set. */
function openings(): string[] {
  let state = Number(process.env.SEED ?? randomInt(1, 1e9));
  console.log(`SEED=${state}`);
  const positions = new Set<string>();
  for (let count = 0; count < 15 * 14; count++) {
    let moves = "";
    while (moves.length <= Math.floor(count / 15)) {
      state = (state * 48271) % 0x7fffffff;
      const column = `${(state % 7) + 1}`;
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

for (const rule of ["Balls", "Water"]) {
  test(`phone levels, ${rule}`, async ({ player, page }) => {
    const { LEVELS } = process.env;
    const random = firstWords(dataFile("ball-sort/random-levels.txt"));
    const phoneSized = random.filter((level) => /^(([^,]{4}|-)(,|$)){14}$/.test(level));
    const times = new Map<string, number>();
    for (const level of LEVELS ? firstWords(readFileSync(LEVELS)) : phoneSized) {
      // A fresh page each time, as for a player who comes with one level.
      await page.goto("about:blank");
      await player.open(`#solve?level=${level}`);
      await player.press(rule);
      times.set(level, await timeUntil(player, "Solve", "#facts .fact, [data-tone=Bad]"));
    }
    report(rule, times);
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
