// Draws bubbles, paths and text. The unit is a bubble's diameter.

import { type Bubble, type Colour, type Flight, type Game, pointAlong } from "bubble-game";
import { parseColour } from "../ui/colours";
import { sprite } from "../ui/sprites";
import { circle, FONT, type Point, theme } from "../ui/surface";
import { lookOf } from "./looks";

type Pen = CanvasRenderingContext2D;

const RING_RADIUS = 0.44;
const MIN_HINT_PIXELS = 28;

export function drawBubble(pen: Pen, game: Game, colour: Colour, at: Point, size = 1): void {
  const image = sprite(parseColour(colour), lookOf(game, colour), Math.round(pen.getTransform().a));
  pen.drawImage(image, at.x - size / 2, at.y - size / 2, size, size);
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
  style: "plain" | "outlined",
): void {
  // Browsers round a font's size, so it is set large and scaled down.
  pen.save();
  pen.transform(size / 40, 0, 0, size / 40, x, y);
  Object.assign(pen, { font: `700 40px ${FONT}`, textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, { strokeStyle: theme().card, lineWidth: 8, lineJoin: "round" });
  if (style === "outlined") pen.strokeText(text, 0, 0);
  pen.fillStyle = colour;
  pen.fillText(text, 0, 0);
  pen.restore();
}

export function drawGuide(pen: Pen, game: Game, path: Flight): void {
  pen.fillStyle = theme().ink;
  for (let distance = 1.45; distance < path.length - 0.3; distance += 0.36) {
    const { x, y } = pointAlong(path, distance);
    circle(pen, x, y, 0.055);
    pen.fill();
  }
  pen.globalAlpha = 0.45;
  drawBubble(pen, game, path.landing.colour, path.landing, 0.7);
  pen.globalAlpha = 1;
  outline(pen, path.landing, theme().ink, 0.035);
}

/** `scale` is the number of CSS pixels in one diameter. The ring is always large enough to tap. */
export function drawHint(pen: Pen, path: Flight, scale: number): void {
  pen.beginPath();
  for (const { x, y } of path.points) pen.lineTo(x, y);
  Object.assign(pen, { strokeStyle: theme().accent, lineWidth: 0.3, globalAlpha: 0.25 });
  Object.assign(pen, { lineJoin: "round", lineCap: "round" }).stroke();
  pen.globalAlpha = 1;
  const radius = Math.max(RING_RADIUS, MIN_HINT_PIXELS / 2 / scale);
  outline(pen, path.landing, theme().accent, 0.27 * radius, radius);
}

function outline(
  pen: Pen,
  { x, y }: Bubble,
  strokeStyle: string,
  lineWidth: number,
  radius = RING_RADIUS,
): void {
  circle(pen, x, y, radius);
  Object.assign(pen, { strokeStyle, lineWidth }).stroke();
}
