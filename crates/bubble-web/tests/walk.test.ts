// A seeded random walk over the page's actions, in two tabs. Whatever was on the screen after any of
// them must still be within reach of undo and redo at the end. `WALKS=50` takes more walks.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  newTab,
  openFile,
  PAGE,
  pageTest,
  paste,
  press,
  reload,
  shows,
  textOf,
  visit,
} from "./browser";
import { openGrid } from "./packs";
import { randomBelow } from "./random";
import { savedPack, set } from "./workshop";

const WALKS = Number(process.env.WALKS ?? 1);
const VISITS = 14;
const ACTIONS_IN_A_VISIT = 4;

type Action = (page: Page, below: (limit: number) => number) => Promise<unknown>;

interface View {
  actions: Action[];
  /** The buttons that lead to each of the view's places, if it has several. */
  places?: string[];
  /** The work that is on the screen. */
  read(page: Page): Promise<string>;
}

const letter = (below: (limit: number) => number) => "abcdfg".charAt(below(6));
/** Clicks a button, unless it is hidden or disabled. */
const click =
  (selector: string): Action =>
  (page) =>
    page.evaluate((selector) => {
      const button = document.querySelector<HTMLElement>(selector);
      if (!button) throw new Error(`no ${selector}`);
      if (button.offsetParent) button.click();
    }, selector);

const VIEWS: Record<string, View> = {
  explain: {
    actions: [
      (page, below) =>
        paste(page, "#input", `2 2 2 1\n${letter(below)}${letter(below)}\na\n`.repeat(2)),
      (page, below) => paste(page, "#output", `${below(1000)}`),
      async (page, below) => {
        await page.focus("#input");
        await press(page, "Control+Home", "Control+End", letter(below), "Enter");
      },
      async (page, below) => {
        await page.focus("#explain-pointer");
        await press(page, "ArrowUp", letter(below));
      },
      async (page, below) => {
        await page.goto(`${PAGE}#v1/2.2.1.1/${letter(below)}${letter(below)}/b`);
        await page.waitForURL(`${PAGE}#explain`);
      },
      click("#clear"),
      click("#random"),
      click("#case-on"),
      click("#back-to-own"),
      click("#show-link"),
    ],
    places: ["#back-to-own", "#show-link"],
    read: async (page) => `${await textOf(page, "#input")}|${await textOf(page, "#output")}`,
  },
  play: {
    actions: [
      ...["ArrowLeft", "ArrowRight", "ArrowUp"].map((key) => async (page: Page) => {
        await page.focus("#arena");
        await press(page, key, "Space");
      }),
      click("#restart"),
      (page, below) => click(`#our-levels button:nth-child(${1 + below(3)})`)(page, below),
      async (page, below) => {
        const name = `${below(1e6)}.txt`;
        await openFile(page, name, `0 0 1 1 2 2 - ${below(8)}\n`);
        await shows(page, "#level-title", new RegExp(name));
      },
    ],
    read: async (page) => {
      const [file, shots, ...game] = await Promise.all(
        ["#file-name", "#shots", "#level-title", "#play-rows"].map((id) => page.textContent(id)),
      );
      // A level that was only viewed does not count as work.
      return shots === "0" ? `${file}` : `${file}|${shots}|${game}`;
    },
  },
  design: {
    actions: [
      ...["ArrowRight", "ArrowDown", "ArrowDown"].map(
        (key): Action =>
          async (page, below) => {
            await page.focus("#design-pointer");
            await press(page, key, `${below(8)}`);
          },
      ),
      ...["add", "copy", "up", "down", "delete", "back"].map((name) => click(`#level-${name}`)),
      ...["#design-clear", "#remove-floating", "#may-swap", "#mirror"].map(click),
      ...["#pack-sort", "#casual-limit"].map(click),
      (page, below) => page.fill("#level-name", letter(below)),
      (page, below) => set(page, "cols", `${2 + below(9)}`),
      async (page, below) => {
        await openGrid(page, "grid.csv", `a,a,${letter(below)},.\na,a,${letter(below)}\n`);
        await page.click(below(2) ? "#open-add" : "#open-replace");
      },
      async (page, below) => {
        await page.click("#play-tab");
        await page.waitForSelector("#play-view");
        await click("#edit-level")(page, below);
        await page.click("#design-tab");
      },
    ],
    read: savedPack,
  },
};

async function show(page: Page, name: string): Promise<void> {
  await page.click(`#${name}-tab`);
  await page.waitForSelector(`#${name}-view`);
}

/** Every state that undo and redo can reach. */
async function reachable(page: Page, name: string, view: View): Promise<Set<string>> {
  const canMove = async (way: string) =>
    !(await page.getAttribute(`#${name}-${way}`, "aria-disabled"));
  await show(page, name);
  const found = new Set<string>();
  for (const button of view.places ?? [`#${name}-tab`]) {
    // The button is hidden while its place is shown, or has been cleared.
    await page.dispatchEvent(button, "click");
    while (await canMove("undo")) await press(page, "Control+z");
    found.add(await view.read(page));
    while (await canMove("redo")) {
      await press(page, "Control+y");
      found.add(await view.read(page));
    }
  }
  return found;
}

for (let seed = 1; seed <= WALKS; seed++) {
  pageTest(`walk ${seed} loses nothing`, async (first) => {
    const below = randomBelow(seed);
    const tabs = [first, await newTab(first, "")];
    const views = Object.entries(VIEWS).map(([name, view]) => ({
      name,
      view,
      made: new Set<string>(),
    }));
    const pick = <Item>(items: Item[]) => items[below(items.length)] as Item;

    for (let count = 0; count < VISITS; count++) {
      const page = pick(tabs);
      const { name, view, made } = pick(views);
      const undo: Action = () => press(page, "Control+z");
      const redo: Action = () => press(page, "Control+y");
      await show(page, name);
      for (let step = 0; step < ACTIONS_IN_A_VISIT; step++) {
        await pick([...view.actions, undo, undo, redo])(page, below);
        made.add(await view.read(page));
      }
      const before = await view.read(page);
      const leave = below(4);
      if (leave === 0) await reload(page);
      if (leave === 1) {
        await page.goto("about:blank");
        await page.goBack();
        await page.waitForSelector("body[data-ready]");
      }
      assert.equal(await view.read(page), before, `${name} after a reload or Back`);
    }

    await visit(first, "");
    for (const { name, view, made } of views) {
      const found = await reachable(first, name, view);
      assert.deepEqual(
        [...made].filter((work) => !found.has(work)),
        [],
        `lost from ${name}`,
      );
    }
    await shows(first, "#notice-text", "");
  });
}
