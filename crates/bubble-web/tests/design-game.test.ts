// A game's own files go into Design and back, in the form that its game file declares.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import type { Page } from "playwright-core";
import { pageTest, press, reload, shows, visit } from "./browser";
import { cli, design, names, paint, savedLevels, savedPack, set, small } from "./workshop";

type Files = Record<string, string | Buffer>;

const TOML = `# Our own comment.
version = 1
files = "levels/level_{number}.csv"
rows = 10

[text]
before = ["LIMIT {shot_limit}"]

[tokens]
"0" = "."
"1" = "r"
"2" = "g"
"3" = "b"
"9" = "#"

[rules]
stones = "#"
`;
const LEVELS = { "level_1.csv": "LIMIT 14\n1,1,2\n0,2\n", "level_2.csv": "LIMIT 22\n2,2,1\n1,0\n" };

async function choose(page: Page, files: Files, button = "#pack-open"): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click(button)]);
  const file = ([name, content]: [string, string | Buffer]) => {
    return { name, mimeType: "text/plain", buffer: Buffer.from(content) };
  };
  await chooser.setFiles(Object.entries(files).map(file));
  await page.waitForSelector("#open-dialog");
}

const answer = (page: Page, name: string | RegExp) => page.getByRole("button", { name }).click();

async function openGame(page: Page, files: Files = { "bubble.toml": TOML, ...LEVELS }) {
  await visit(page, "#design");
  await choose(page, files);
  await page.click("#open-replace");
}

/** Clicks a button of the open Save dialog. Returns the files, each with a character for a byte. */
async function download(page: Page, button: string): Promise<Record<string, string>> {
  const [saved] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  const [name, bytes] = [saved.suggestedFilename(), readFileSync(await saved.path())];
  const files = Object.entries(name.endsWith(".zip") ? unzipSync(bytes) : { [name]: bytes });
  return Object.fromEntries(files.map(([name, it]) => [name, Buffer.from(it).toString("latin1")]));
}

async function saveGame(page: Page): Promise<Record<string, string>> {
  await page.click("#pack-save");
  return download(page, "#save-like-grid");
}

/** The levels that the command line reads from these files and their game file. */
function imported(files: Record<string, string>): Record<string, unknown>[] {
  const folder = mkdtempSync(join(tmpdir(), "bubble-"));
  try {
    for (const [name, bytes] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), bytes, "latin1");
    }
    return JSON.parse(cli("", "import", join(folder, "bubble.toml"))).levels;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const brushes = (page: Page) =>
  page.locator("#design-colours input").evaluateAll((all) => all.map((it) => it.ariaLabel));

pageTest("each level goes back into its own file, beside the game file", async (page) => {
  await openGame(page);
  await paint(page, "3");
  await page.click("#level-copy");
  await set(page, "shot_limit", "9");
  await reload(page);
  const files = await saveGame(page);
  assert.deepEqual(files, {
    "bubble.toml": TOML,
    "levels/level_1.csv": "LIMIT 14\n3,1,2\n0,2\n",
    "levels/level_2.csv": LEVELS["level_2.csv"],
    "levels/level_3.csv": "LIMIT 9\n3,1,2\n0,2\n",
  });
  assert.equal(imported(files).length, 3);
});

pageTest("the brushes are the game's tokens, and the form follows undo", async (page) => {
  await design(page, small("Mine", "0 0"));
  const own = await brushes(page);
  await choose(page, { "bubble.toml": TOML, ...LEVELS });
  await page.click("#open-replace");
  const tokens = ["Paint “1”", "Paint “2”", "Paint “3”", "Paint “9”: stone"];
  assert.deepEqual(await brushes(page), tokens);
  await page.click("#design-undo");
  assert.deepEqual(await brushes(page), own);
  await page.click("#pack-save");
  await page.waitForSelector("#save-dialog");
  assert(await page.isHidden("#save-like-grid"));
  await press(page, "Escape");
  await page.click("#design-redo");
  await paint(page, "9", "Delete", "ArrowRight", "ArrowRight", "9", "ArrowLeft", "ArrowLeft", "1");
  await paint(page, "0", "x");
  assert.equal((await saveGame(page))["levels/level_1.csv"], "LIMIT 14\n1,1,9\n0,2\n");
});

