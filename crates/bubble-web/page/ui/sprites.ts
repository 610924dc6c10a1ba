// Images of bubbles. Each is drawn once for its colour, look and size, and then cached.

import { type Look, swatch } from "#wasm";
import { labelOf, shapeOf } from "./colours";
import { make } from "./dom";
import { circle, contextOf, FONT, onThemeChange, TAU, theme } from "./surface";

type Pen = CanvasRenderingContext2D;

/** Sprites are drawn in hundredths of a diameter, so that font sizes stay in the usual range. */
const UNIT = 100;
/** The smallest size, in pixels, at which a sprite gets a letter or a pattern. */
const MIN_LEGIBLE_SIZE = 11;
const MAX_CACHED = 600;
/** The same grey that `render` uses for stones. */
const STONE = "#878787";
const RESCUE = "#ffe27a";
const RANDOM = "#b9b4dd";
const FLAT_COLOURS: Partial<Record<Look, string>> = {
  stone: STONE,
  rescue: RESCUE,
  random: RANDOM,
};
const cache = new Map<string, HTMLCanvasElement>();
onThemeChange(() => cache.clear());

/** Returns a cached square image of `size` device pixels. Colour 0 is an empty cell. */
export function sprite(colour: number, look: Look, size: number): HTMLCanvasElement {
  const key = `${colour} ${look} ${size}`;
  if (cache.size > MAX_CACHED) cache.clear();
  const canvas = cache.get(key) ?? drawSprite(colour, look, size);
  cache.set(key, canvas);
  return canvas;
}

/** Returns a new decorative image of a bubble, for a button or a legend. */
export function icon(colour: number, look: Look = "plain"): HTMLCanvasElement {
  return Object.assign(drawSprite(colour, look, 72), { className: "bubble", ariaHidden: "true" });
}

/** A bubble's one colour, for pictures that are too small for sprites. */
export function flatColour(colour: number, look: Look): string {
  return FLAT_COLOURS[look] ?? swatch(colour & 0xff).fill;
}

function drawSprite(colour: number, look: Look, size: number): HTMLCanvasElement {
  const canvas = make("canvas", { width: Math.max(1, size), height: Math.max(1, size) });
  const pen = contextOf(canvas);
  pen.setTransform(size / UNIT, 0, 0, size / UNIT, size / 2, size / 2);
  const isLegible = size >= MIN_LEGIBLE_SIZE;
  if (look === "stone") {
    stone(pen, isLegible);
  } else if (look === "rescue") {
    stone(pen, isLegible);
    chick(pen);
  } else if (look === "random") {
    randomCell(pen, isLegible);
  } else if (colour === 0) {
    circle(pen, 0, 0, isLegible ? 7 : 12);
    pen.fillStyle = theme().line;
    pen.fill();
  } else if (look === "popped") {
    burst(pen, colour, isLegible);
  } else if (look === "dropped") {
    falling(pen, colour, isLegible);
  } else {
    if (look === "queued") ring(pen, theme().accent, isLegible ? 10 : 24, []);
    if (look === "visited" && isLegible) ring(pen, theme().ink, 4, []);
    if (look === "floating") ring(pen, theme().ink, 6, [14, 10.5]);
    if (look === "blocked") ring(pen, theme().danger, 8, []);
    const scale = {
      plain: 1,
      unreached: 0.8,
      queued: 0.76,
      visited: 0.9,
      floating: 0.78,
      blocked: 0.78,
    }[look];
    pen.scale(scale, scale);
    ball(pen, colour, isLegible);
    if (look === "unreached") fade(pen);
  }
  return canvas;
}

function ball(pen: Pen, colour: number, isLegible: boolean): void {
  const { fill, ink } = swatch(colour & 0xff);
  const shade = pen.createRadialGradient(-14, -20, 2, -4, -6, 56);
  shade.addColorStop(0, "#ffffff66");
  shade.addColorStop(0.5, "#ffffff10");
  shade.addColorStop(0.72, "#00002000");
  shade.addColorStop(1, "#00002050");
  circle(pen, 0, 0, 47);
  for (const style of isLegible ? [fill, shade] : [fill]) {
    pen.fillStyle = style;
    pen.fill();
  }
  if (!isLegible) return;
  // A light rim separates a dark bubble from a dark background.
  Object.assign(pen, { strokeStyle: "#ffffff38", lineWidth: 2 }).stroke();
  pen.beginPath();
  pen.arc(0, 0, 38, 0.57 * TAU, 0.68 * TAU);
  Object.assign(pen, { strokeStyle: "#ffffff99", lineWidth: 5, lineCap: "round" }).stroke();
  label(pen, colour, ink);
}

