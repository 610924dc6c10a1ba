import type { Page } from "playwright-core";
import { openFile, shows } from "./browser";

let count = 0;

/** Opens a game's file in Design. To each question about a line, it answers that it is a row. */
export async function openGrid(page: Page, name: string, text: string): Promise<void> {
  await openFile(page, name, text);
  await page.waitForSelector("#open-dialog[open]");
  const answer = page.getByRole("button", { name: "It is a row" });
  while (await answer.isVisible()) await answer.click();
}

/** Opens a pack of these levels in Play. */
export async function openPack(page: Page, ...levels: object[]): Promise<void> {
  const name = `pack-${++count}.json`;
  await page.click("#play-tab");
  await page.waitForSelector("#play-view");
  await openFile(page, name, JSON.stringify({ version: 1, levels }));
  await shows(page, "#file-name", name);
  // On a phone, the good news covers the buttons for a moment.
  await page.evaluate(() => {
    document.querySelector<HTMLElement>("#notice:not(.warning) button")?.click();
  });
}
