// Draws what is around the bubbles: walls, ceiling, floor and cannon. The unit is a diameter.

import type { Game } from "bubble-game";
import { counted } from "../ui/dom";
import { circle, type Point, theme } from "../ui/surface";
import { drawText } from "./draw";
import { namePressure, USUAL_MAX_ANGLE } from "./words";

type Pen = CanvasRenderingContext2D;

/** The smallest width at which the floor has room for the next bubble and the counter. */
const MIN_WIDTH = 8;
const CEILING_DEPTH = 0.85;
const FLOOR_DEPTH = 1.3;
const MAX_PIPS = 12;

/** The area that the canvas shows. Walls fill the space beside a narrow field. */
export interface Frame {
  left: number;
  top: number;
  width: number;
  height: number;
  /** The scale of the floor's labels. It grows with the field, so that they stay legible. */
  zoom: number;
}

export function frameOf({ field }: Game): Frame {
  const { width: fieldWidth, cannon } = field;
  const width = Math.max(fieldWidth, MIN_WIDTH, cannon.y * 0.6);
  const zoom = Math.max(1, Math.min(width, 1.3 * cannon.y) / (MIN_WIDTH + 1));
  const top = -CEILING_DEPTH * Math.sqrt(zoom);
  const height = cannon.y + FLOOR_DEPTH * zoom - top;
  return { left: (fieldWidth - width) / 2, top, width, height, zoom };
}

export function drawCeiling(pen: Pen, game: Game, bottom: number): void {
  const { left, top, width } = frameOf(game);
  pen.fillStyle = theme().ceiling;
  pen.fillRect(left, top, width, bottom - top);
  for (const x of [left, game.field.width]) pen.fillRect(x, top, -left, game.field.line - top);
  pen.fillStyle = "#ffffff1c";
  for (let y = bottom - 0.6; y > top; y -= 0.44) pen.fillRect(0, y, game.field.width, 0.04);
  if (!game.pressure) return;
  const isDue = game.pressure.left === 1 && game.status === "playing";
  pen.fillStyle = isDue ? "#ffd700" : "#ffffff30";
  for (let x = 0; x < game.field.width; x += 0.5) {
    pen.fill(new Path2D(`M${x + 0.11} ${bottom - 0.26}h.28l-.14 .18Z`));
  }
}

/** Tints the top row, if the goal is to open it. `lift` is how far the ceiling has yet to slide. */
export function drawTopRowGoal(pen: Pen, { field, goals }: Game, lift: number): void {
  if (!goals.some(({ kind }) => kind === "topRow")) return;
  pen.fillStyle = "#ffc80059";
  pen.fillRect(0, field.ceiling - lift, field.width, 1);
}

/** Labels the top of the screen with the number of rows that are out of sight. */
export function drawRowsAbove(pen: Pen, game: Game): void {
  const { rowsAbove, width } = game.field;
  if (rowsAbove === 0) return;
  const { top, zoom } = frameOf(game);
  const size = 0.28 * zoom;
  pen.beginPath();
  pen.roundRect(width / 2 - 4.5 * size, top - size, 9 * size, 2.5 * size, size / 2);
  Object.assign(pen, { fillStyle: theme().ceiling }).fill();
  const label = `${counted(rowsAbove, "row")} above`;
  drawText(pen, label, { x: width / 2, y: top + 0.8 * size }, size, "#fff", "plain");
}

export function drawFloor(pen: Pen, game: Game): void {
  const { field, pressure } = game;
  const { cannon, line } = field;
  const { left, top, width, height, zoom } = frameOf(game);
  pen.fillStyle = theme().card;
  pen.fillRect(left, line, width, top + height - line);
  // Crossing the line loses only when the field has no more rows to scroll to.
  pen.fillStyle = field.rowsBelow > 0 ? theme().line : theme().danger;
  for (let x = 0.1; x < game.field.width - 0.2; x += 0.4) pen.fillRect(x, line - 0.02, 0.2, 0.04);
  if (!pressure) return;

  const middle = cannon.x + 2.45 * zoom;
  const colour = pressure.left === 1 ? theme().danger : theme().muted;
  const pips = pressure.every <= MAX_PIPS ? pressure.every : 0;
  const spacing = zoom * Math.min(0.27, 2.5 / pips);
  for (let pip = 0; pip < pips; pip++) {
    const isLeft = pip < pressure.left;
    const x = middle + (pip - (pips - 1) / 2) * spacing;
    circle(pen, x, cannon.y + 0.2 * zoom, spacing * (isLeft ? 0.37 : 0.15));
    pen.fillStyle = isLeft ? colour : theme().line;
    pen.fill();
  }
  const label = `${namePressure(pressure).toLowerCase()} in ${pressure.left}`;
  drawFloorLabel(pen, game, label, middle, colour);
}

export function drawFloorLabel(
  pen: Pen,
  game: Game,
  text: string,
  x: number,
  colour: string,
): void {
  const { zoom } = frameOf(game);
  drawText(pen, text, { x, y: game.field.cannon.y + 0.85 * zoom }, 0.28 * zoom, colour, "plain");
}

export function nextPlace(game: Game): Point {
  const { zoom } = frameOf(game);
  return { x: game.field.cannon.x - 2 * zoom, y: game.field.cannon.y + 0.15 * zoom };
}

export function drawCannon(pen: Pen, game: Game, angle: number, recoil: number): void {
  const foot = FLOOR_DEPTH * frameOf(game).zoom;
  pen.save();
  pen.translate(game.field.cannon.x, game.field.cannon.y);
  if (game.field.maxAngle < USUAL_MAX_ANGLE) {
    // A fan shows how far the cannon turns.
    const limit = (game.field.maxAngle * Math.PI) / 180;
    pen.beginPath();
    pen.arc(0, 0, 1.9, -Math.PI / 2 - limit, -Math.PI / 2 + limit);
    pen.lineTo(0, 0);
    Object.assign(pen, { fillStyle: theme().accent, globalAlpha: 0.15 }).fill();
    pen.globalAlpha = 1;
  }
  pen.fillStyle = theme().ceiling;
  pen.fill(new Path2D(`M${-0.73 * foot} ${foot}L-.5 .2H.5L${0.73 * foot} ${foot}Z`));
  pen.rotate((angle * Math.PI) / 180);
  pen.translate(0, 0.18 * recoil);
  pen.fillStyle = theme().accent;
  pen.fill(new Path2D("M-.36-.45L0-1.15L.36-.45Z"));
  circle(pen, 0, 0, 0.6);
  pen.fillStyle = theme().card;
  pen.fill();
  Object.assign(pen, { strokeStyle: theme().accent, lineWidth: 0.12 }).stroke();
  pen.restore();
}