pageTest("a game file asks for its levels, and reads them strictly", async (page) => {
  await visit(page, "#design");
  await choose(page, { "bubble.toml": TOML });
  await shows(page, "#open-body", "Choose “levels/level_{number}.csv” too.");
  await choose(page, { "level_1.csv": "LIMIT 5\n1,7,2\n0,2\n", "notes.md": "Hi" }, "#open-more");
  await shows(page, "#open-body", /In level_1.csv.*“7” is not one of the game.*notes.md is left/s);
  assert(await page.isHidden("#open-replace"));
});

pageTest("questions, menus and the text all edit one game file", async (page) => {
  await design(page, small("Mine", "0 0"));
  await choose(page, { "cave.csv": "LIMIT 25\nred,<i>,red,blue\n0,blue,red\n" });
  await answer(page, "It is a row");
  await shows(page, "#open-question", "“0” may be an empty cell or a colour.");
  await answer(page, "is an empty cell");
  await page.getByRole("combobox", { name: "<i>" }).selectOption("stone");
  await page.click("#open-form summary");
  const toml = await page.inputValue("#open-toml");
  await page.fill("#open-toml", toml.replace("version = 1", "version = 1\nrows = many"));
  await shows(page, "#open-body", /In bubble.toml.*line \d+/);
  assert(await page.isHidden("#open-replace"));
  const edited = toml.replace("version = 1", "version = 1\nrows = 9");
  await page.fill("#open-toml", edited.replace(/LIMIT \{\w+\}/, "LIMIT {shot_limit}"));
  // The first click after typing must not be lost.
  await page.click("#open-replace");
  await shows(page, "#pack-name", "my-levels.json");

  const [level] = await savedLevels(page);
  assert.deepEqual(level?.rules, { stones: "i", pressure_every: 0, shot_limit: 25 });
  assert.deepEqual(level?.board, ["9x4 alternating", "r i r b", " . b r"]);
  const files = await saveGame(page);
  await page.click("#pack-save");
  Object.assign(files, await download(page, "#save-toml"));
  await press(page, "Escape");
  assert.deepEqual(imported(files), JSON.parse(await savedPack(page)).levels);
});

pageTest("more files of the pack's game are read with its game file", async (page) => {
  await openGame(page);
  const third = { "level_7.csv": "LIMIT 30\n3,3,0\n3,0\n" };
  await choose(page, third);
  await shows(page, "#open-body", /10×3, alternating, with 30 shots.*your pack’s game file/);
  await page.click("#open-add");
  assert.deepEqual(await names(page), ["level_1", "level_2", "level_7"]);
  assert.equal((await saveGame(page))["levels/level_7.csv"], third["level_7.csv"]);
});

pageTest(
  "the saved game file lists new files, and has the targets in the game's order",
  async (page) => {
    const listed = TOML.replace(/"levels.*"/, '["one/level_1.csv", "two/level_2.csv"]');
    for (const toml of [TOML, listed]) {
      await openGame(page, { "bubble.toml": toml, ...LEVELS });
      await set(page, "target", "90");
      await page.click("#level-copy");
      await set(page, "shot_limit", "9");
      await set(page, "target", "70");
      await page.click("#level-on");
      await set(page, "target", "50");
      const levels = imported(await saveGame(page)) as {
        rules: { shot_limit: number };
        tuning: { win_rate: number };
      }[];
      const targets = Object.fromEntries(
        levels.map((it) => [it.rules.shot_limit, it.tuning.win_rate]),
      );
      assert.deepEqual(targets, { 14: 90, 9: 70, 22: 50 });
    }
  },
);

pageTest("saying that a line is not a row cuts nothing off a taller file", async (page) => {
  const short = "a,b,c,d\nr,r,g,g\ng,r,g\nr,g,g,r\n";
  await visit(page, "#design");
  await choose(page, { "short.csv": short, "tall.csv": `${short}r,r,g\ng,g,r,r\n` });
  await answer(page, /not a row/);
  await page.click("#open-replace");
  const rows = (await savedLevels(page)).map(({ board }) => board.length - 1);
  assert.deepEqual(rows, [3, 5]);
});

