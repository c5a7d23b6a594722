// Starts the page, and shows the screen that the address names.

import { arrive, showAddress } from "./address-bar.js";
import { bowling } from "./bowling.js";
import { connectFour } from "./connect-four.js";
import { box, byId, closeSheet, complain, html, openSheet, sheet } from "./dom.js";
import init from "./games.js";
import { listKeys, pressKey } from "./keys.js";
import { findLink, nameIn, titleOf } from "./links.js";
import { showRecent } from "./recent.js";
import { showRecords } from "./records.js";
import { river } from "./river.js";
import { startWorker } from "./search.js";
import { address, leave, rules, type Screen, screen, tick, visit } from "./session.js";
import { solving } from "./solving.js";
import { sorting } from "./sorting.js";
import { guardTaps } from "./taps.js";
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

let openName = "";

function route(): void {
  const hash = arrive();
  const name = nameIn(hash);
  const makeScreen = SCREENS.get(name);
  const title = titleOf(name);
  const before = openName;
  openName = name;
  closeSheet();
  byId("unsaved").hidden = true;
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
  try {
    visit(name, makeScreen, hash.includes("?") ? hash : undefined);
  } catch (error) {
    if (name === before) showAddress(address(), false);
    else resume(name, makeScreen);
    complain("This link cannot be opened", error);
  }
}

function resume(name: string, makeScreen: () => Screen): void {
  try {
    visit(name, makeScreen);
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
  const lack = screen()?.lackOfLink?.();
  if (lack) return complain("There is no link to this", lack);
  const url = new URL(address(), location.href).href;
  if (navigator.share) return navigator.share({ url }).catch(() => {});
  const copying = navigator.clipboard?.writeText(url);
  const isCopied = await copying?.then(() => true).catch(() => false);
  const text = html("input", { value: url, readonly: true, "aria-label": "Link" });
  sheet(isCopied ? "Link copied" : "Copy this link", text);
  text.select();
}

function take(event: Event, data: DataTransfer | null): void {
  if (!data || (data.files.length === 0 && openSheet())) return;
  event.preventDefault();
  const text = data.getData("text");
  const hash = findLink(text);
  if (data.files.length > 0) screen()?.takeFiles?.([...data.files]);
  else if (hash) location.hash = hash;
  else screen()?.takeText?.(text);
}

async function start(): Promise<void> {
  const response = await fetch("games_bg.wasm");
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: module });
  startWorker(module, tick);
  byId("help").onclick = showHelp;
  byId("records").onclick = showRecords;
  byId("share").onclick = share;
  byId("settings").onclick = () => sheet("Settings", ...(screen()?.settings?.() ?? []));
  byId("recent").onclick = () => showRecent(openName, screen()?.describe ?? (() => undefined));
  guardTaps();
  addEventListener("popstate", route);
  addEventListener("keydown", pressKey);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("paste", (event) => take(event, event.clipboardData));
  route();
  // A browser may refuse, as in a private window. The page then works online only.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
  void navigator.serviceWorker?.ready.then(() => {
    byId("offline").hidden = false;
  });
}

start()
  .catch((error) => {
    byId("not-loaded").hidden = false;
    console.error(error);
  })
  .finally(() => {
    byId("loading").hidden = true;
  });
