// Draws a board with its rulers, and the outline of the cell under the pointer.

import type { Neighbourhood, Picture } from "#wasm";
import { sprite } from "../ui/sprites";
import { circle, FONT, type Point, TAU, theme } from "../ui/surface";
import { type Camera, MARGIN, type Size } from "./camera";

type Pen = CanvasRenderingContext2D;

/** The smallest cell, in pixels, that is labelled with a wave number. */
const MIN_TAGGED_SIZE = 26;

/** An animation between two pictures. `progress` runs from 0 to 1. */
export interface Transition {
  from: Picture;
  progress: number;
}

export function drawBoard(
  pen: Pen,
  screen: Size,
  camera: Camera,
  picture: Picture,
  change?: Transition,
): void {
  const { scale } = camera;
  const size = Math.round(scale * devicePixelRatio);
  const tags: [string, Point, boolean][] = [];
  pen.save();
  // Drawing at whole device pixels avoids resampling, which matters with 10,000 sprites.
  pen.resetTransform();
  picture.rows.forEach(({ colours, looks, waves, ...first }, row) => {
    const { x: left, y } = camera.toScreen(first);
    if (y < -scale || y > screen.height + scale) return;
    const top = Math.round(y * devicePixelRatio - size / 2);
    looks.forEach((look, col) => {
      const x = left + col * scale;
      if (x < -scale || x > screen.width + scale) return;
      const [colour, wave] = [colours[col] ?? 0, waves[col]];
      const side = Math.round(x * devicePixelRatio - size / 2);
      const before = change?.from.rows[row]?.looks[col] ?? look;
      if (change && before !== look) {
        const fall = look === "dropped" ? 1.5 * size * change.progress ** 2 : 0;
        const swell = look === "popped" ? 0.5 * size * change.progress : 0;
        pen.globalAlpha = 1 - change.progress;
        const [x, y] = [side - swell / 2, top + fall - swell / 2];
        pen.drawImage(sprite(colour, before, size), x, y, size + swell, size + swell);
        pen.globalAlpha = change.progress;
      }
      pen.drawImage(sprite(colour, look, size), side, top);
      if (change) pen.globalAlpha = 1;
      if (wave !== undefined && scale >= MIN_TAGGED_SIZE) {
        tags.push([`${wave}`, { x: x + 0.3 * scale, y: y - 0.3 * scale }, look === "queued"]);
      }
    });
  });
  pen.restore();
  if (picture.screen) drawScreen(pen, camera, picture.width, picture.screen);
  if (picture.shot) drawCrosshair(pen, camera.toScreen(picture.shot), scale);
  for (const [text, at, isStrong] of tags) drawTag(pen, text, at, scale, isStrong);
  drawRulers(pen, camera, picture);
}

/** Frames the rows of a scrolling level that the player sees first. */
function drawScreen(
  pen: Pen,
  camera: Camera,
  width: number,
  [top, bottom]: [number, number],
): void {
  const from = camera.toScreen({ x: 0, y: top });
  const to = camera.toScreen({ x: width, y: bottom });
  pen.save();
  pen.setLineDash([6, 4]);
  Object.assign(pen, { strokeStyle: theme().accent, lineWidth: 2 });
  pen.strokeRect(from.x - 1, from.y, to.x - from.x + 2, to.y - from.y);
  pen.restore();
  drawTag(pen, "First screen", { x: (from.x + to.x) / 2, y: to.y }, 56, true);
}

function drawCrosshair(pen: Pen, { x, y }: Point, scale: number): void {
  const radius = Math.max(7, 0.52 * scale);
  const width = Math.max(2, 0.045 * scale);
  circle(pen, x, y, radius);
  for (const side of [-1, 1]) {
    pen.moveTo(x + side * 0.75 * radius, y);
    pen.lineTo(x + side * 1.3 * radius, y);
    pen.moveTo(x, y + side * 0.75 * radius);
    pen.lineTo(x, y + side * 1.3 * radius);
  }
  Object.assign(pen, {
    strokeStyle: theme().card,
    lineWidth: width + 3,
    lineCap: "round",
  }).stroke();
  Object.assign(pen, { strokeStyle: theme().ink, lineWidth: width }).stroke();
}

