// Writes the address. Safari throws at the 101st write within 30 seconds, so after a burst of
// writes the others are spaced out. One that has to wait is kept in the tab's storage, under the
// name of its history entry, where a reload or Back finds it.

import { PREFIX } from "./settings.js";

const PERIOD = 30_000;
const BURST = 50;
const SPACING = 700;

let writeTimes: number[] = [];
let timer = 0;
/** While a new place waits for its entry, the address that the present one is left with. */
let departure: string | undefined;

/** Back returns from a new place to the address before it. */
export function showAddress(hash: string, isNewPlace: boolean): void {
  clearTimeout(timer);
  if (isNewPlace && hash !== entryAddress()) departure ??= entryAddress();
  const isBehind = () => departure !== undefined || hash !== location.hash;
  if (isBehind() && isDue()) write(hash);
  keep(hash);
  if (isBehind()) timer = setTimeout(showAddress, SPACING, hash, false);
}

/** The player has come to another history entry. Gives the address that it was left with. */
export function arrive(): string {
  clearTimeout(timer);
  departure = undefined;
  return entryAddress();
}

function isDue(): boolean {
  // Nothing can wait under an entry that has no name.
  if (!history.state) return true;
  const now = performance.now();
  writeTimes = writeTimes.filter((time) => time > now - PERIOD);
  return writeTimes.length < BURST || now >= (writeTimes.at(-1) ?? 0) + SPACING;
}

function write(hash: string): void {
  const newName = `${Math.random()}`;
  writeTimes.push(performance.now());
  try {
    if (departure === undefined) {
      history.replaceState(history.state ?? newName, "", hash);
    } else {
      keep(departure);
      history.pushState(newName, "", hash);
      departure = undefined;
    }
  } catch {
    // The browser has had enough for now, so the address waits.
  }
}

function keep(hash: string): void {
  if (hash === location.hash) withEntry((key) => sessionStorage.removeItem(key));
  else withEntry((key) => sessionStorage.setItem(key, hash));
}

function entryAddress(): string {
  return withEntry((key) => sessionStorage.getItem(key)) ?? location.hash;
}

/** Does nothing for an entry that has no name yet, or where storage is turned off. */
function withEntry<T>(use: (key: string) => T): T | undefined {
  try {
    return history.state ? use(`${PREFIX}address/${history.state}`) : undefined;
  } catch {
    return undefined;
  }
}
