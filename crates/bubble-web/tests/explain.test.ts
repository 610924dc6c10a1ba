import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import type { Page } from "playwright-core";
import {
  downloadOf,
  dropFile,
  openFile,
  PHONE,
  pageTest,
  paste,
  pointIn,
  press,
  reload,
  shows,
  textOf,
  visit,
} from "./browser";

const SAMPLE = "3 3 3 3\naaa\nba\nbba\n";
const TINY = "2 2 2 1\naa\na\n";

pageTest("it opens on an example, and steps through its search both ways", async (page) => {
  await shows(page, "#caption", "5 popped + 9 dropped = 14");
  await page.getByRole("textbox", { name: "Input", exact: true }).fill(SAMPLE);
  await shows(page, "#caption", "5 popped + 3 dropped = 8");
  await page.locator("#step").fill("0");
  const queues = [];
  for (let step = 0; step < 5; step++) {
    await page.click("#step-on");
    queues.push((await page.locator("#queue li").allTextContents()).sort().join(" "));
  }
  assert.deepEqual(queues, ["3,3", "2,2", "1,2 1,3", "1,1", ""]);
  await shows(page, "#step-sentence", /group of 5.*pops/);
  await page.click("#step-back");
  await shows(page, "#step-sentence", /^Wave 3/);
  await page.click("#step-play");
  await shows(page, "#step-sentence", /the answer is 8/);
  await shows(page, "#step-play", "Play the search");
});

pageTest("its answers are those of the test data", async (page) => {
  for (const name of ["around-64", "broken-promises", "largest", "smallest", "thinnest"]) {
    const answers = readFileSync(`../../testdata/${name}.ans`, "utf8");
    await paste(page, "#output", answers);
    await openFile(page, name, readFileSync(`../../testdata/${name}.in`));
    await shows(page, "#verdict", new RegExp(`right on ${answers.trim().split("\n").length} case`));
  }
});

pageTest("a dropped file may be UTF-16", async (page) => {
  const text = `\ufeff${SAMPLE.replaceAll("\n", "\r\n")}`;
  await dropFile(page, "#input", Buffer.from(text, "utf16le"));
  await shows(page, "#caption", "5 popped + 3 dropped = 8");
});

pageTest("a fault shows its place as text, and the cases before it stay", async (page) => {
  await paste(page, "#input", `${TINY}2 2 2 1\na<img src=x>\na\n`);
  await shows(page, "#problems", /case 2.*line 5, column 2a<img src=x>/);
  await shows(page, "#cases", "Case 1 2×2 answer 3");
  await page.click("#problems button");
  await press(page, "Delete");
  assert.match(await textOf(page, "#input"), /\naimg/);
});

pageTest("the keyboard draws, and the text follows", async (page) => {
  await paste(page, "#input", TINY + SAMPLE);
  await page.click("#case-on");
  await page.focus("#explain-pointer");
  await press(page, "ArrowRight", "ArrowUp");
  await shows(page, "#explain-cell", /^Row 2, column 2: “a”.*: (\(\d,\d\) ?){5}$/);
  await press(page, "b", "ArrowLeft", "Delete");
  await page.getByLabel("Move shot").check();
  await page.focus("#explain-pointer");
  await press(page, "ArrowLeft", "Space");
  assert.equal(await textOf(page, "#input"), `${TINY}3 3 3 2\naaa\nEb\nbba\n`);
  await shows(page, "#caption", "3 popped + 1 dropped = 4");
  await press(page, "Control+z", "Control+z", "Control+z");
  assert.equal(await textOf(page, "#input"), TINY + SAMPLE);
});

pageTest("a stroke is one step of undo, and so is a new size or a random case", async (page) => {
  const row = "1 9 1 1\naaaaaaaaa\n";
  await paste(page, "#input", row);
  await page.getByLabel("Paint “b”").check();
  await page.mouse.move(...(await pointIn(page, "#explain-pointer", 0.01, 0.53)));
  await page.mouse.down();
  await page.mouse.move(...(await pointIn(page, "#explain-pointer", 0.99, 0.53)), { steps: 3 });
  await page.mouse.up();
  await shows(page, "#caption", "9 popped + 0 dropped = 9");
  assert.match(await textOf(page, "#input"), /b{9}/);
  await page.fill("#rows", "2");
  await press(page, "Enter");
  assert.equal(await textOf(page, "#input"), "2 9 1 1\nbbbbbbbbb\nEEEEEEEE\n");
  await page.click("#random");
  assert.match(await textOf(page, "#input"), /^2 9 \d \d\n(?!b{9}\nE{8})/);
  for (let step = 0; step < 3; step++) await page.click("#explain-undo");
  assert.equal(await textOf(page, "#input"), row);
});