pageTest("an answer about a grid leaves a Frozen Bubble file beside it alone", async (page) => {
  const { draft } = JSON.parse(readFileSync("tests/data/save-v1.json", "utf8"));
  await visit(page, "#design");
  await choose(page, { "cave.csv": "1,1,2\n0,2\n", levels: draft.replaceAll("5", "0") });
  await answer(page, "is an empty cell");
  await page.click("#open-replace");
  const boards = (await savedLevels(page)).map(({ board }) => board.slice(1));
  assert.deepEqual(boards, [["1 1 2", " . 2"], [". . . 0 0"]]);
});

pageTest("a file keeps its byte order mark, its encoding and its name", async (page) => {
  const grid = "Title: Forêt\r\nr;r;b\r\nb;.\r\n";
  const encoded = [
    Buffer.from(`\ufeff${grid}`),
    Buffer.from(grid, "latin1"),
    Buffer.from(`\ufeff${grid}`, "utf16le"),
  ];
  await visit(page, "#design");
  for (const bytes of encoded) {
    await choose(page, { "level#1.csv": bytes });
    await shows(page, "#open-body", /^1 level/);
    await page.click("#open-replace");
    await reload(page);
    assert.deepEqual(await saveGame(page), { "level#1.csv": bytes.toString("latin1") });
  }
});

pageTest("a rule that a format cannot hold is given up only by agreement", async (page) => {
  await design(page, { rules: { pressure_every: 0 }, board: ["12x8 alternating", "0 0"] });
  await paint(page, "1");
  await page.click("#pack-save");
  await shows(page, "#save-frozen-bubble-text", /read back with “pressure_every” 9 in place of 0/);
  assert(await page.isDisabled("#save-frozen-bubble"));
  await page.getByRole("checkbox", { name: "give up “pressure_every”" }).check();
  assert.match(`${(await download(page, "#save-frozen-bubble"))["game.txt"]}`, /^1 {3}0 {3}-/);
  await shows(page, "#pack-saved", /not in a file/);

  await openGame(page);
  await page.check("#may-swap");
  await page.click("#pack-save");
  await shows(page, "#save-like-grid-drop-text", "Save anyway, and give up “may_swap”");
  assert(await page.isDisabled("#save-like-grid"));
});

pageTest("a grid that version 3 of the save remembered is the pack's form", async (page) => {
  const { "bubble.v2.design-grids": grids } = JSON.parse(
    readFileSync("tests/data/save-v3.json", "utf8"),
  );
  // The level as that version opened the grid: it has the file's name, and no `source`.
  const level = {
    name: "cave",
    rules: { pressure_every: 0 },
    board: ["12x3 alternating", "1 1 2", " . 2"],
  };
  const state = {
    fileName: "a.json",
    shell: '{"version":1,"levels":[]}',
    levels: [JSON.stringify(level)],
    selected: 0,
  };
  const pack = {
    "chunk:c": JSON.stringify(state),
    "step:s": { id: "s", chunks: ["c"] },
    timeline: { order: ["s"], present: "s" },
  };
  await visit(page, "#design");
  await page.evaluate(
    async (save: Record<string, object>) => {
      for (const [name, records] of Object.entries(save)) {
        const request = indexedDB.open(name);
        await new Promise((resolve) => request.addEventListener("success", resolve));
        const store = request.result.transaction("records", "readwrite").objectStore("records");
        store.clear();
        for (const [key, value] of Object.entries(records)) store.put(value, key);
        await new Promise((resolve) => store.transaction.addEventListener("complete", resolve));
      }
    },
    { "bubble.v2.design-grids": grids, "bubble.v2.design": pack },
  );
  await reload(page);
  await paint(page, "2");
  assert.deepEqual(await saveGame(page), { "cave.csv": "2,1,2\n0,2\n" });
});
