// The installed package's API. The expected values are typed, so they also check the declarations.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { type Bubble, Game, init, type Level, pointAlong } from "bubble-game";

function same<T>(actual: T, expected: NoInfer<T>): void {
  assert.deepEqual(actual, expected);
}

const level = (rules: Level["rules"], ...board: string[]): Level => ({ rules, board });
const cells = (bubbles: readonly Bubble[]) => bubbles.map(({ row, col }) => `${row},${col}`);
const ARCH = level({ stones: "@", shot_limit: 1 }, "4x3 alternating", "r r g", "@ .");

assert.throws(() => new Game(ARCH, 1), /call `await init\(\)` first/);
await Promise.all([init(), init()]);

test("a game gives all that a renderer needs", () => {
  const game = new Game(ARCH, 1);
  const cannon = { x: 1.5, y: 3.8125 };
  const rows = { rowsAbove: 0, rowsBelow: 0 };
  same(game.field, { width: 3, ceiling: -0.5, line: 3.125, cannon, maxAngle: 84, ...rows });
  same(game.bubbles[3], {
    row: 1,
    col: 0,
    x: 1,
    y: 0.875,
    colour: "@",
    isStone: true,
    isSpecial: false,
    isTarget: false,
  });
  same(game.pressure, { kind: "ceiling", missesOnly: false, every: 9, left: 9 });
  same(game.goals, [{ kind: "clear", left: 3 }]);
  same([game.rules.min_group, game.rules.stones, game.shotsLeft], [3, "@", 1]);
  same(game.cellAt({ x: 2.1, y: 0.9 }), { row: 1, col: 1 });
  same(game.cellAt({ x: -9, y: 0 }), undefined);
  same(game.angleTowards({ x: 0.5, y: 2.8125 }), -45);
});

test("a turn follows the guide line, and lists what popped and dropped", () => {
  const game = new Game(ARCH, 1);
  game.load("r");
  const [guide, before] = [game.aim(10), game.clone()];
  const { flight, popped, dropped, shift, status } = game.fire(10);
  same(guide, flight);
  same(pointAlong(flight, -1), before.field.cannon);
  same(flight.points.at(-1), pointAlong(flight, flight.length + 1));
  same(popped[0], {
    row: 1,
    col: 1,
    x: 2,
    y: 0.875,
    colour: "r",
    isStone: false,
    isSpecial: false,
    isTarget: false,
    wave: 0,
  });
  same([cells(popped), cells(dropped), shift], [["1,1", "0,1", "0,0"], ["1,0"], 0]);
  same([status, game.status, game.loss], ["lost", "lost", "outOfShots"]);
  same([game.loaded, game.next, game.aim(0)], [undefined, undefined, undefined]);
  same([before.status, before.shots, before.bubbles.length], ["playing", 0, 4]);
});

test("a turn reports each blast and change, in waves", () => {
  const specials = {
    "*": { on: ["touch"], blast: 1 },
    R: { on: ["blast"], becomes: "r" },
  } as const;
  const game = new Game(level({ specials }, "5x4 alternating", "g R b g", ". * ."), 1);
  same(game.rules.specials, specials);
  const ice = game.bubbles[1];
  same([ice.isSpecial, ice.hides, game.bubbles[0].hides], [true, "r", undefined]);
  const [bomb, thawed] = game.fire(5).triggered;
  same([bomb.colour, bomb.wave, bomb.becomes], ["*", 0, null]);
  assert(bomb.blast.some(({ x, y }) => x === ice.x && y === ice.y));
  same([thawed.colour, thawed.wave, thawed.blast], ["R", 1, []]);
  same(thawed.becomes, game.bubbles[1]);
  same(
    game.bubbles.map(({ colour }) => colour),
    ["g", "r", "g"],
  );
});

test("a level whose goal is already met is refused", () => {
  assert.throws(() => new Game(level({ goal_collect: "b" }, "4x3 alternating", "r r g")), /goal/);
});

test("`shift` is how far pressure and scrolling moved the bubbles", () => {
  const rows = ["20x2 equal", "b b", "g g", "b b", "g g", "b b", "r r"];
  const scrolling = { visible_rows: 5, scroll_gap: 3 };
  const cases = [
    [scrolling, "r", 0.875],
    [scrolling, "y", -0.875],
    [{ pressure_every: 1 }, "y", 0.875],
  ] as const;
  for (const [rules, colour, shift] of cases) {
    const game = new Game(level(rules, ...rows), 1);
    const { ceiling } = game.field;
    game.load(colour);
    same([game.fire(0).shift, game.field.ceiling - ceiling], [shift, shift]);
  }
  const game = new Game(level(scrolling, ...rows), 1);
  same([game.field.rowsAbove, game.field.rowsBelow, game.allBubbles.length], [4, 11, 12]);
  same(cells(game.bubbles), ["4,0", "4,1", "5,0", "5,1"]);
});