pageTest("it finds the wrong answer among 10,000, and edits that case alone", async (page) => {
  await paste(page, "#input", TINY.repeat(7000) + SAMPLE + TINY.repeat(2999));
  await shows(page, "#case-count", "10,000 cases");
  await paste(page, "#output", "3\n".repeat(10_000));
  await shows(page, "#verdict", "Case 7001: the answer is 8, but your output has 3.");
  await shows(page, "[aria-selected=true]", /Case 7001.*yours differs/);
  await page.locator("#input .cm-line", { hasText: "bba" }).click();
  await press(page, "End", "Backspace", "b");
  await shows(page, "#caption", "4 popped + 0 dropped = 4");
  const whole = TINY.repeat(7000) + SAMPLE.replace("bba", "bbb") + TINY.repeat(2999);
  assert.equal(`${await downloadOf(page, "#save-text")}`, whole);
});

pageTest("a file past the limit is refused, and the text stays", async (page) => {
  await paste(page, "#input", SAMPLE);
  // From disk, since the driver takes many seconds to pass so much in memory.
  writeFileSync("generated/huge.in", Buffer.alloc(32_000_001, "a"));
  await page.setInputFiles("#file", "generated/huge.in");
  await shows(page, "#notice", /huge.in is over the page’s limit of 32 MB/);
  assert.equal(await textOf(page, "#input"), SAMPLE);
});

