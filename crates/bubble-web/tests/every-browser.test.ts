// Touch drags, two tabs and a real storage quota, on which browsers differ most.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { after, test } from "node:test";
import { chromium, type Page } from "playwright-core";
import { CHROMIUM, PHONE, type Swipe, touch } from "./browser";
import { DRIVERS, eventually, type Session, withBrowser } from "./webdriver";

/** What these tests need of a browser, whichever protocol drives it. */
interface Tab {
  /** `script` is the body of an async function. */
  run<Value>(script: string): Promise<Value>;
  goTo(url: string): Promise<unknown>;
  drag(selector: string, swipe: Swipe): Promise<unknown>;
  /** Opens another tab. */
  open(): Promise<Tab>;
  close(): Promise<unknown>;
}

/** The request with which remote.html waits for its next command. */
let waiting: ServerResponse | undefined;
// Chromium can limit the quota of a host, but not of local files.
const server = createServer(async (request, response) => {
  if (request.method === "POST") {
    const result = await json(request);
    waiting = response;
    return void server.emit("result", result);
  }
  response.setHeader("Content-Type", "text/html");
  const path = request.url === "/remote" ? "tests/remote.html" : "../../target/bubble.html";
  response.end(readFileSync(path));
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => server.close().closeAllConnections());
const ORIGIN = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

const TINY = "2 2 2 1\naa\na\n";
/** The bytes that Chromium and WebKit may store. */
const QUOTA = 20e6;

/** Functions for the scripts below. Random letters are used because browsers compress records. */
const PRELUDE = `
  const $ = (selector) => document.querySelector(selector);
  const letters = (count) =>
    Array.from({ length: count }, () => String.fromCharCode(97 + Math.random() * 26)).join("");
  const cases = (count, rows = 100) => Array.from({ length: count }, () =>
    rows + " 100 1 1\\n" + Array.from({ length: rows }, (_, row) => letters(100 - row % 2) + "\\n").join("")).join("");
  const drop = (text) => {
    const event = new Event("drop", { bubbles: true });
    event.dataTransfer = { types: ["Files"], files: [new File([text], "dropped")] };
    document.body.dispatchEvent(event);
  };`;

/** Fills the origin's quota with another database, until not even a small record fits. */
const FILL = `
  const request = indexedDB.open("filler");
  request.onupgradeneeded = () => request.result.createObjectStore("filler", { autoIncrement: true });
  await new Promise((resolve) => { request.onsuccess = resolve; });
  const add = (size) => new Promise((resolve) => {
    const transaction = request.result.transaction("filler", "readwrite");
    if (size > 0) transaction.objectStore("filler").add(noise.slice(0, size));
    transaction.oncomplete = transaction.onabort = ({ type }) => resolve(type === "complete");
  });
  const noise = new Uint8Array(2 ** 22).map(() => 256 * Math.random());
  for (let size = noise.length; size >= 2 ** 12; size /= 4) {
    while (await add(size));
    // Firefox adds nothing in the transaction that follows a refused one.
    await add(0);
  }`;

function shows(tab: Tab, selector: string, expected: RegExp): Promise<void> {
  return eventually(async () =>
    assert.match(await tab.run(`return $(${JSON.stringify(selector)}).textContent`), expected),
  );
}

/** Waits until the page has nothing left to write, which is when it lets the user leave. */
function saved(tab: Tab): Promise<void> {
  const mayLeave = `return dispatchEvent(new Event("beforeunload", { cancelable: true }))`;
  return eventually(async () => assert(await tab.run(mayLeave)));
}

async function load(tab: Tab, fragment = ""): Promise<Tab> {
  await tab.goTo("about:blank");
  await tab.goTo(`${ORIGIN}/${fragment}`);
  await shows(tab, "body[data-ready] #failed[hidden]", /./);
  return tab;
}

async function openCases(tab: Tab, text: string, count: number): Promise<void> {
  await tab.run(`drop(${text})`);
  await shows(tab, "#case-count", new RegExp(`^${count} cases`));
}

type Use = (tab: Tab) => Promise<void>;

const USES: Record<string, Use> = {
  async "a drag from the cannon fires, and a drag upwards aims"(tab) {
    await load(tab, "#play");
    const level = { rules: { may_swap: true }, board: ["12x8 alternating", "01234567"] };
    await tab.run(`drop(${JSON.stringify(JSON.stringify({ version: 1, levels: [level] }))})`);
    await shows(tab, "#rules", /swap/);
    await tab.run(`$("#notice-close").click()`);
    await tab.drag("#arena", [0.5, 0.91, 0.9, 0.15]);
    await shows(tab, "#play-rows", /Row 2: 7 /);
    await tab.drag("#arena", [0.1, 0.6, 0.1, 0.15]);
    await shows(tab, "#play-rows", /Row 2: 1 /);
    assert.deepEqual(await tab.run(`return [$("#shots").textContent, scrollY]`), ["2", 0]);
  },

  async "a link in one tab does not bring back an old copy of another tab's input"(tab) {
    const first = await load(await tab.open());
    await openCases(first, JSON.stringify(TINY.repeat(2)), 2);
    await saved(first);
    const second = await load(await tab.open(), "#v1/2.2.2.1/ab/a");
    await openCases(first, JSON.stringify(TINY.repeat(3)), 3);
    await saved(first);
    await first.close();
    await second.run(`$("#back-to-own").click()`);
    await shows(second, "#case-count", /^3 cases/);
    await second.close();
    await shows(await load(await tab.open()), "#case-count", /^3 cases/);
  },
};

/** The browser kept the space of a deleted database, which Chromium does about one time in twenty. */
class SpaceNotFreed extends Error {}

async function makesRoom(tab: Tab): Promise<void> {
  await load(tab);
  for (let count = 30; count < 36; count++) {
    await openCases(tab, `cases(${count})`, count);
    await saved(tab);
  }
  await tab.run(FILL);
  await openCases(tab, "cases(40)", 40);
  await shows(tab, "#notice.warning, #unsaved:not([hidden])", /./);
  if (!(await tab.run(`return $("#unsaved").hidden`))) {
    const isStuck = `const names = (await indexedDB.databases()).map(({ name }) => name);
      const { usage } = await navigator.storage.estimate();
      return usage > ${QUOTA} - 1e6 && !names.includes("bubble.v2.explain.undo")`;
    assert(await tab.run(isStuck), "the save failed, though the page could have made room");
    throw new SpaceNotFreed();
  }
  await shows(tab, "#notice", /storage was full/);
  await saved(tab);
  await shows(await load(tab), "#case-count", /^40 cases/);
}

async function keepsLastSave(tab: Tab): Promise<void> {
  await openCases(await load(tab), "cases(20)", 20);
  await saved(tab);
  await tab.run(FILL);
  // The first edit cannot fit, and the others start before that is known.
  await tab.run(`
    const clipboardData = { getData: () => cases(200) };
    $("#input").dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
    for (let key = 0; key < 6; key++) $("#random").click();`);
  await shows(tab, "#unsaved:not([hidden])", /./);
  const next = await load(await tab.open());
  await shows(next, "#case-count", /^20 cases/);
  await shows(next, "#notice-text", /^$/);
}

const FULL_STORAGE = {
  "on full storage, old steps make room": makesRoom,
  "on full storage, quick edits leave the last good save": keepsLastSave,
};

function tabOfPage(page: Page): Tab {
  return {
    run: (script) => page.evaluate(`(async () => { ${PRELUDE} ${script} })()`),
    goTo: (url) => page.goto(url),
    drag: (selector, swipe) => touch(page, selector, swipe),
    open: async () => tabOfPage(await page.context().newPage()),
    close: () => page.close(),
  };
}

async function inChromium(use: Use, retries = 2): Promise<void> {
  // Other contexts keep their storage in memory, where it behaves differently.
  const context = await chromium.launchPersistentContext("", { ...CHROMIUM, ...PHONE });
  try {
    const page = await context.newPage();
    const session = await context.newCDPSession(page);
    await session.send("Storage.overrideQuotaForOrigin", { origin: ORIGIN, quotaSize: QUOTA });
    await use(tabOfPage(page));
  } catch (error) {
    if (!(error instanceof SpaceNotFreed) || retries === 0) throw error;
    await inChromium(use, retries - 1);
  } finally {
    await context.close();
  }
}

for (const [name, use] of Object.entries({ ...USES, ...FULL_STORAGE })) {
  test(`Chromium: ${name}`, () => inChromium(use));
}

function tabOf(browser: Session, handle: string): Tab {
  const here = async () => {
    await browser.post("window", { handle });
    return browser;
  };
  const run = async <Value>(script: string) =>
    (await here()).run<Value>(`return (async () => { ${PRELUDE} ${script} })()`);
  return {
    run,
    goTo: async (url) => (await here()).post("url", { url }),
    async drag(selector, [x, y, toX, toY]) {
      const box = await run<DOMRect>(`return $("${selector}").getBoundingClientRect().toJSON()`);
      const move = (share: number) => ({
        type: "pointerMove",
        x: Math.round(box.x + box.width * (x + (toX - x) * share)),
        y: Math.round(box.y + box.height * (y + (toY - y) * share)),
      });
      const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
      const actions = [move(0), down, ...[0.25, 0.5, 1].map(move), up];
      const finger = {
        type: "pointer",
        id: "finger",
        parameters: { pointerType: "touch" },
        actions,
      };
      await browser.post("actions", { actions: [finger] });
    },
    async open() {
      const opened = await (await here()).post<{ handle: string }>("window/new", { type: "tab" });
      return tabOf(browser, opened.handle);
    },
    close: async () => (await here()).send("DELETE", "window"),
  };
}

for (const [browserName, driver] of Object.entries(DRIVERS)) {
  const isWebKit = browserName === "WebKit";
  for (const [name, use] of Object.entries(isWebKit ? USES : { ...USES, ...FULL_STORAGE })) {
    test(`${browserName}: ${name}`, () =>
      withBrowser(driver, async (session) => {
        const tab = tabOf(session, await session.send("GET", "window"));
        await use(isWebKit ? { ...tab, drag: (...drag) => dragByEvents(tab, ...drag) } : tab);
      }));
  }
}

/** WebKitGTK's driver turns a finger into a mouse, so this sends the page a finger's events. */
function dragByEvents(tab: Tab, selector: string, [x, y, toX, toY]: Swipe): Promise<void> {
  return tab.run(`
    const target = $("${selector}");
    if (/pan|auto/.test(getComputedStyle(target).touchAction)) throw new Error("a drag scrolls");
    const box = target.getBoundingClientRect();
    for (const [type, x, y] of [["down", ${x}, ${y}], ["move", ${toX}, ${toY}], ["up", ${toX}, ${toY}]]) {
      const at = { clientX: box.x + x * box.width, clientY: box.y + y * box.height };
      const finger = { ...at, pointerType: "touch", isPrimary: true, bubbles: true };
      target.dispatchEvent(new PointerEvent("pointer" + type, finger));
    }`);
}

// WebKit has no quota under its driver, so these tests start webkit.py, and drive remote.html.
for (const [name, use] of Object.entries(FULL_STORAGE)) {
  test(`WebKit: ${name}`, async () => {
    const home = mkdtempSync(join(tmpdir(), "bubble-webkit-"));
    const script = ["tests/webkit.py", `${ORIGIN}/remote`, home, `${QUOTA}`];
    const command = ["--auto-servernum", "/usr/bin/python3", ...script];
    const webkit = spawn("xvfb-run", command, { stdio: "ignore", detached: true });
    try {
      await use(remoteTab(0));
    } finally {
      if (webkit.pid) process.kill(-webkit.pid);
      await once(webkit, "exit");
      waiting = undefined;
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    }
  });
}

function remoteTab(frame: number): Tab {
  async function send<Value>(command: { script: string } | { url: string }): Promise<Value> {
    await eventually(async () => assert(waiting));
    waiting?.end(JSON.stringify({ frame, ...command }));
    const [{ value, error }] = await once(server, "result");
    assert.ifError(error);
    return value;
  }
  return {
    run: (script) => send({ script: `(async () => { ${PRELUDE} ${script} })()` }),
    goTo: (url) => send({ url }),
    open: async () => remoteTab(frame + 1),
    drag: () => assert.fail("a frame has no finger"),
    close: () => assert.fail("a frame stays open"),
  };
}