/** Draws a stone. The facets distinguish it from a grey bubble. */
function stone(pen: Pen, isLegible: boolean): void {
  pen.fillStyle = STONE;
  pen.fill(new Path2D("M-18-46L20-45L46-19L47 17L22 46L-19 47L-46 21L-47-18Z"));
  if (!isLegible) return;
  pen.fillStyle = "#ffffff45";
  pen.fill(new Path2D("M-46 21L-47-18L-18-46L20-45L13-27L-13-28L-29-10L-27 14Z"));
  pen.fillStyle = "#00002040";
  pen.fill(new Path2D("M46-19L47 17L22 46L-19 47L-11 28L14 27L29 9L27-12Z"));
}

/** The chick that waits inside a stone to be rescued. */
function chick(pen: Pen): void {
  circle(pen, 0, 0, 31);
  Object.assign(pen, { fillStyle: RESCUE }).fill();
  pen.fillStyle = "#e8590c";
  pen.fill(new Path2D("M-9 4H9L0 18Z"));
  for (const x of [-12, 12]) {
    circle(pen, x, -7, 4.5);
    Object.assign(pen, { fillStyle: "#14162b" }).fill();
  }
}

/** A question mark, in a ring of several colours. */
function randomCell(pen: Pen, isLegible: boolean): void {
  for (const [index, colour] of [..."053162"].entries()) {
    pen.beginPath();
    pen.arc(0, 0, 41, (index * TAU) / 6, ((index + 1) * TAU) / 6);
    Object.assign(pen, { strokeStyle: swatch(colour.charCodeAt(0)).fill, lineWidth: 12 }).stroke();
  }
  if (isLegible) label(pen, "?".charCodeAt(0), theme().ink);
}

function label(pen: Pen, colour: number, ink: string): void {
  const shape = shapeOf(colour);
  pen.fillStyle = ink;
  if (shape) {
    pen.scale(2, 2);
    pen.fill(new Path2D(shape), "evenodd");
  } else {
    Object.assign(pen, { font: `600 48px ${FONT}`, textAlign: "center" });
    pen.fillText(labelOf(colour), 0, 15, 70);
  }
}

function ring(pen: Pen, strokeStyle: string, lineWidth: number, dashes: number[]): void {
  circle(pen, 0, 0, 50 - lineWidth / 2);
  pen.setLineDash(dashes);
  Object.assign(pen, { strokeStyle, lineWidth }).stroke();
  pen.setLineDash([]);
}

function fade(pen: Pen): void {
  Object.assign(pen, { globalCompositeOperation: "destination-out", fillStyle: "#00000090" });
  pen.fillRect(-UNIT, -UNIT, 2 * UNIT, 2 * UNIT);
}

function burst(pen: Pen, colour: number, isLegible: boolean): void {
  const { fill } = swatch(colour & 0xff);
  if (!isLegible) {
    ring(pen, fill, 14, []);
    return;
  }
  const spikes = 10;
  for (let corner = 0; corner < 2 * spikes; corner++) {
    const [radius, angle] = [corner % 2 ? 32 : 45, (corner * TAU) / (2 * spikes)];
    pen.lineTo(radius * Math.sin(angle), radius * Math.cos(angle));
  }
  pen.closePath();
  Object.assign(pen, {
    fillStyle: `${fill}28`,
    strokeStyle: fill,
    lineWidth: 4,
    lineJoin: "round",
  });
  pen.fill();
  pen.stroke();
  pen.scale(0.8, 0.8);
  label(pen, colour, theme().ink);
}

/** Draws a dropped bubble: a small one above an arrowhead, or only the arrowhead if tiny. */
function falling(pen: Pen, colour: number, isLegible: boolean): void {
  pen.fillStyle = isLegible ? theme().ink : theme().muted;
  pen.fill(new Path2D(isLegible ? "M-17 27H17L0 47Z" : "M-36-28H36L0 38Z"));
  if (!isLegible) return;
  pen.transform(0.66, 0, 0, 0.66, 0, -10);
  ball(pen, colour, true);
}
