// Draws the parts of a game's field. The unit is a bubble's diameter.

import type { Bubble, Field, Trajectory } from "#wasm";
import { sprite } from "../ui/sprites";
import { circle, FONT, type Point, theme } from "../ui/surface";

type Pen = CanvasRenderingContext2D;

/** The field's top edge, and its room below the cannon. The style sheet has the same shape. */
export const TOP = -0.85;
export const FLOOR = 1.3;

export function drawBubble(pen: Pen, colour: number, { x, y }: Point, size = 1): void {
  const pixels = Math.round(pen.getTransform().a);
  pen.drawImage(sprite(colour, "plain", pixels), x - size / 2, y - size / 2, size, size);
}

export function pointAlong({ corners }: Trajectory, distance: number): Point {
  let left = distance;
  let from = corners[0] ?? { x: 0, y: 0 };
  for (const to of corners.slice(1)) {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    if (left < length) return between(from, to, left / length);
    [left, from] = [left - length, to];
  }
  return from;
}

export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export function drawText(
  pen: Pen,
  text: string,
  { x, y }: Point,
  size: number,
  colour: string,
): void {
  // Browsers round a font's size, so it is set large and scaled down.
  pen.save();
  pen.transform(size / 40, 0, 0, size / 40, x, y);
  Object.assign(pen, { font: `700 40px ${FONT}`, textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, {
    strokeStyle: theme().card,
    lineWidth: size > 0.4 ? 8 : 0.01,
    lineJoin: "round",
  });
  pen.strokeText(text, 0, 0);
  pen.fillStyle = colour;
  pen.fillText(text, 0, 0);
  pen.restore();
}

export function drawCeiling(pen: Pen, field: Field, bottom: number): void {
  pen.fillStyle = theme().ceiling;
  pen.fillRect(0, TOP, field.width, bottom - TOP);
  pen.fillStyle = "#ffffff1c";
  for (let y = bottom - 0.6; y > TOP; y -= 0.44) pen.fillRect(0, y, field.width, 0.04);
  const isDue = field.untilCeiling === 1 && field.status === "playing";
  pen.fillStyle = isDue ? "#ffd700" : "#ffffff30";
  for (let x = 0; x < field.width; x += 0.5) {
    pen.fill(new Path2D(`M${x + 0.11} ${bottom - 0.26}h.28l-.14 .18Z`));
  }
}

export function drawFloor(pen: Pen, field: Field): void {
  const { cannon, line, width, ceilingEvery, untilCeiling } = field;
  pen.fillStyle = theme().card;
  pen.fillRect(0, line, width, cannon.y + FLOOR - line);
  pen.fillStyle = theme().danger;
  for (let x = 0.1; x < width; x += 0.4) pen.fillRect(x, line - 0.02, 0.2, 0.04);

  const [middle, colour] = [cannon.x + 2.4, untilCeiling === 1 ? theme().danger : theme().muted];
  for (let shot = 0; shot < ceilingEvery; shot++) {
    const isLeft = shot < untilCeiling;
    circle(
      pen,
      middle + (shot - (ceilingEvery - 1) / 2) * 0.27,
      cannon.y + 0.2,
      isLeft ? 0.1 : 0.04,
    );
    pen.fillStyle = isLeft ? colour : theme().line;
    pen.fill();
  }
  drawText(pen, `ceiling in ${untilCeiling}`, { x: middle, y: cannon.y + 0.85 }, 0.28, colour);
}

export function nextPlace({ cannon }: Field): Point {
  return { x: cannon.x - 2, y: cannon.y + 0.15 };
}

export function drawCannon(pen: Pen, { cannon }: Field, degrees: number, recoil: number): void {
  pen.save();
  pen.translate(cannon.x, cannon.y);
  pen.fillStyle = theme().ceiling;
  pen.fill(new Path2D(`M-.95 ${FLOOR}L-.5 .2H.5L.95 ${FLOOR}Z`));
  pen.rotate((degrees * Math.PI) / 180);
  pen.translate(0, 0.18 * recoil);
  pen.fillStyle = theme().accent;
  pen.fill(new Path2D("M-.36-.45L0-1.15L.36-.45Z"));
  circle(pen, 0, 0, 0.6);
  pen.fillStyle = theme().card;
  pen.fill();
  Object.assign(pen, { strokeStyle: theme().accent, lineWidth: 0.12 }).stroke();
  pen.restore();
}

export function drawGuide(pen: Pen, path: Trajectory): void {
  pen.fillStyle = theme().ink;
  for (let distance = 1.45; distance < path.length - 0.3; distance += 0.36) {
    const { x, y } = pointAlong(path, distance);
    circle(pen, x, y, 0.055);
    pen.fill();
  }
  pen.globalAlpha = 0.45;
  drawBubble(pen, path.landing.colour, path.landing, 0.7);
  pen.globalAlpha = 1;
  outline(pen, path.landing, theme().ink, 0.035);
}

export function drawHint(pen: Pen, path: Trajectory): void {
  pen.beginPath();
  for (const { x, y } of path.corners) pen.lineTo(x, y);
  Object.assign(pen, { strokeStyle: theme().accent, lineWidth: 0.3, globalAlpha: 0.25 });
  Object.assign(pen, { lineJoin: "round", lineCap: "round" }).stroke();
  pen.globalAlpha = 1;
  outline(pen, path.landing, theme().accent, 0.12);
}

function outline(pen: Pen, { x, y }: Bubble, strokeStyle: string, lineWidth: number): void {
  circle(pen, x, y, 0.44);
  Object.assign(pen, { strokeStyle, lineWidth }).stroke();
}