pageTest("the step on show is saved as SVG and as PNG", async (page) => {
  assert.match(`${await downloadOf(page, "#save-svg")}`, /^<svg.*5 popped \+ 9 dropped = 14/s);
  await page.locator("#step").fill("2");
  const svg = `${await downloadOf(page, "#save-svg")}`;
  assert.match(svg, /first search, wave 1/);
  assert.deepEqual(svg.match(/(?<=href="#)(group|popped|dropped)/g), ["group", "group", "group"]);
  const png = await downloadOf(page, "#save-png");
  assert.equal(png.toString("latin1", 1, 4), "PNG");
  assert(png.length > 10_000, "a blank picture would be smaller");
});

pageTest("a board of 100×100 is zoomed and panned, and the next is shown whole", async (page) => {
  const rows = `${"a".repeat(100)}\n${"a".repeat(99)}\n`.repeat(50);
  await paste(page, "#input", `100 100 80 20\n${rows}`.repeat(2));
  await shows(page, "#caption", /^9950 popped/);
  for (let step = 0; step < 3; step++) await page.click("#zoom-in");
  const [x, y] = await pointIn(page, "#explain-pointer", 0.5, 0.5);
  await page.mouse.move(x, y);
  await shows(page, "#explain-cell", /^Row 80, column 20:/);
  await page.mouse.down();
  await page.mouse.move(x - 200, y);
  await page.mouse.up();
  await page.mouse.move(x, y);
  await shows(page, "#explain-cell", /^Row 80, column (2[3-9]|3\d):/);
  await page.click("#case-on");
  await page.waitForSelector("#zoom-fit[aria-disabled]");
});

pageTest("keys typed at a fault in a long file land there, and outlive a reload", async (page) => {
  const rows = `${"ab".repeat(50)}\n${"c".repeat(99)}\n`.repeat(50);
  const file = (header: string) =>
    `${`100 100 1 1\n${rows}`.repeat(2)}${header}\n${rows}${`100 100 2 2\n${rows}`.repeat(97)}`;
  await paste(page, "#input", file("100 100 87"));
  await shows(page, "#problems", /case 3.*line 203/);
  await page.click("#problems button");
  await press(page, "End", "Space", "2", "4");
  await reload(page);
  await shows(page, "#case-count", "100 cases");
  assert.equal(await page.inputValue("#case-number"), "3");
  await shows(page, "#input", /100 100 87 24/);
  assert.equal(`${await downloadOf(page, "#save-text")}`, file("100 100 87 24"));
});

pageTest(
  "a fault far along a wide row is brought into sight",
  async (page) => {
    await paste(page, "#input", `2 100 1 1\n${"a".repeat(95)}?aaaa\n${"a".repeat(99)}\n`);
    await page.click("#problems button");
    const mark = await page.locator("#problems mark").boundingBox();
    assert(mark && mark.x + mark.width < 330, "the message shows the place");
    await page.waitForFunction(() => {
      const place = getSelection()?.getRangeAt(0).getBoundingClientRect();
      return `${getSelection()}` === "?" && place && place.left > 0 && place.right < innerWidth;
    });
  },
  PHONE,
);

pageTest("an output is judged on the cases that could be read, one at a time", async (page) => {
  const text = `${TINY}${SAMPLE}${TINY}2 2 2 1\n?`;
  await paste(page, "#input", text);
  await paste(page, "#output", "\ufeff3\n8\n3\n3\n3\n");
  await shows(page, "#verdict", "Your output is right on the 3 cases that could be read.");
  await dropFile(page, "#output", "3\r\n7\r\n4\r\n");
  await shows(page, "#verdict", /^Case 2: the answer is 8, but your output has 7/);
  await page.click("#next-difference");
  await reload(page);
  await shows(page, "#verdict", /^Case 3: the answer is 3, but your output has 4/);
  assert.equal(await textOf(page, "#input"), text);
  assert.equal(await textOf(page, "#output"), "3\n7\n4\n");
});

pageTest(
  "touching the board moves no button",
  async (page) => {
    const place = () => page.locator("#step-back").boundingBox();
    const before = await place();
    await page.touchscreen.tap(...(await pointIn(page, "#explain-pointer", 0.5, 0.5)));
    await shows(page, "#explain-cell", /^Row/);
    assert.deepEqual(await place(), before);
    await page.touchscreen.tap(...(await pointIn(page, "#step-back", 0.5, 0.5)));
    await shows(page, "#step-title", /Second search/);
    assert.deepEqual(await place(), before);
  },
  PHONE,
);

pageTest(
  "no view overflows 320 pixels, even with large text",
  async (page) => {
    for (const size of ["", "150%", "200%"]) {
      await page.evaluate(
        (size) => document.documentElement.style.setProperty("font-size", size),
        size,
      );
      for (const view of ["play", "design", "explain"]) {
        await page.click(`#${view}-tab`);
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        assert.equal(width, 320, `${view} at ${size}`);
      }
    }
  },
  { viewport: { width: 320, height: 600 } },
);

pageTest("levels, packs and grids get advice of their own", async (page) => {
  const pack = (rules: string) =>
    `{"version":1,"levels":[{"rules":{${rules}},"board":["4x3 equal","a a b"]}]}`;
  await paste(page, "#input", "1,1,2,2,3\n0,2,0,1\n1,1,2,0,0\n");
  await shows(page, "#problems", /^[^`]*bubble-cli import[^`]*$/);
  await shows(page, "#play-levels", "Import it as a level");
  await paste(page, "#input", pack('"may_swop":true'));
  await shows(page, "#problems", /level 1.*may_swop/);
  for (const text of [
    pack(""),
    "4x3 equal\na a b\n",
    "0 0 1 1 2 2 3 3\n - - - - - - -\n".repeat(5),
  ]) {
    await paste(page, "#input", text);
    await shows(page, "#no-case-reason", /^These are levels/);
    await shows(page, "#problems", "");
  }
  await page.click("#play-levels");
  await page.waitForSelector("#play-view");
});

/** Waits for the editor to have `line` at its top. */
function startsAt(page: Page, line: string) {
  return page.waitForFunction((line) => {
    const { x = 0, y = 0 } = document.querySelector("#input-box")?.getBoundingClientRect() ?? {};
    return document.elementFromPoint(x + 150, y + 12)?.textContent === line;
  }, line);
}

async function selectFarCase(page: Page) {
  await paste(page, "#input", TINY.repeat(700) + SAMPLE + TINY.repeat(300));
  await page.fill("#case-number", "701");
  await press(page, "Enter");
}

pageTest(
  "on a phone, the editor below the screen follows the selected case",
  async (page) => {
    await selectFarCase(page);
    await visit(page, "");
    await shows(page, "#caption", "5 popped + 3 dropped = 8");
    assert.equal(await page.evaluate(() => scrollY), 0);
    await page.locator("#input-box").scrollIntoViewIfNeeded();
    await startsAt(page, "3 3 3 3");
  },
  PHONE,
);

pageTest("the selected case is in sight when the page has opened on another view", async (page) => {
  await selectFarCase(page);
  await visit(page, "#play");
  await page.click("#explain-tab");
  await startsAt(page, "3 3 3 3");
  await shows(page, "#cases [aria-selected=true]", /^Case 701 /);
});

pageTest(
  "the editor draws the selected case, however late it learns that it is seen",
  async (page) => {
    await selectFarCase(page);
    await page.addInitScript(() => {
      window.IntersectionObserver = class extends IntersectionObserver {
        override observe(target: Element) {
          setTimeout(() => super.observe(target), 500);
        }
      };
    });
    await reload(page);
    await startsAt(page, "3 3 3 3");
  },
);
