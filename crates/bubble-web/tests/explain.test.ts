import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { downloadOf, openFile, pageTest, pointIn, press, shows } from "./browser";

const SAMPLE = "3 3 3 3\naaa\nba\nbba\n";
const TINY = "2 2 2 1\naa\na\n";

pageTest("it opens on an example, and steps through its search both ways", async (page) => {
  await shows(page, "#caption", "5 popped + 9 dropped = 14");
  await page.locator("textarea").first().fill(SAMPLE);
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
    await page.fill("#output", answers);
    await openFile(page, name, readFileSync(`../../testdata/${name}.in`));
    await shows(page, "#verdict", new RegExp(`right on ${answers.trim().split("\n").length} case`));
  }
});

pageTest("a dropped file may be UTF-16", async (page) => {
  const bytes = [...Buffer.from(`\ufeff${SAMPLE.replaceAll("\n", "\r\n")}`, "utf16le")];
  await page.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "sample.in"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, bytes);
  await shows(page, "#caption", "5 popped + 3 dropped = 8");
});

pageTest("a fault shows its place as text, and the cases before it stay", async (page) => {
  await page.fill("#input", `${TINY}2 2 2 1\na<img src=x>\na\n`);
  await shows(page, "#problems", /case 2.*line 5, column 2a<img src=x>/);
  await shows(page, "#cases", "Case 1 2×2 answer 3");
  await page.click("#problems button");
  await press(page, "Delete");
  assert.match(await page.inputValue("#input"), /\naimg/);
});

pageTest("the keyboard draws, and the text follows", async (page) => {
  await page.fill("#input", TINY + SAMPLE);
  await page.click("#case-on");
  await page.focus("#explain-pointer");
  await press(page, "ArrowRight", "ArrowUp");
  await shows(page, "#explain-cell", /^Row 2, column 2: “a”.*: (\(\d,\d\) ?){5}$/);
  await press(page, "b", "ArrowLeft", "Delete");
  await page.getByLabel("Move shot").check();
  await page.focus("#explain-pointer");
  await press(page, "ArrowLeft", "Space");
  assert.equal(await page.inputValue("#input"), `${TINY}3 3 3 2\naaa\nEb\nbba\n`);
  await shows(page, "#caption", "3 popped + 1 dropped = 4");
  await press(page, "Control+z", "Control+z", "Control+z");
  assert.equal(await page.inputValue("#input"), TINY + SAMPLE);
});

pageTest("a stroke is one step of undo, and so is a new size or a random case", async (page) => {
  const row = "1 9 1 1\naaaaaaaaa\n";
  await page.fill("#input", row);
  await page.getByLabel("Paint “b”").check();
  await page.mouse.move(...(await pointIn(page, "#explain-pointer", 0.01, 0.53)));
  await page.mouse.down();
  await page.mouse.move(...(await pointIn(page, "#explain-pointer", 0.99, 0.53)), { steps: 3 });
  await page.mouse.up();
  await shows(page, "#caption", "9 popped + 0 dropped = 9");
  assert.match(await page.inputValue("#input"), /b{9}/);
  await page.fill("#rows", "2");
  await press(page, "Enter");
  assert.equal(await page.inputValue("#input"), "2 9 1 1\nbbbbbbbbb\nEEEEEEEE\n");
  await page.click("#random");
  assert.match(await page.inputValue("#input"), /^2 9 \d \d\n(?!b{9}\nE{8})/);
  for (let step = 0; step < 3; step++) await page.click("#undo");
  assert.equal(await page.inputValue("#input"), row);
});

pageTest("it finds the wrong answer among 10,000, and edits that case alone", async (page) => {
  await page.fill("#input", TINY.repeat(7000) + SAMPLE + TINY.repeat(2999));
  await shows(page, "#case-count", "10,000 cases");
  await page.fill("#output", "3\n".repeat(10_000));
  await shows(page, "#verdict", "Case 7001: the answer is 8, but your output has 3.");
  await shows(page, "[aria-selected=true]", /Case 7001.*yours differs/);
  assert.equal(await page.inputValue("#input"), SAMPLE);
  await page.focus("#input");
  await press(page, "Control+End", "ArrowLeft", "Backspace", "b");
  await shows(page, "#caption", "4 popped + 0 dropped = 4");
  const whole = TINY.repeat(7000) + SAMPLE.replace("bba", "bbb") + TINY.repeat(2999);
  assert.equal(`${await downloadOf(page, "#save-text")}`, whole);
});

pageTest("a file past the limit is refused, and the text stays", async (page) => {
  await page.fill("#input", SAMPLE);
  // From disk, since the driver takes many seconds to pass so much in memory.
  writeFileSync("generated/huge.in", Buffer.alloc(32_000_001, "a"));
  await page.setInputFiles("#file", "generated/huge.in");
  await shows(page, "#notice", /huge.in is over the page’s limit of 32 MB/);
  assert.equal(await page.inputValue("#input"), SAMPLE);
});

pageTest("the picture is saved as SVG and as PNG", async (page) => {
  assert.match(`${await downloadOf(page, "#save-svg")}`, /^<svg.*5 popped \+ 9 dropped = 14/s);
  const png = await downloadOf(page, "#save-png");
  assert.equal(png.toString("latin1", 1, 4), "PNG");
  assert(png.length > 10_000, "a blank picture would be smaller");
});

pageTest("a board of 100×100 is zoomed and panned", async (page) => {
  const rows = `${"a".repeat(100)}\n${"a".repeat(99)}\n`.repeat(50);
  await page.fill("#input", `100 100 80 20\n${rows}`);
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
});
