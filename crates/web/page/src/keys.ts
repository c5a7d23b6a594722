// The keyboard. A key presses the button that names it, so no screen needs a table of its own.

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

function visible(selector: string, within: ParentNode = document): HTMLElement[] {
  return [...within.querySelectorAll<HTMLElement>(selector)].filter((it) => it.offsetParent);
}

/** Moves along the group that has the focus, or else along the last: tubes, colours or columns. */
function moveFocus(from: HTMLElement, by: number): void {
  const group = from.closest("[data-arrows]") ?? visible("[data-arrows]").at(-1);
  const buttons = group ? visible("button", group) : [];
  const index = buttons.indexOf(from);
  buttons.at(index < 0 ? 0 : (index + by) % buttons.length)?.focus();
}

/** The top row is the digits on any keyboard, such as a Slovak one. */
function nameOf({ key, code, shiftKey }: KeyboardEvent): string {
  if (code.startsWith("Digit") && !shiftKey) return code.slice(-1);
  return key === " " ? "Space" : key;
}

export function pressKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const isElsewhere = target.closest("dialog") || target.matches("input, select");
  if (event.ctrlKey || event.metaKey || event.altKey || isElsewhere) return;
  const key = nameOf(event);
  const [named] = visible(`[aria-keyshortcuts~="${CSS.escape(key)}" i]`);
  const pressesFocus = ["Space", "Enter"].includes(key) && target.matches("button, a");
  const by = ARROWS[key];
  if (named && (!pressesFocus || named === target)) {
    event.preventDefault();
    named.click();
  } else if (by) {
    moveFocus(target, by);
  }
}

/** The keys of the screen that is open, each with what it does. */
export function listKeys(): [string, string][] {
  const keys = visible("#controls [aria-keyshortcuts]").map((it): [string, string] => [
    it.getAttribute("aria-keyshortcuts")?.split(" ")[0]?.replace("Arrow", "") ?? "",
    it.textContent,
  ]);
  if (visible("#stage [aria-keyshortcuts]").length > 0) keys.unshift(["1–9", "Choose"]);
  return keys;
}
