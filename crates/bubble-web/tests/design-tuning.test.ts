// Targets, "Set all limits" and "Why is it hard?", beside `tune` and `rate --why`.

import assert from "node:assert/strict";
import { openFile, pageTest, reload, shows } from "./browser";
import { cli, design, names, packOf, rated, savedLevels, savedPack, set, small } from "./workshop";

const ROWS = ["0 0 1 1 2 2 3 3", " 1 2 2 3 0 0 1"];
const tuning = { bot: "casual", win_rate: 70 };
const lines = (output: string) =>
  output
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

pageTest("a target is stored as in a pack, and the list opens on its bot", async (page) => {
  await design(page, small("A", "0 0"), small("B", "1 1"));
  await page.selectOption("[name=target_bot]", "casual");
  await set(page, "target", "70");
  await page.getByRole("button", { name: "For all levels: Target" }).click();
  await shows(page, "#notice", /All 2 levels/);
  assert.match(`${await page.getAttribute("#curve", "aria-label")}`, /Last level.*target 70%/);
  await set(page, "target", "");
  assert.deepEqual(await savedLevels(page), [small("A", "0 0"), { ...small("B", "1 1"), tuning }]);

  await page.selectOption("#pack-bot", "expert");
  await reload(page);
  assert.equal(await page.inputValue("#pack-bot"), "expert");
  await openFile(page, "other.json", packOf([{ ...small("C", "2 2"), tuning }]));
  await page.click("#open-replace");
  assert.equal(await page.inputValue("#pack-bot"), "casual");
});

pageTest("one button sets the limits that `tune` finds, in one undo step", async (page) => {
  const levels = [
    { ...small("Tight", ...ROWS), rules: { shot_limit: 3 }, tuning },
    small("No target", ...ROWS),
    { ...small("Loose", "0 0", " .", "1"), tuning },
  ];
  await design(page, ...levels);
  const [{ new_limit }] = lines(cli(packOf(levels.slice(0, 1)), "tune", "-", "--json"));
  const before = await savedLevels(page);
  await page.click("#set-limits");
  await page.waitForSelector("#notice.warning", { timeout: 300_000 });
  await shows(page, "#notice", /Changed 1 limit, in 2 levels.*Level 3 is invalid: 1 floating/);
  const [first, ...others] = before;
  assert.deepEqual(await savedLevels(page), [
    { ...first, rules: { shot_limit: new_limit } },
    ...others,
  ]);
  await page.click("#design-undo");
  assert.deepEqual(await savedLevels(page), before);
});

pageTest("without a target, the button says how to set one", async (page) => {
  await design(page, small("A", "0 0"));
  await page.click("#set-limits");
  await shows(page, "#notice", /No level has a target/);
});

pageTest("a level whose limit is tightened does not sort earlier", async (page) => {
  const limited = (shot_limit: number) => ({
    ...small(`Limit ${shot_limit}`, ...ROWS),
    rules: { shot_limit },
  });
  await design(page, ...[14, 16, 18, 20, 99].map(limited));
  const sorted = lines(cli(await savedPack(page), "rate", "--json", "--sort"));
  await rated(page);
  await page.click("#pack-sort", { timeout: 300_000 });
  assert.deepEqual(
    await names(page),
    sorted.map(({ name }) => name),
  );
  assert.equal(sorted.at(-1).name, "Limit 14");
});

pageTest("why a level is hard is what `rate --why` says, and a click fixes it", async (page) => {
  const level = { rules: { shot_limit: 2 }, tuning, board: ["6x5 equal", "0 0 . . 1"] };
  await design(page, level);
  const flags = ["--json", "--why", "--case", "1", "--bot", "casual"];
  const [{ changes, losses }] = lines(cli(packOf([level]), "rate", ...flags));
  await page.click("#why");
  await page.waitForSelector("#why-body img", { timeout: 300_000 });
  await shows(page, "#why-summary", new RegExp(`casual.* ${losses.out_of_shots} ran out of shots`));
  const buttons = page.locator("#why-body button");
  const rates = (await buttons.allTextContents()).map((text) =>
    Number(/(\d+)% won/.exec(text)?.[1]),
  );
  assert.deepEqual(
    rates,
    changes.map(({ won }: { won: number }) => won),
  );
  await buttons.first().click();
  assert.deepEqual(await savedLevels(page), [{ ...level, board: ["6x5 equal", "0 0"] }]);
});
