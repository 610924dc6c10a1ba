// Nothing that the user typed, opened or drew is lost.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  newTab,
  openFile,
  PAGE,
  pageTest,
  paste,
  pointIn,
  press,
  reload,
  shows,
  textOf,
  visit,
} from "./browser";
import { design, names, packOf, paint, savedLevels, savedPack, small } from "./workshop";

const TINY = "2 2 2 1\naa\na\n";

async function type(page: Page, field: string, text: string): Promise<void> {
  await page.focus(field);
  await press(page, "Control+a");
  await page.keyboard.type(text);
}

pageTest("a typed value outlives a click on the board, and a reload", async (page) => {
  await design(page, small("A", "0 0"));
  const values = { shot_limit: "20", min_group: "4", pressure_every: "12", rows: "14", cols: "10" };
  for (const [index, [key, value]] of Object.entries(values).entries()) {
    await type(page, `[name=${key}]`, value);
    await page.mouse.click(...(await pointIn(page, "#design-pointer", 0.5, 0.3 + 0.1 * index)));
    assert.equal(await page.inputValue(`[name=${key}]`), value);
  }
  await type(page, "[name=shot_limit]", "35");
  await reload(page);
  const [level] = await savedLevels(page);
  assert.deepEqual(level?.rules, { shot_limit: 35, min_group: 4, pressure_every: 12 });
  assert.equal(level?.board[0], "14x10 alternating");
});

pageTest("a size that is typed or stepped through a smaller one cuts nothing off", async (page) => {
  const full = { board: ["3x3 equal", "0 0 0", " 1 1 1", "2 2 2"] };
  await design(page, full);
  await page.focus("[name=rows]");
  await press(page, "ArrowDown");
  await shows(page, "#notice", /cut off 3 bubbles/);
  await press(page, "ArrowUp");
  await shows(page, "#notice-text", "");
  await type(page, "[name=rows]", "101");
  await type(page, "[name=cols]", "20");
  await type(page, "[name=cols]", "3");
  assert.deepEqual(await savedLevels(page), [full]);

  await page.click("#explain-tab");
  await paste(page, "#input", "3 3 3 3\naaa\nba\nbba\n");
  await page.focus("#rows");
  await press(page, "ArrowDown");
  assert.match(await textOf(page, "#input"), /^2 3/);
  await press(page, "ArrowUp");
  assert.equal(await textOf(page, "#input"), "3 3 3 3\naaa\nba\nbba\n");
});

pageTest("packs that are opened together on a first visit are all kept", async (page) => {
  await visit(page, "#design");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#pack-open")]);
  const file = (name: string) => {
    return { name, mimeType: "text/plain", buffer: Buffer.from(packOf([small(name, "0 0")])) };
  };
  await chooser.setFiles(["a", "b", "c"].map(file));
  await shows(page, "#pack-count", "3 levels");
  assert.deepEqual(await names(page), ["a", "b", "c"]);
  await shows(page, "#pack-saved", /not in a file/);
});

pageTest("an added file brings its top-level keys, and a conflict is reported", async (page) => {
  await design(page, small("Mine", "0 0"));
  for (const keys of [{ game: "one" }, { game: "two", music: "waltz" }]) {
    const pack = { ...JSON.parse(packOf([small("More", "1 1")])), ...keys };
    await openFile(page, "more.json", JSON.stringify(pack));
    await page.click("#open-add");
  }
  await shows(page, "#notice", /other values for “game”/);
  const { game, music } = JSON.parse(await savedPack(page));
  assert.deepEqual([game, music], ["one", "waltz"]);
});

pageTest("a pack is saved whole again after the site's data was cleared", async (page) => {
  const rows = Array.from({ length: 10 }, (_, row) => (row % 2 ? " 0" : "0"));
  await design(page, ...Array.from({ length: 400 }, (_, index) => small(`L${index}`, ...rows)));
  // Another tab shows the pack only once it has been written.
  const witness = await newTab(page, "#design");
  await shows(witness, "#pack-count", "400 levels");
  await witness.close();
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.clearDataForOrigin", { origin: "file://", storageTypes: "all" });
  const { usage } = await session.send("Storage.getUsageAndQuota", { origin: "file://" });
  assert.equal(usage, 0);
  await paint(page, "7");
  const tab = await newTab(page, "#design");
  await shows(tab, "#pack-count", "400 levels");
  await shows(tab, "#level-status", "10 bubbles in 2 colours");
});

pageTest(
  "only Design asks for persistent storage, and leaving unsaved work asks first",
  async (page) => {
    const calls = await page.evaluateHandle(() => {
      const calls: string[] = [];
      navigator.storage.persist = async () => calls.push("persist") > 0;
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("off", "UnknownError");
      };
      return calls;
    });
    await paste(page, "#input", "first");
    await page.click("#play-tab");
    await page.click("#arena");
    await page.waitForSelector("#unsaved");
    assert.deepEqual(await calls.jsonValue(), []);
    await design(page, small("A", "0 0"));
    await paint(page, "7");
    assert.deepEqual(await calls.jsonValue(), ["persist"]);
    const returnValue = await page.evaluate(() => {
      const event = Object.defineProperty(new Event("beforeunload"), "returnValue", {
        writable: true,
      });
      dispatchEvent(event);
      return event.returnValue;
    });
    assert.equal(returnValue, true);
  },
);

pageTest("Design shows whether the pack has changes that are not in a file", async (page) => {
  await design(page, small("A", "0 0"));
  await shows(page, "#pack-saved", "All changes are in a file");
  await paint(page, "7");
  await reload(page);
  await shows(page, "#pack-saved", /not in a file/);
  await savedPack(page);
  await reload(page);
  await shows(page, "#pack-saved", "All changes are in a file");
  await page.click("#design-undo");
  await shows(page, "#pack-saved", /not in a file/);
});

pageTest(
  "after any number of links, one button leads back to the user's own input",
  async (page) => {
    await paste(page, "#input", TINY.repeat(3));
    await paste(page, "#output", "3 3 3");
    const tab = await newTab(page, "#v1/2.2.2.1/ab/a");
    await tab.goto(`${PAGE}#v1/2.2.2.1/ac/a`);
    await shows(tab, "#input", /ac/);
    await reload(tab);
    await tab.click("#back-to-own");
    assert.equal(await textOf(tab, "#input"), TINY.repeat(3));
    await shows(tab, "#verdict", "Your output is right on 3 cases.");
    assert(await tab.isHidden("#link-bar"));
  },
);
