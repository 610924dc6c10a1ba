import assert from "node:assert/strict";
import { test } from "node:test";
import { chunksOf, History } from "../page/store/history";
import { randomBelow } from "./random";

const textsOf = ({ steps }: History) => steps.map((step) => new History(steps, step).text);

test("every version comes back exactly, and a small edit costs few chunks", () => {
  const below = randomBelow(1);
  const texts = [Array.from({ length: 100_000 }, () => ["a", "b", "😀"][below(3)]).join("")];
  const history = History.of(texts[0] ?? "");
  for (let edit = 0; edit < 200; edit++) {
    const old = history.text;
    const at = [0, old.length, below(old.length)][Math.min(2, below(8))] ?? 0;
    const text = old.slice(0, at) + "c".repeat(1 + below(50)) + old.slice(at + below(50));
    const count = chunksOf(history.steps).length;
    if (history.write(text, true)) texts.push(text);
    assert(chunksOf(history.steps).length <= count + 3);
  }
  assert(textsOf(history).every((text, index) => text === texts[index]));
  assert.equal(history.steps.length, texts.length);
});

test("what was undone moves to the far end of undo", () => {
  const history = History.of("a");
  for (const text of "bcd") history.write(text, true);
  history.present = history.steps[1] ?? history.present;
  assert(!history.write("b", true));
  history.write("e", true);
  assert.deepEqual(textsOf(history), [..."cdabe"]);
});

test("past the limits, large texts are forgotten first, and then the oldest", () => {
  const history = History.of("typed");
  const forgot = [..."abcd"].map(
    (letter) => history.write(letter.repeat(30e6), true) && history.trim(),
  );
  assert.deepEqual(forgot, [false, false, false, true]);
  assert.deepEqual(
    textsOf(history).map((text) => text[0]),
    [..."tbcd"],
  );

  const counting = History.of("0");
  for (let step = 1; step <= 1004; step++) counting.write(`${step}`, true);
  assert(!counting.trim());
  assert.deepEqual([counting.steps.length, textsOf(counting)[0]], [1000, "5"]);
});
