// Helpers for the tests of Design.

import { execFileSync } from "node:child_process";
import type { Page } from "playwright-core";
import { downloadOf, openFile, press, shows } from "./browser";

export interface Level {
  name?: string;
  rules?: Record<string, unknown>;
  tuning?: { bot: string; win_rate: number };
  board: string[];
}

/** The JSON of a pack. Rows may omit their trailing empty cells. */
export function packOf(levels: Level[]): string {
  const filled = levels.map(({ board: [header = "", ...rows], ...level }) => {
    const cols = Number(/x(\d+)/.exec(header)?.[1]);
    const fill = (row: string) => {
      const length = cols - Number(row.startsWith(" ") && header.includes("alternating"));
      return row + " .".repeat(length - row.trim().split(" ").length);
    };
    return { ...level, board: [header, ...rows.map(fill)] };
  });
  return JSON.stringify({ version: 1, levels: filled });
}

/** A level of Frozen Bubble's size. */
export function small(name: string, ...rows: string[]): Level {
  return { name, board: ["12x8 alternating", ...rows] };
}

/** Runs the command line, and returns its output. Throws unless the exit code is 0. */
export function cli(input: string, ...args: string[]): string {
  const cargo = ["run", "--quiet", "--locked", "--package", "bubble-cli", "--", ...args];
  return execFileSync("cargo", cargo, { input, encoding: "utf8", stdio: "pipe" });
}

/** Shows Design with these levels, in place of those of a first visit. */
export async function design(page: Page, ...levels: Level[]): Promise<void> {
  await page.click("#design-tab");
  await page.waitForSelector("#design-view");
  await openFile(page, "game.json", packOf(levels));
  await shows(page, "#pack-name", "game.json");
}

export async function savedPack(page: Page): Promise<string> {
  await page.click("#pack-save");
  return `${await downloadOf(page, "#save-pack")}`;
}

/** Saves the pack and returns its levels, without empty rows or trailing empty cells. */
export async function savedLevels(page: Page): Promise<Level[]> {
  const levels: Level[] = JSON.parse(await savedPack(page)).levels;
  const trim = (board: string[]) => board.map((row) => row.replace(/[ .]+$/, "")).filter(Boolean);
  return levels.map((level) => ({ ...level, board: trim(level.board) }));
}

export function names(page: Page): Promise<string[]> {
  return page.locator("#pack-rows bdi").allTextContents();
}

/** Presses keys on the board, from its first cell. */
export async function paint(page: Page, ...keys: string[]): Promise<void> {
  await page.mouse.move(0, 0);
  await page.focus("#mirror");
  await press(page, "Tab", ...keys);
}

export async function set(page: Page, key: string, value: string): Promise<void> {
  await page.fill(`#settings [name=${key}]`, value);
  await press(page, "Tab");
}

/** Waits for the selected level's rating. */
export async function rated(page: Page): Promise<void> {
  await page.waitForSelector("#rating[aria-busy=false]", { timeout: 120_000 });
}