function drawTag(pen: Pen, text: string, { x, y }: Point, scale: number, isStrong: boolean): void {
  const height = Math.max(14, 0.3 * scale);
  const font = `600 ${Math.round(0.72 * height)}px ${FONT}`;
  Object.assign(pen, { font, textAlign: "center", textBaseline: "middle" });
  const width = Math.max(height, pen.measureText(text).width + 0.5 * height);
  pen.beginPath();
  pen.roundRect(x - width / 2, y - height / 2, width, height, height);
  pen.fillStyle = isStrong ? theme().accent : theme().ink;
  pen.fill();
  pen.fillStyle = isStrong ? theme().onAccent : theme().card;
  pen.fillText(text, x, y + 0.05 * height);
}

/** Draws the row and column numbers. Both stay in view when the board is panned. */
function drawRulers(pen: Pen, camera: Camera, { rows, shape, width }: Picture): void {
  const corner = camera.toScreen({ x: 0, y: -0.5 });
  const [left, top] = [Math.max(corner.x, MARGIN.left), Math.max(corner.y, MARGIN.top)];
  const every = [1, 2, 5, 10].find((step) => step * camera.scale >= 22) ?? 20;
  const isNumbered = (index: number) => index === 0 || (index + 1) % every === 0;
  Object.assign(pen, { font: `500 12px ${FONT}`, textAlign: "center", textBaseline: "middle" });

  pen.clearRect(0, 0, left - 4, pen.canvas.height);
  pen.clearRect(0, 0, pen.canvas.width, top - 4);
  pen.fillStyle = theme().muted;
  rows.forEach((first, row) => {
    const { y } = camera.toScreen(first);
    if (isNumbered(row) && y > top) pen.fillText(`${row + 1}`, left - 17, y);
  });
  pen.beginPath();
  pen.roundRect(left - 4, top - 24, corner.x + width * camera.scale - left + 8, 22, 6);
  pen.fillStyle = theme().ceiling;
  pen.fill();
  pen.fillStyle = "#ffffff";
  for (let col = 0; col < shape.cols; col++) {
    const { x } = camera.toScreen({ x: col + 0.5, y: 0 });
    const inside = Math.min(x, corner.x + width * camera.scale - 9);
    if (isNumbered(col) && x > left) pen.fillText(`${col + 1}`, inside, top - 12);
  }
}

/**
 * Outlines a cell and its neighbours with hexagons, which cannot be confused with the search's
 * rings.
 */
export function drawPointer(pen: Pen, camera: Camera, pointed: Neighbourhood): void {
  const { scale } = camera;
  for (const cell of [...pointed.neighbours, pointed.cell]) {
    const { x, y } = camera.toScreen(cell);
    pen.beginPath();
    for (let corner = 0; corner < 6; corner++) {
      const [angle, radius] = [(corner * TAU) / 6, 0.58 * scale];
      pen.lineTo(x + radius * Math.sin(angle), y + radius * Math.cos(angle));
    }
    pen.closePath();
    const lineWidth = Math.max(1.5, (cell === pointed.cell ? 0.07 : 0.025) * scale);
    Object.assign(pen, { strokeStyle: theme().ink, lineWidth, lineJoin: "round" }).stroke();
  }
  if (scale < 1.5 * MIN_TAGGED_SIZE || pointed.neighbours.length === 0) return;
  for (const cell of [...pointed.neighbours, pointed.cell]) {
    const at = camera.toScreen({ x: cell.x, y: cell.y + 0.33 });
    drawTag(pen, `${cell.row + 1},${cell.col + 1}`, at, 0.85 * scale, cell === pointed.cell);
  }
}
