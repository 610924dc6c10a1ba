// The shots that `bubble-cli rate` reports must land in the same cells in the package, and win.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Game, init, type Level } from "bubble-game";

interface RatedShot {
  bubble: string;
  angle: number;
  cell: [row: number, col: number];
}

interface Rating {
  case: number;
  shots: RatedShot[] | null;
  typical: RatedShot[] | null;
  typical_seed?: number;
}

const PACKS = ["testdata/pack-v1.json", "crates/bubble-js/example/levels.json"];

await init();

function replay(level: Level, seed: number, shots: RatedShot[]): void {
  const game = new Game(level, seed);
  for (const { bubble, angle, cell } of shots) {
    game.load(bubble);
    const { row, col } = game.fire(angle).flight.landing;
    assert.deepEqual([row + 1, col + 1], cell);
  }
  assert.equal(game.status, "won");
}

for (const name of PACKS) {
  test(`par and the typical game of each level of ${name} win`, () => {
    const path = `${process.env.CHECKOUT}/${name}`;
    const { levels } = JSON.parse(readFileSync(path, "utf8"));
    const program = `${process.env.CHECKOUT}/target/debug/bubble-cli`;
    const output = execFileSync(program, ["rate", path, "--games", "5", "--json"], {
      encoding: "utf8",
    });
    const lines = output.trim().split("\n");
    assert.equal(lines.length, levels.length);
    for (const rating of lines.map((line): Rating => JSON.parse(line))) {
      const level = levels[rating.case - 1];
      if (rating.shots) replay(level, 1, rating.shots);
      assert(rating.typical, `the bot never won level ${rating.case}`);
      replay(level, rating.typical_seed ?? 1, rating.typical);
    }
  });
}
