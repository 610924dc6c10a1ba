// The game in words, for the panel and for a screen reader.

import type { Flight, Game, Goal, Pressure, Turn } from "bubble-game";
import type { Rating } from "#wasm";
import type { Progress } from "../jobs/messages";
import { counted } from "../ui/dom";
import { bubbleName } from "./looks";
import { starLimits } from "./stars";

/** How many degrees the cannon turns to either side, unless a level says otherwise. */
export const USUAL_MAX_ANGLE = 84;

export function describeAim(degrees: number, { landing }: Flight): string {
  const side = degrees < 0 ? "left" : "right";
  const direction = degrees === 0 ? "Straight up" : `${Math.abs(degrees).toFixed(1)}° ${side}`;
  return `${direction}, to row ${landing.row + 1}, column ${landing.col + 1}.`;
}

export function describeTurn({ popped, dropped, triggered }: Turn): string {
  const blasts = triggered.filter(({ blast }) => blast.length > 0).length;
  const changes = triggered.filter(({ becomes }) => becomes).length;
  const parts = [
    popped.length > 0 ? `${popped.length} popped, ${dropped.length} dropped` : "No pop",
    blasts > 0 && counted(blasts, "blast"),
    changes > 0 && `${changes} changed`,
  ];
  return `${parts.filter(Boolean).join(", ")}. `;
}

export function namePressure({ kind }: Pressure): string {
  return kind === "newRow" ? "New row" : "Ceiling";
}

function describePressure({ kind, missesOnly }: Pressure, when: string, count: number): string {
  const shots = missesOnly ? `${count} ${count === 1 ? "miss" : "misses"}` : counted(count, "shot");
  return `${kind === "newRow" ? "A new row comes" : "The ceiling drops"} ${when} ${shots}.`;
}

export function sentences(...all: (string | false | undefined)[]): string {
  return all.filter(Boolean).join(" ");
}

export function describeCannon(game: Game): string {
  const { loaded, next, pressure, shotsLeft } = game;
  if (loaded === undefined || next === undefined) return "";
  return sentences(
    `Loaded: ${bubbleName(game, loaded)}. Next: ${bubbleName(game, next)}.`,
    pressure && describePressure(pressure, "in", pressure.left),
    shotsLeft !== undefined && `${counted(shotsLeft, "shot")} left.`,
    hasGoal(game) && describeWhatIsLeft(game),
  );
}

/** Whether the level is won by a goal, instead of by clearing the board. */
export function hasGoal({ goals }: Game): boolean {
  return goals.some(({ kind }) => kind !== "clear");
}

/** What `goal` still needs, as in "2 chicks to rescue". `start` is the game before its first shot. */
export function describeProgress(goal: Goal, start: Game): string {
  if (goal.kind === "clear") return `${counted(goal.left, "bubble")} left`;
  if (goal.kind === "topRow") return `${counted(goal.left, "top cell")} to open`;
  if (isRescue(start)) return `${counted(goal.left, "chick")} to rescue`;
  return `${counted(goal.left, "bubble")} to collect`;
}

/** Whether the bubbles to collect are all stones, which are drawn with a chick inside. */
function isRescue({ allBubbles }: Game): boolean {
  const targets = allBubbles.filter(({ isTarget }) => isTarget);
  return targets.length > 0 && targets.every(({ isStone }) => isStone);
}

function describeWhatIsLeft(game: Game): string {
  const unmet = game.goals.filter(({ left }) => left > 0);
  return `${unmet.map((goal) => describeProgress(goal, game)).join(", and ")}.`;
}

function describeTask(goal: Goal, start: Game): string {
  if (goal.kind === "clear") return "clear the board";
  if (goal.kind === "topRow") return `have ${counted(goal.cells, "empty cell")} in the top row`;
  if (isRescue(start)) return "make every chick fall";
  const names = new Set(goal.colours.map((colour) => bubbleName(start, colour)));
  return `remove every ${[...names].join(" and every ")}`;
}

/** How the level is won and lost. `start` is the game before its first shot. */
export function describeHowToPlay(start: Game): string {
  const { rules, goals, shotsLeft } = start;
  const scrolls = rules.visible_rows !== 0;
  const danger = scrolls
    ? "the line turns red and a bubble crosses it"
    : "a bubble crosses the line";
  return sentences(
    `Join ${rules.min_group} of a kind to pop them. Whatever hung from them falls.`,
    `To win, ${goals.map((goal) => describeTask(goal, start)).join(" and ")}.`,
    scrolls && "The screen follows the lowest bubble.",
    `You lose if ${danger}${shotsLeft === undefined ? "" : ", or if your shots run out"}.`,
  );
}

/** The rules that a player of the first levels would not expect. */
export function describeRules(start: Game): string {
  const { rules, pressure, shots, shotsLeft, allBubbles, field } = start;
  const isUnusual = pressure?.kind === "newRow" || pressure?.missesOnly;
  const stones = allBubbles.filter(({ isStone }) => isStone);
  return sentences(
    rules.min_group !== 3 && `It takes ${rules.min_group} of a kind to pop.`,
    shotsLeft !== undefined && `You have ${counted(shots + shotsLeft, "shot")}.`,
    stones.some(({ isTarget }) => !isTarget) && "Stones never pop, and need not be cleared.",
    stones.some(({ isTarget }) => isTarget) && "Chicks never pop: cut them loose.",
    isUnusual && describePressure(pressure, "after every", pressure.every),
    rules.random !== "" && "Some bubbles change with each game.",
    rules.deal === "palette" && "You may be dealt a colour that is not on the board.",
    rules.may_swap === true && "You may swap the two bubbles.",
    field.maxAngle !== USUAL_MAX_ANGLE && `The cannon turns ${field.maxAngle}° to either side.`,
  );
}

/** The bubbles on the screen, for a screen reader. */
export function describeRows(game: Game): string[] {
  const { bubbles, field } = game;
  const rows = new Map<number, string[]>();
  for (const { row, col, colour } of bubbles) {
    const cells = rows.get(row) ?? [];
    cells.push(`${col + 1} ${bubbleName(game, colour)}`);
    rows.set(row, cells);
  }
  const above = field.rowsAbove > 0 ? [`${counted(field.rowsAbove, "row")} above the screen`] : [];
  return [...above, ...[...rows].map(([row, cells]) => `Row ${row + 1}: ${cells.join(", ")}`)];
}

export function describeStars(game: Game, rating: Progress<Rating> | undefined): string {
  if (!rating) return "Working out the stars…";
  if (!rating.value) return `This level has no rating: ${rating.error}.`;
  const { two, three } = starLimits(rating.value);
  if (three === Infinity) return "The bot never won this level. Any win earns three stars.";
  const orTwo = two > three ? `, or ${two} for two` : "";
  return `${hasGoal(game) ? "Win" : "Clear it"} in ${counted(three, "shot")} for three stars${orTwo}.`;
}

export function describeEnd(
  game: Game,
  best: number | undefined,
  stars: number | undefined,
  rating: Progress<Rating> | undefined,
): string {
  const { status, shots } = game;
  if (status !== "won") return describeWhatIsLeft(game);
  if (shots === 0) return "This level has nothing to pop, or it could not be read from its file.";
  const result = `In ${counted(shots, "shot")}${shots === best ? ", your best" : ""}.`;
  if (!stars) return `${result} The stars are still being worked out…`;
  const three = rating?.value ? starLimits(rating.value).three : Infinity;
  return shots > three ? `${result} Three stars take ${three}.` : result;
}
