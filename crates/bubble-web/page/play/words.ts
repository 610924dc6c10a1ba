// The game in words, for the panel and for a screen reader.

import type { Countdown, GameSnapshot, Rating, Trajectory, Turn } from "#wasm";
import type { Progress } from "../jobs/messages";
import { nameOf, occupied } from "../ui/colours";
import { counted } from "../ui/dom";
import { starLimits } from "./stars";

const bubbleName = (colour: number) => nameOf(occupied(colour));

export function describeAim(degrees: number, { landing }: Trajectory): string {
  const side = degrees < 0 ? "left" : "right";
  const direction = degrees === 0 ? "Straight up" : `${Math.abs(degrees).toFixed(1)}° ${side}`;
  return `${direction}, to row ${landing.row + 1}, column ${landing.col + 1}.`;
}

export function describeTurn({ popped, dropped }: Turn): string {
  return popped.length ? `${popped.length} popped, ${dropped.length} dropped. ` : "No pop. ";
}

export function namePressure({ isNewRow }: Countdown): string {
  return isNewRow ? "New row" : "Ceiling";
}

function describePressure(
  { isNewRow, missesOnly }: Countdown,
  when: string,
  count: number,
): string {
  const shots = missesOnly ? `${count} ${count === 1 ? "miss" : "misses"}` : counted(count, "shot");
  return `${isNewRow ? "A new row comes" : "The ceiling drops"} ${when} ${shots}.`;
}

function sentences(...all: (string | false | undefined)[]): string {
  return all.filter(Boolean).join(" ");
}

export function describeCannon({ loaded, next, pressure, shotsLeft }: GameSnapshot): string {
  if (loaded === undefined || next === undefined) return "";
  return sentences(
    `Loaded: ${bubbleName(loaded)}. Next: ${bubbleName(next)}.`,
    pressure && describePressure(pressure, "in", pressure.left),
    shotsLeft !== undefined && `${counted(shotsLeft, "shot")} left.`,
  );
}

/** What a player of the first levels would not expect. */
export function describeRules(snapshot: GameSnapshot): string {
  const { minGroup, maySwap, pressure, shots, shotsLeft, bubbles } = snapshot;
  const isUnusual = pressure?.isNewRow || pressure?.missesOnly;
  return sentences(
    minGroup !== 3 && `It takes ${minGroup} of a kind to pop.`,
    shotsLeft !== undefined && `You have ${counted(shots + shotsLeft, "shot")}.`,
    bubbles.some(({ look }) => look === "stone") && "Stones never pop, and need not be cleared.",
    isUnusual && describePressure(pressure, "after every", pressure.every),
    maySwap && "You may swap the two bubbles.",
  );
}

export function describeRows({ bubbles }: GameSnapshot): string[] {
  const rows = new Map<number, string[]>();
  for (const { row, col, colour, look } of bubbles) {
    const cells = rows.get(row) ?? [];
    cells.push(`${col + 1} ${look === "stone" ? "stone" : bubbleName(colour)}`);
    rows.set(row, cells);
  }
  return [...rows].map(([row, cells]) => `Row ${row + 1}: ${cells.join(", ")}`);
}

export function describeGoal(rating: Progress<Rating> | undefined): string {
  if (!rating) return "Working out the stars…";
  if (!rating.value) return `This level has no rating: ${rating.error}.`;
  const { two, three } = starLimits(rating.value);
  if (three === Infinity) return "The bot never won this level. Any win earns three stars.";
  const orTwo = two > three ? `, or ${two} for two` : "";
  return `Clear it in ${counted(three, "shot")} for three stars${orTwo}.`;
}

export function describeEnd(
  { status, shots, bubbles }: GameSnapshot,
  best: number | undefined,
  rating: Progress<Rating> | undefined,
): string {
  const left = bubbles.filter(({ look }) => look !== "stone").length;
  if (status !== "won") return `${counted(left, "bubble")} left.`;
  if (shots === 0) return "This level has nothing to pop.";
  const result = `In ${counted(shots, "shot")}${shots === best ? ", your best" : ""}.`;
  if (!rating) return `${result} The stars are still being worked out…`;
  const three = rating.value ? starLimits(rating.value).three : Infinity;
  return shots > three ? `${result} Three stars take ${three}.` : result;
}
