// Opens the built page from disk. Every test also checks that it threw nothing and fetched nothing.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const PAGE = pathToFileURL(resolve("../../target/bubble.html")).href;
export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 844, height: 340 } };
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const PATIENCE_MS = 15_000;

export const CHROMIUM = {
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--disable-gpu", "--disable-background-networking"],
};
const browser = await chromium.launch(CHROMIUM);
after(() => browser.close());

export function pageTest(
  name: string,
  run: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
): void {
  test(name, async () => {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    const mishaps: string[] = [];
    context.on("weberror", (error) => mishaps.push(`${error.error()}`));
    context.on("console", (message) => message.type() === "error" && mishaps.push(message.text()));
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(PAGE) && !/^(blob|data):|^file:.*links.txt$/.test(url)) mishaps.push(url);
    });
    try {
      await visit(page, "");
      await run(page);
      assert.deepEqual(mishaps, []);
    } finally {
      await context.close();
    }
  });
}

/** Loads the page afresh. */
export async function visit(page: Page, fragment: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(PAGE + fragment);
  await page.waitForSelector("body[data-ready]");
}

/** Waits for an element's text to be, or to match, `expected`. */
export async function shows(
  page: Page,
  selector: string,
  expected: string | RegExp,
): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const text = (await page.textContent(selector)) ?? "";
    if (typeof expected === "string" ? text === expected : expected.test(text)) return;
    assert(Date.now() < deadline, `${selector} has “${text}”, not ${expected}`);
    await page.waitForTimeout(25);
  }
}

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

/** A second tab of the same browser. */
export async function newTab(page: Page, fragment: string): Promise<Page> {
  const tab = await page.context().newPage();
  await visit(tab, fragment);
  return tab;
}

export async function reload(page: Page): Promise<void> {
  await page.reload();
  await page.waitForSelector("body[data-ready]");
}

/** Replaces all of an editor's text. */
export async function paste(page: Page, editor: string, text: string): Promise<void> {
  await page.focus(editor);
  await press(page, "Control+a");
  await page.locator(editor).evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

/** The text of an editor, if it is short enough for all its lines to be in the page. */
export function textOf(page: Page, editor: string): Promise<string> {
  return page.locator(`${editor} .cm-line`).evaluateAll((lines) => {
    return lines
      .map((line) => (line.querySelector(".cm-placeholder") ? "" : line.textContent))
      .join("\n");
  });
}

export function dropFile(page: Page, selector: string, content: string | Buffer): Promise<void> {
  return page.locator(selector).evaluate(
    (element, bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped.txt"));
      element.dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
      );
    },
    [...Buffer.from(content)],
  );
}

export function openFile(page: Page, name: string, content: string | Buffer): Promise<void> {
  return page.setInputFiles("#file", {
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(content),
  });
}

export async function downloadOf(page: Page, button: string): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFileSync(await download.path());
}

/** One finger's path across an element, as its first and last point in shares of the element. */
export type Swipe = [x: number, y: number, toX: number, toY: number];

/** A swipe, or a pinch if there are two fingers. */
export async function touch(page: Page, selector: string, ...fingers: Swipe[]): Promise<void> {
  const box = await page.locator(selector).boundingBox();
  assert(box);
  const session = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  const send = (type: "touchStart" | "touchMove" | "touchEnd", count: number, share: number) => {
    const touchPoints = fingers.slice(0, count).map(([x, y, toX, toY], id) => ({
      id,
      x: box.x + box.width * (x + (toX - x) * share),
      y: box.y + box.height * (y + (toY - y) * share),
    }));
    const timestamp = start + 0.4 * share;
    return session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
  };
  await send("touchStart", 1, 0);
  await send("touchMove", 1, 0.15);
  if (fingers.length > 1) await send("touchStart", 2, 0.15);
  for (const share of [0.3, 0.5, 0.75, 1, 1]) await send("touchMove", 2, share);
  await send("touchEnd", 0, 1);
}

/** A point of an element, given in shares of its width and height. */
export async function pointIn(
  page: Page,
  selector: string,
  across: number,
  down: number,
): Promise<[number, number]> {
  const box = await page.locator(selector).boundingBox();
  assert(box);
  return [box.x + across * box.width, box.y + down * box.height];
}

/** An init script, after which no rating ever arrives. */
export function stallWorker(): void {
  Worker.prototype.postMessage = () => {};
}
