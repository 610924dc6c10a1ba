// Each piece of work has its own place, and nothing that is meant for one lands in another.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  dropFile,
  newTab,
  PAGE,
  pageTest,
  paste,
  press,
  reload,
  shows,
  textOf,
  visit,
} from "./browser";
import { openPack } from "./packs";
import { paint } from "./workshop";

const TINY = "2 2 2 1\naa\na\n";
const OTHER = "2 2 2 1\nab\nb\n";
const [LEVEL_LINK = ""] = readFileSync("tests/data/level-links.txt", "utf8").split("\t");

pageTest("a link's case is edited and undone beside the user's own input", async (page) => {
  await paste(page, "#input", TINY.repeat(3));
  await paste(page, "#output", "3 3 3");
  await page.goto(`${PAGE}#v1/2.2.2.1/ac/a`);
  await shows(page, "#input", /ac/);
  await shows(page, "#verdict", "");
  await page.click("#clear");
  await page.click("#blank");
  await paste(page, "#input", OTHER);
  await page.click("#back-to-own");
  await shows(page, "#verdict", "Your output is right on 3 cases.");
  await reload(page);
  await page.click("#show-link");
  assert.equal(await textOf(page, "#input"), OTHER);
  await press(page, "Control+z", "Control+z", "Control+z");
  await shows(page, "#input", /ac/);
  await shows(await newTab(page, ""), "#verdict", "Your output is right on 3 cases.");
});

pageTest("neither Design nor a link touches a game in progress", async (page) => {
  await visit(page, "#play");
  await page.click("#our-levels button:nth-child(12)");
  await press(page, "Space", "Space", "Space");
  const rows = (await page.textContent("#play-rows")) ?? "";
  const isIntact = async () => {
    await shows(page, "#level-title", "12. Hourglass");
    await shows(page, "#shots", "3");
    await shows(page, "#play-rows", rows);
  };
  await page.click("#edit-level");
  await page.click("#design-undo");
  await page.click("#play-tab");
  await page.waitForSelector("#play-view");
  await isIntact();

  await page.click("#edit-level");
  await paint(page, "7");
  await page.click("#try-level");
  await shows(page, "#play-rows", /^Row 1: 1 pink moon/);
  await press(page, "Space", "u", "u", "Space");
  await reload(page);
  await shows(page, "#shots", "1");
  await page.click("#own-game");
  await isIntact();

  await page.goto(PAGE + LEVEL_LINK);
  await shows(page, "#shots", "0");
  await press(page, "Space");
  await page.click("#our-levels button:nth-child(12)");
  await isIntact();
  await page.click("#link-game");
  await shows(page, "#shots", "1");
});

pageTest("“Undo the last shot” leaves a closed file closed", async (page) => {
  await openPack(page, { board: ["12x8 alternating", "0 0 . . . . . ."] });
  await page.click("#our-levels button:nth-child(16)");
  while (await page.isEnabled("#hint")) await press(page, "Space");
  const shots = Number(await page.textContent("#shots"));
  await page.click("#close-file");
  await page.click("#ending-undo");
  await shows(page, "#shots", `${shots - 1}`);
  assert(await page.isHidden("#file-bar"));

  await press(page, "Space");
  await page.click("#ending-undo");
  await page.click("#play-redo");
  await shows(page, "#shots", `${shots}`);
});

pageTest("an output that is dropped beside its box replaces nothing", async (page) => {
  await paste(page, "#input", TINY.repeat(2));
  for (const [index, target] of ["#cases", "#input", "header"].entries()) {
    await dropFile(page, target, `3\r\n${index}\r\n`);
    await shows(page, "#verdict", `Case 2: the answer is 3, but your output has ${index}.`);
  }
  for (const output of ["Case 1: 3\nCase 2: 3\n", "3 7\n"]) {
    await dropFile(page, "#cases", output);
    await page.getByRole("button", { name: "My program’s output" }).click();
    assert.equal(await textOf(page, "#output"), output);
    await shows(page, "#notice-text", "");
  }
  assert.equal(await textOf(page, "#input"), TINY.repeat(2));
  await dropFile(page, "#cases", "2 2 2 1\na?\na\n");
  await shows(page, "#problems", /line 2, column 2/);
});

pageTest(
  "Ctrl+Z passes through an untouched number field, and the wheel does too",
  async (page) => {
    await paste(page, "#input", TINY);
    await page.fill("#rows", "3");
    await page.hover("#rows");
    await page.mouse.wheel(0, -100);
    await page.waitForSelector("#rows:not(:focus)");
    assert.match(await textOf(page, "#input"), /^3 2/);
    await page.focus("#cols");
    await press(page, "Control+z");
    assert.equal(await textOf(page, "#input"), TINY);
  },
);
