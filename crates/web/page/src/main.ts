// Starts the page, and shows the screen that the address names.

import { bowling } from "./bowling.js";
import { connectFour } from "./connect-four.js";
import { box, byId, closeSheet, complain, html, sheet } from "./dom.js";
import init from "./games.js";
import { listKeys, pressKey } from "./keys.js";
import { river } from "./river.js";
import { startWorker } from "./search.js";
import { address, leave, rules, type Screen, screen, tick, visit } from "./session.js";
import { recall } from "./settings.js";
import { solving } from "./solving.js";
import { sorting } from "./sorting.js";
import { turtles } from "./turtles.js";

const SCREENS = new Map<string, () => Screen>([
  ["solve", solving],
  ["ball-sort", sorting],
  ["water-sort", sorting],
  ["connect-four", connectFour],
  ["river", river],
  ["turtles", turtles],
  ["bowling", bowling],
]);
/** With no more in the address than their name, these go on from their last address. */
const RESUMED = ["solve", "connect-four"];

let openName = "";

function route(): void {
  const { hash } = location;
  const name = hash.slice(1).replace(/\?.*/s, "");
  const makeScreen = SCREENS.get(name);
  const card = makeScreen && document.querySelector<HTMLElement>(`#home [href="#${name}"]`);
  const title = card?.querySelector("h2")?.textContent;
  const before = openName;
  openName = name;
  closeSheet();
  byId("home").hidden = !!makeScreen;
  byId("game").hidden = !makeScreen;
  byId("title").textContent = title ?? "";
  document.title = title ? `${title} · zapgames` : "zapgames";
  document.body.dataset.game = name;
  if (name !== before) byId(makeScreen ? "title" : "name").focus();
  if (!makeScreen) {
    leave();
    if (name) complain("This link cannot be opened", `There is no game called “${name}”.`);
    return;
  }
  const last = (RESUMED.includes(name) && recall(name)) || `#${name}`;
  try {
    visit(name, makeScreen, hash.includes("?") ? hash : last);
  } catch (error) {
    if (name === before) history.replaceState(null, "", address());
    else visitAny(name, makeScreen, last);
    complain("This link cannot be opened", error);
  }
}

function visitAny(name: string, makeScreen: () => Screen, last: string): void {
  try {
    visit(name, makeScreen, last);
  } catch {
    visit(name, makeScreen, "");
  }
}

function showHelp(): void {
  const keys = listKeys().map(([key, use]) => box("key", html("kbd", {}, key), use));
  const arrows = "Tab and the arrow keys move about, and Enter chooses.";
  const keyboard = html("div", { class: "keyboard" }, html("p", {}, arrows), ...keys);
  sheet("How to play", html("p", {}, rules()), keyboard);
}

async function share(): Promise<void> {
  const url = location.href;
  if (navigator.share) return navigator.share({ url }).catch(() => {});
  const copying = navigator.clipboard?.writeText(url);
  const isCopied = await copying?.then(() => true).catch(() => false);
  const text = html("input", { value: url, readonly: true, "aria-label": "Link" });
  sheet(isCopied ? "Link copied" : "Copy this link", text);
  text.select();
}

function take(event: Event, data: DataTransfer | null): void {
  if (!data || (data.files.length === 0 && document.querySelector("dialog[open]"))) return;
  event.preventDefault();
  const text = data.getData("text");
  const [site, place] = text.trim().split("#");
  if (data.files.length > 0) screen()?.takeFiles?.([...data.files]);
  else if (place && site === location.href.split("#")[0]) location.hash = place;
  else screen()?.takeText?.(text);
}

async function start(): Promise<void> {
  const response = await fetch("games_bg.wasm");
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: module });
  startWorker(module, tick);
  byId("help").onclick = showHelp;
  byId("share").onclick = share;
  byId("settings").onclick = () => sheet("Settings", ...(screen()?.settings?.() ?? []));
  addEventListener("popstate", route);
  addEventListener("keydown", pressKey);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("paste", (event) => take(event, event.clipboardData));
  route();
  // A browser may refuse, as in a private window. The page then works online only.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

start().catch((error) => complain("The games could not be loaded", error));
