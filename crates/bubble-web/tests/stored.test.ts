// Links and saves. The files in data/ were written by a released page: add to them, never change them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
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
  stallWorker,
  textOf,
  visit,
} from "./browser";

const SAVE = readFileSync("tests/data/save-v1.json", "utf8");
const SAVE_2 = JSON.parse(readFileSync("tests/data/save-v2.json", "utf8"));
const SAVE_3 = JSON.parse(readFileSync("tests/data/save-v3.json", "utf8"));
const SAVE_4 = JSON.parse(readFileSync("tests/data/save-v4.json", "utf8"));
const TINY = "2 2 2 1\naa\na\n";

async function forgetAll(page: Page): Promise<void> {
  // Another local file shares the page's storage, but holds no open connection to it.
  await page.goto(pathToFileURL("tests/data/links.txt").href);
  await page.evaluate(async () => {
    sessionStorage.clear();
    for (const { name = "" } of await indexedDB.databases()) {
      await new Promise((resolve) => {
        indexedDB.deleteDatabase(name).onsuccess = resolve;
      });
    }
  });
}

/** Writes each database's records, as data/save-v2.json has them. */
async function visitWithRecords(
  page: Page,
  save: Record<string, Record<string, unknown>>,
): Promise<void> {
  await forgetAll(page);
  await page.evaluate(async (save) => {
    for (const [name, records] of Object.entries(save)) {
      const request = indexedDB.open(name);
      request.onupgradeneeded = () => {
        const store = request.result.createObjectStore("records");
        for (const [key, value] of Object.entries(records)) store.put(value, key);
      };
      await new Promise((resolve) => request.addEventListener("success", resolve));
      request.result.close();
    }
  }, save);
  await visit(page, "");
}

async function visitWithSave(page: Page, json: string): Promise<void> {
  await forgetAll(page);
  await page.evaluate((json) => localStorage.setItem("bubble.save", json), json);
  await visit(page, "#play");
}

