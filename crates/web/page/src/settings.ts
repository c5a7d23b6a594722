// Small things that the page remembers. Without storage it forgets them when it is closed.

import { tickBox } from "./dom.js";

const PREFIX = "zapgames/page-1/";

/** A tab keeps to what it has read or set, whatever another tab stores later. */
const known = new Map<string, string | null>();

export function recall(name: string): string | undefined {
  try {
    if (!known.has(name)) known.set(name, localStorage.getItem(PREFIX + name));
  } catch {}
  return known.get(name) ?? undefined;
}

export function remember(name: string, value: string): void {
  known.set(name, value);
  try {
    localStorage.setItem(PREFIX + name, value);
  } catch {}
}

export const isOn = (name: string) => recall(name) !== "false";

export function setting(label: string, name: string, changed: () => void): HTMLElement {
  const element = tickBox(label, name, isOn(name));
  element.onchange = () => {
    remember(name, `${!isOn(name)}`);
    changed();
  };
  return element;
}