test("boosters change the board and the shot limit, and can decide the game", () => {
  const goals = { ...ARCH.rules, goal_collect: "@", goal_top_row: 3 };
  const game = new Game({ ...ARCH, rules: goals }, 1);
  same(game.goals, [
    { kind: "topRow", cells: 3, left: 3 },
    { kind: "collect", colours: ["@"], left: 1 },
  ]);
  same(cells(game.bubbles.filter(({ isTarget }) => isTarget)), ["1,0"]);
  game.load("g");
  game.fire(10);
  game.addShots(5);
  same([game.status, game.shotsLeft], ["playing", 5]);
  game.edit([{ row: 0, col: 0, colour: "\\x07" }]);
  same(game.bubbles[0]?.colour, "\\x07");
  const { dropped, shift } = game.edit([0, 1, 2].map((col) => ({ row: 0, col, colour: null })));
  same([cells(dropped), shift, game.status], [["1,0", "1,1"], 0, "won"]);
});

test("a seed decides the random cells and the deal, which a save keeps", () => {
  const rules = { random: "?", palette: "rgby", may_swap: true };
  const random = level(rules, "12x8 equal", "????????", "????????");
  const game = new Game(random, 2n ** 64n - 1n);
  same(new Game(random, 7).save(), new Game(random, 7n).save());
  assert.notDeepEqual(new Game(random, 7).bubbles, new Game(random, 8).bubbles);
  const [loaded, next] = [game.loaded, game.next];
  game.swap();
  same([game.next, game.loaded], [loaded, next]);
  const copy = Game.restore(game.save());
  for (const angle of [-30, 5, 60, -70, 20]) same(copy.fire(angle), game.fire(angle));
});

test("the library's saves of every version open", () => {
  for (const name of ["", "-v2", "-v3", "-v4"].map((version) => `saved-game${version}.json`)) {
    const game = Game.restore(readFileSync(`${process.env.CHECKOUT}/testdata/${name}`, "utf8"));
    same([game.shots, JSON.parse(game.save()).version], [5, 4]);
  }
});

test("bad input throws an Error that names the cause, and changes nothing", () => {
  const game = new Game(level({}, ...ARCH.board), 1);
  const over = new Game(ARCH, 1);
  over.fire(0);
  const save = game.save();
  const hammer = { row: 0, col: 0, colour: null };
  const mistakes: [() => unknown, RegExp][] = [
    [() => new Game(undefined as never), /a level must be an object/],
    [() => new Game({ levels: [ARCH] } as never), /no `board`/],
    [() => new Game(level({}, "4x3 alternating", "r r")), /needs 3 cells/],
    [() => new Game(level({ swap: true }, ...ARCH.board)), /no rule `swap`/],
    [() => new Game(level({ random: "?" }, "4x2 equal", "? ?")), /no colour in its palette/],
    [() => new Game({ ...ARCH, rules: { visible_rows: 3, pressure_every: 2 } }), /both scrolling/],
    [() => new Game(ARCH, -1), /seed must be a whole number/],
    [() => new Game(ARCH, 0.5), /seed must be a whole number/],
    [() => Game.restore("{}"), /cannot restore the game: missing field/],
    [() => Game.restore(null as never), /save must be a string, not null/],
    [() => game.fire(90), /from -84 to 84 degrees, not 90/],
    [() => game.fire(null as never), /angle must be a number, not null/],
    [() => game.aim(Number.NaN), /angle must be a number, not NaN/],
    [() => game.angleTowards(3 as never), /`x` must be a number/],
    [() => game.load("red"), /"red" is not a colour/],
    [() => game.swap(), /`may_swap` is off/],
    [() => game.addShots(1), /no `shot_limit`/],
    [() => over.addShots(-1), /whole number, 0 or more, not -1/],
    [() => over.fire(0), /the game is over/],
    [() => game.edit([hammer, { ...hammer, col: 3 }]), /no row 0, column 3/],
    [() => game.edit([{ row: 0, col: 0, color: "r" } as never]), /missing field `colour`$/],
  ];
  for (const [mistake, cause] of mistakes) {
    assert.throws(mistake, (error) => error instanceof Error && cause.test(error.message));
  }
  same(game.save(), save);
});

test("thousands of games and errors leave no memory behind", () => {
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc");
  const memoryAfter = (games: number) => {
    for (let seed = 0; seed < games; seed++) {
      const game = new Game(ARCH, seed);
      assert.throws(() => game.fire(99));
      Game.restore(game.save()).fire(0);
    }
    collectGarbage();
    // `external` includes the memory of WebAssembly.
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
  };
  const before = memoryAfter(1000);
  const growth = memoryAfter(10_000) - before;
  assert(growth < 500_000, `memory grew by ${growth} bytes`);
});
