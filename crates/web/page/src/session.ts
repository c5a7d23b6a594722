// The open game: it passes actions and time to the Rust, and its views to a screen.

import { box, byId, capitalised, confetti, html, set } from "./dom.js";
import { Game } from "./games.js";
import { cancel, elapsed } from "./search.js";
import { isOn, remember } from "./settings.js";
import type { Action, Query, View } from "./views.js";

export interface Screen<V extends View = View> {
  stage: Element;
  controls: Element[];
  draw(view: V): void;
  /** Whether Back should return to the address from before this action. */
  isNewPlace?(action: Action): boolean;
  settings?(): Element[];
  takeText?(text: string): void;
  takeFiles?(files: File[]): void;
}

/** After a longer gap, as in a hidden tab, a game goes on from where it was. */
const LONGEST_TICK = 250;
/** A shorter search is not shown. */
const NOTICEABLE = 250;

let current: { name: string; screen: Screen; game: Game } | undefined;
let shown: { json: string; view: View; hash: string } | undefined;
let lastTick = 0;
let frame = 0;

export const screen = () => current?.screen;
export const rules = () => shown?.view.rules ?? "";
export const address = () => shown?.hash ?? "";
export const drawing = () => current?.game.svg();
export const randomSeed = () => Math.floor(Math.random() * 1e6);

export function link(name: string, query: Query): string {
  const pairs = Object.entries(query).filter(([, value]) => value != null && value !== false);
  const write = ([key, value]: (typeof pairs)[0]) =>
    value === true ? key : new URLSearchParams({ [key]: `${value}` });
  const text = pairs.map(write).join("&").replaceAll("%2C", ",");
  return `#${name}${text && "?"}${text}`;
}

function create(name: string, hash: string, file?: Uint8Array): Game {
  const query = Object.fromEntries(new URLSearchParams(hash.replace(/^[^?]*/, "")));
  query.warnings = `${isOn("warnings")}`;
  return new Game(name, JSON.stringify(query), file, randomSeed());
}

function begin(name: string, screen: Screen, game: Game, isNewPlace: boolean): void {
  current?.game.free();
  current = { name, screen, game };
  shown = undefined;
  lastTick = performance.now();
  render(isNewPlace);
}

/** Opens an address. If it is refused, this throws, and the game from before goes on. */
export function visit(name: string, makeScreen: () => Screen, hash: string): void {
  const game = create(name, hash);
  const screen = current?.name === name ? current.screen : makeScreen();
  if (screen !== current?.screen) {
    byId("stage").replaceChildren(screen.stage);
    byId("controls").replaceChildren(...screen.controls);
    byId("settings").hidden = !screen.settings;
  }
  begin(name, screen, game, false);
}

/** Starts another game on the same screen, or throws as `visit` does. */
export function load(query: Query, file?: Uint8Array): void {
  if (!current) return;
  const { name, screen } = current;
  begin(name, screen, create(name, link(name, query), file), true);
}

export function leave(): void {
  cancel();
  current?.game.free();
  current = undefined;
}

export function act(action: Action): void {
  if (!current) return;
  passTime();
  current.game.act(JSON.stringify(action));
  current.game.tick(0);
  render(current.screen.isNewPlace?.(action) ?? false);
}

export function tick(): void {
  passTime();
  render(false);
}

function passTime(): void {
  const now = performance.now();
  current?.game.tick(Math.min(now - lastTick, LONGEST_TICK));
  lastTick = now;
}

function render(isNewPlace: boolean): void {
  cancelAnimationFrame(frame);
  if (!current) return;
  const json = current.game.view();
  const before = shown;
  const view: View = json === before?.json ? before.view : JSON.parse(json);
  if (view.isBusy) frame = requestAnimationFrame(tick);
  byId("working").hidden = (elapsed() ?? 0) < NOTICEABLE;
  set(byId("status"), { "aria-busy": view.isBusy && elapsed() !== undefined });
  if (view === before?.view) return;

  const hash = link(current.name, view.address);
  shown = { json, view, hash };
  if (`${view.facts}` !== `${before?.view.facts}`) drawFacts(view.facts);
  if (JSON.stringify(view.status) !== JSON.stringify(before?.view.status)) drawStatus(view.status);
  current.screen.draw(view);
  if (view.isWon && before && !before.view.isWon) confetti();
  if (hash === before?.hash) return;
  remember(current.name, hash);
  if (isNewPlace && hash !== location.hash) history.pushState(null, "", hash);
  else history.replaceState(null, "", hash);
}

function drawFacts(facts: string[]): void {
  const bold = (part: string, index: number) => (index % 2 ? html("b", {}, part) : part);
  const chip = (fact: string) => box("fact", ...fact.split(/(\d+)/).map(bold));
  byId("facts").replaceChildren(...facts.map(chip));
}

function drawStatus({ tone, text, offer }: View["status"]): void {
  const offered = byId("offer");
  byId("message").dataset.tone = tone;
  byId("status").textContent = text;
  offered.hidden = !offer;
  if (!offer) return;
  const [action, words] = offer;
  if (offered.textContent !== capitalised(words)) offered.textContent = capitalised(words);
  offered.onclick = () => act(action);
}
