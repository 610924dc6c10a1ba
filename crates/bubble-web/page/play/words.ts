// The game in words, for the panel and for a screen reader.

import type { Colour, Flight, Game, Pressure, Turn } from "bubble-game";
import type { Rating } from "#wasm";
import type { Progress } from "../jobs/messages";
import { nameOf, parseColour } from "../ui/colours";
import { counted } from "../ui/dom";
import { starLimits } from "./stars";

const bubbleName = (colour: Colour) => nameOf(parseColour(colour));

export function describeAim(degrees: number, { landing }: Flight): string {
  const side = degrees < 0 ? "left" : "right";
  const direction = degrees === 0 ? "Straight up" : `${Math.abs(degrees).toFixed(1)}° ${side}`;
  return `${direction}, to row ${landing.row + 1}, column ${landing.col + 1}.`;
}

export function describeTurn({ popped, dropped }: Turn): string {
  return popped.length ? `${popped.length} popped, ${dropped.length} dropped. ` : "No pop. ";
}

export function namePressure({ kind }: Pressure): string {
  return kind === "newRow" ? "New row" : "Ceiling";
}

function describePressure({ kind, missesOnly }: Pressure, when: string, count: number): string {
  const shots = missesOnly ? `${count} ${count === 1 ? "miss" : "misses"}` : counted(count, "shot");
  return `${kind === "newRow" ? "A new row comes" : "The ceiling drops"} ${when} ${shots}.`;
}

function sentences(...all: (string | false | undefined)[]): string {
  return all.filter(Boolean).join(" ");
}

export function describeCannon({ loaded, next, pressure, shotsLeft }: Game): string {
  if (loaded === undefined || next === undefined) return "";
  return sentences(
    `Loaded: ${bubbleName(loaded)}. Next: ${bubbleName(next)}.`,
    pressure && describePressure(pressure, "in", pressure.left),
    shotsLeft !== undefined && `${counted(shotsLeft, "shot")} left.`,
  );
}

/** What a player of the first levels would not expect. */
export function describeRules(game: Game): string {
  const { rules, pressure, shots, shotsLeft, bubbles } = game;
  const isUnusual = pressure?.kind === "newRow" || pressure?.missesOnly;
  return sentences(
    rules.min_group !== 3 && `It takes ${rules.min_group} of a kind to pop.`,
    shotsLeft !== undefined && `You have ${counted(shots + shotsLeft, "shot")}.`,
    bubbles.some(({ isStone }) => isStone) && "Stones never pop, and need not be cleared.",
    isUnusual && describePressure(pressure, "after every", pressure.every),
    rules.may_swap === true && "You may swap the two bubbles.",
  );
}

export function describeRows({ bubbles }: Game): string[] {
  const rows = new Map<number, string[]>();
  for (const { row, col, colour, isStone } of bubbles) {
    const cells = rows.get(row) ?? [];
    cells.push(`${col + 1} ${isStone ? "stone" : bubbleName(colour)}`);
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
  { status, shots, bubbles }: Game,
  best: number | undefined,
  rating: Progress<Rating> | undefined,
): string {
  const left = bubbles.filter(({ isStone }) => !isStone).length;
  if (status !== "won") return `${counted(left, "bubble")} left.`;
  if (shots === 0) return "This level has nothing to pop.";
  const result = `In ${counted(shots, "shot")}${shots === best ? ", your best" : ""}.`;
  if (!rating) return `${result} The stars are still being worked out…`;
  const three = rating.value ? starLimits(rating.value).three : Infinity;
  return shots > three ? `${result} Three stars take ${three}.` : result;
}