pageTest(
  "each stored link opens, and is copied as it was",
  async (page) => {
    for (const line of readFileSync("tests/data/links.txt", "utf8").trimEnd().split("\n")) {
      const [fragment = "", caption = ""] = line.split("\t");
      await visit(page, fragment);
      await shows(page, "#caption", caption);
      await page.click("#copy-link");
      await shows(page, "#notice", /Copied/);
      assert.equal(await page.evaluate(() => navigator.clipboard.readText()), PAGE + fragment);
    }
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

pageTest("a link loses nothing that was typed, whether or not it works", async (page) => {
  await paste(page, "#input", "2 2 half typed");
  const broken = { "#v1/3.3.3.3/aaa/b": /cut short/, "#v2/x": /newer/, "#%zz": /no case/ };
  for (const [fragment, reason] of Object.entries(broken)) {
    await page.goto(PAGE + fragment);
    await shows(page, "#notice", reason);
    assert.equal(await textOf(page, "#input"), "2 2 half typed");
  }
  await visit(page, "#v1/2.2.2.1/aa/a");
  await shows(page, "#caption", "3 popped + 0 dropped = 3");
  await reload(page);
  await page.click("#back-to-own");
  await shows(page, "#notice-text", "");
  assert.equal(await textOf(page, "#input"), "2 2 half typed");
  assert.equal(page.url(), `${PAGE}#explain`);
});

pageTest("the stored save of version 1 loads", async (page) => {
  await visitWithSave(page, SAVE);
  await shows(page, "#level-title", "Level 1 of mine.txt");
  await shows(page, "#shots", "2");
  await shows(page, "#best", "7");
  assert.deepEqual(await page.locator("#play-rows > *").allTextContents(), [
    "Row 1: 1 red heart, 2 red heart, 5 green triangle, 6 green triangle, 7 yellow star, 8 yellow star",
    "Row 2: 7 green triangle",
  ]);
  await shows(page, "#notice-text", "");
  await page.click("#design-tab");
  await shows(page, "#rating-par", "1");
});

pageTest("the stored save of version 2 loads, with its undo and redo", async (page) => {
  await visitWithRecords(page, SAVE_2);
  await shows(page, "#verdict", "Case 2: the answer is 3, but your output has 4.");
  await shows(page, "[aria-selected=true]", /^Case 2/);
  await press(page, "Control+y");
  await shows(page, "#case-count", "0 cases");
  await page.click("#play-tab");
  await shows(page, "#level-title", /mine.txt/);
  await shows(page, "#shots", "2");
  await shows(page, "#best", "7");
  await press(page, "Control+z");
  await shows(page, "#shots", "1");
  await page.click("#design-tab");
  await shows(page, "#pack-count", /^2 levels/);
  assert.equal(await page.inputValue("#level-name"), "Second");
  await shows(page, "#rating-par", "1");
  await shows(page, "#notice-text", "");
});

pageTest("the stored save of version 3 loads, with its stars and its way back", async (page) => {
  await page.addInitScript(stallWorker);
  await visitWithRecords(page, SAVE_3);
  await shows(page, "#verdict", "The input has changed since you gave this output.");
  await page.click("#back-to-own");
  await reload(page);
  await shows(page, "#verdict", "Your output is right on 2 cases.");
  await page.click("#show-link");
  await shows(page, "#input", /ac/);
  await page.click("#play-tab");
  await shows(page, "#file-levels .stars", "★★★");
  await page.click("#design-tab");
  await shows(page, "#pack-saved", "All changes are in a file");
  assert.equal(await page.inputValue("#visible-rows"), "8");
  await page.click("#pack-save");
  await shows(page, "#save-like-grid", "Like cave.csv");
  await shows(page, "#notice-text", "");
});

pageTest("the stored save of version 4 loads, with each place and its undo", async (page) => {
  await visitWithRecords(page, SAVE_4);
  await shows(page, "#verdict", "Your output is right on 2 cases.");
  await press(page, "Control+z");
  await shows(page, "#verdict", "");
  await page.click("#show-link");
  assert.equal(await textOf(page, "#input"), "2 2 2 1\nac\na\n");
  await page.click("#play-tab");
  await shows(page, "#play-rows", /Row 2: 1 red heart, 2 bomb, 6 bomb, 7 red heartRow 3/);
  await press(page, "Control+z");
  await shows(page, "#shots", "1");
  await page.click("#link-game");
  await shows(page, "#level-title", /^Pöllö/);
  await shows(page, "#shots", "1");
  await page.click("#design-tab");
  await shows(page, "#pack-count", "3 levels");
  assert.equal(await page.inputValue("#target"), "80");
  await page.click("#pack-save");
  await shows(page, "#save-like-grid", "Like arch.csv");
  await shows(page, "#notice-text", "");
});

pageTest("undo straight after a click on a tab leaves the old view alone", async (page) => {
  await paste(page, "#input", TINY);
  await page.evaluate(() => {
    document.getElementById("play-tab")?.click();
    document.body.dispatchEvent(
      new KeyboardEvent("keydown", { key: "z", ctrlKey: true, bubbles: true }),
    );
  });
  await page.goBack();
  await page.waitForSelector("#explain-view");
  assert.equal(await textOf(page, "#input"), TINY);
});

pageTest("a damaged step is reported, and undo leads past it", async (page) => {
  const records = SAVE_2["bubble.v2.explain"];
  const [chunk] = records[`step:${records.timeline.present}`].chunks;
  for (const damage of ['{"text":7}', undefined]) {
    await visitWithRecords(page, {
      "bubble.v2.explain": { ...records, [`chunk:${chunk}`]: damage },
    });
    await shows(page, "#notice", /is damaged/);
    await press(page, "Control+z");
    assert.equal(await textOf(page, "#input"), TINY.repeat(2));
  }
});

pageTest("version 1's shots can be undone, and its scores stay with our levels", async (page) => {
  const best = { "-001133--00133": { shots: 40, stars: 3 }, "7": "damaged" };
  await visitWithSave(page, JSON.stringify({ ...JSON.parse(SAVE), best }));
  await press(page, "u");
  await shows(page, "#shots", "1");
  await page.click("#our-levels button");
  await shows(page, "#best", "40");
  await shows(page, "#goal", /^Clear it/);
  await shows(page, "#our-levels .stars", "★☆☆");
});

pageTest("a damaged save of version 1 is reported and left, and its scores load", async (page) => {
  const stored = JSON.parse(SAVE);
  const impossible = JSON.stringify({ ...stored, game: { ...stored.game, angles: [500] } });
  const otherVersion = JSON.stringify({ ...stored, version: 2 });
  for (const json of [SAVE.slice(0, 99), "null", otherVersion, impossible]) {
    await visitWithSave(page, json);
    await shows(page, "#notice", /could not be read/);
    await press(page, "Space");
    await shows(page, "#shots", "1");
    assert.equal(await page.evaluate(() => localStorage.getItem("bubble.save")), json);
  }
  await openFile(page, "again.txt", stored.file.levels[0]);
  await shows(page, "#best", "7");
});

pageTest("a copied link changes nothing, and a broken link's warning goes", async (page) => {
  await paste(page, "#input", TINY.repeat(8));
  await page.click("#case-on");
  await page.click("#copy-link");
  await reload(page);
  await shows(page, "#case-count", "8 cases");
  await shows(page, "[aria-selected=true]", /^Case 2/);
  assert.equal(page.url(), PAGE);
  await page.goto(`${PAGE}#v1/3`);
  await shows(page, "#notice", /does not work/);
  await page.click("#clear");
  await shows(page, "#notice-text", "");
});

pageTest("each tab keeps its own text, and a new one can reach them all", async (page) => {
  await paste(page, "#input", TINY.repeat(2));
  const other = await newTab(page, "");
  await other.click("#case-on");
  await page.click("#clear");
  await paste(other, "#input", "second");
  await paste(page, "#input", "first");
  for (const [tab, text] of [
    [other, "second"],
    [page, "first"],
  ] as const) {
    await reload(tab);
    assert.equal(await textOf(tab, "#input"), text);
  }
  await other.close();
  const third = await newTab(page, "");
  for (const text of ["first", "second", "", TINY.repeat(2)]) {
    assert.equal(await textOf(third, "#input"), text);
    await press(third, "Control+z");
  }
  await shows(third, "#notice-text", "");
});

pageTest("a burst of keys is one step, and redo outlives a reload", async (page) => {
  await page.clock.install();
  await paste(page, "#input", "x");
  await page.clock.pauseAt(Date.now() + 60_000);
  await press(page, "a", "b", "c", "Backspace", "Backspace", "Control+z");
  assert.equal(await textOf(page, "#input"), "xabc");
  await press(page, "Control+z");
  assert.equal(await textOf(page, "#input"), "x");
  await page.clock.resume();
  await reload(page);
  await press(page, "Control+Shift+Z", "Control+y");
  assert.equal(await textOf(page, "#input"), "xa");
});

pageTest("while storage is refused the page says so, and then it catches up", async (page) => {
  const put = await page.evaluateHandle(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    return put;
  });
  await paste(page, "#input", "first");
  await page.waitForSelector("#unsaved");
  await page.evaluate((put) => Object.assign(IDBObjectStore.prototype, { put }) && null, put);
  await paste(page, "#input", "second");
  await page.waitForSelector("#unsaved", { state: "hidden" });
  await reload(page);
  await press(page, "Control+z");
  assert.equal(await textOf(page, "#input"), "first");
});

pageTest("with no storage at all, the page works and says so", async (page) => {
  await page.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("no", "SecurityError");
        },
      });
    }
  });
  await reload(page);
  await page.waitForSelector("#unsaved");
  await shows(page, "#notice-text", "");
  await page.click("#clear");
  await press(page, "Control+z");
  await shows(page, "#case-count", "4 cases");
});
