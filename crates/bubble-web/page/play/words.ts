// The game in words, for the panel and for a screen reader.

import type { Field, Rating, Trajectory, Turn } from "#wasm";
import { nameOf } from "../ui/colours";
import { counted } from "../ui/dom";

export function describeAim(degrees: number, { landing }: Trajectory): string {
  const side = degrees < 0 ? "left" : "right";
  const direction = degrees === 0 ? "Straight up" : `${Math.abs(degrees).toFixed(1)}° ${side}`;
  return `${direction}, to row ${landing.row + 1}, column ${landing.col + 1}.`;
}

export function describeTurn({ popped, dropped }: Turn, after: Field): string {
  const result = popped.length ? `${popped.length} popped, ${dropped.length} dropped` : "No pop";
  return `${result}. ${describeCannon(after)}`;
}

export function describeCannon({ loaded, next, untilCeiling }: Field): string {
  if (!loaded || !next) return "";
  const ceiling = `The ceiling drops in ${counted(untilCeiling, "shot")}.`;
  return `Loaded: ${nameOf(loaded)}. Next: ${nameOf(next)}. ${ceiling}`;
}

export function describeRows({ bubbles }: Field): string[] {
  const rows = new Map<number, string[]>();
  for (const { row, col, colour } of bubbles) {
    rows.set(row, [...(rows.get(row) ?? []), `${col + 1} ${nameOf(colour)}`]);
  }
  return [...rows].map(([row, cells]) => `Row ${row + 1}: ${cells.join(", ")}`);
}

export function describeGoal(rating: Rating | undefined): string {
  if (!rating?.starLimits) return "";
  const [two, three] = rating.starLimits;
  return `Clear it in ${counted(three, "shot")} for three stars, or ${two} for two.`;
}
