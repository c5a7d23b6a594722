// Writes the address. Safari throws at the 101st write within 30 seconds, so after a burst of
// writes the others are spaced out. One that has to wait is kept in the tab's storage, under the
// name of its history entry, where a reload or Back finds it.

import { PREFIX } from "./settings.js";

const PERIOD = 30_000;
const BURST = 40;
const SPACING = 700;

let writeTimes: number[] = [];
let timer = 0;

/** Back returns from a new place to the address before it. */
export function showAddress(hash: string, isNewPlace: boolean): void {
  clearTimeout(timer);
  if (isNewPlace && hash !== entryAddress()) write("pushState", hash);
  else if (hash !== location.hash && isDue()) write("replaceState", hash, history.state);
  if (hash === location.hash) {
    withEntry((key) => sessionStorage.removeItem(key));
  } else {
    withEntry((key) => sessionStorage.setItem(key, hash));
    timer = setTimeout(showAddress, SPACING, hash, false);
  }
}

/** The player has come to another history entry. Gives the address that it was left with. */
export function arrive(): string {
  clearTimeout(timer);
  return entryAddress();
}

const entryAddress = () => withEntry((key) => sessionStorage.getItem(key)) ?? location.hash;

function isDue(): boolean {
  // Nothing can wait under an entry that has no name.
  if (!history.state) return true;
  const now = performance.now();
  writeTimes = writeTimes.filter((time) => time > now - PERIOD);
  return writeTimes.length < BURST || now >= (writeTimes.at(-1) ?? 0) + SPACING;
}

function write(method: "pushState" | "replaceState", hash: string, name?: string): void {
  writeTimes.push(performance.now());
  try {
    history[method](name ?? `${Math.random()}`, "", hash);
  } catch {
    // The browser has had enough for now, so the address waits.
  }
}

/** Does nothing for an entry that has no name yet, or where storage is turned off. */
function withEntry<T>(use: (key: string) => T): T | undefined {
  try {
    return history.state ? use(`${PREFIX}address/${history.state}`) : undefined;
  } catch {
    return undefined;
  }
}
