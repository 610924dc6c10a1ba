// Images of bubbles. Each is drawn once for its colour, look and size, and then cached.

import { type Look, type SpecialLook, swatch } from "#wasm";
import { labelOf, occupied, shapeOf } from "./colours";
import { make } from "./dom";
import { circle, contextOf, FONT, onThemeChange, TAU, theme } from "./surface";

type Pen = CanvasRenderingContext2D;

/** Sprites are drawn in hundredths of a diameter, so that font sizes stay in the usual range. */
const UNIT = 100;
/** The smallest size, in pixels, at which a sprite gets a letter or a pattern. */
const MIN_LEGIBLE_SIZE = 11;
const MAX_CACHED = 600;
const RESCUE_SHELL = "#878787";
const RESCUE = "#ffe27a";
const RANDOM = "#b9b4dd";
const FLAT_COLOURS: Partial<Record<Look & string, string>> = { rescue: RESCUE, random: RANDOM };
/** The emblem on a special's ball, by the name of its look. */
const EMBLEMS: Record<string, string> = {
  "line blast": "M-42 0L-20-20V-7H20V-20L42 0L20 20V7H-20V20Z",
  "colour blast": "M10-36L-20 7H-3L-10 36L20-10H3Z",
  special: "M0-34L10-12 34-10 16 6 21 30 0 17-21 30-16 6-34-10-10-12Z",
};
const SPIKES =
  "M0-50L10-24 35-35 24-10 50 0 24 10 35 35 10 24 0 50-10 24-35 35-24 10-50 0-24-10-35-35-10-24Z";
const cache = new Map<string, HTMLCanvasElement>();
onThemeChange(() => cache.clear());

/** Returns a cached square image of `size` device pixels. Colour 0 is an empty cell. */
export function sprite(colour: number, look: Look, size: number): HTMLCanvasElement {
  const key = `${keyOf(colour, look)} ${size}`;
  if (cache.size > MAX_CACHED) cache.clear();
  const canvas = cache.get(key) ?? drawSprite(colour, look, size);
  cache.set(key, canvas);
  return canvas;
}

/** A string that differs for bubbles that are drawn differently. */
export function keyOf(colour: number, look: Look): string {
  return typeof look === "string" ? `${colour} ${look}` : JSON.stringify(look);
}

/** Returns a new decorative image of a bubble, for a button or a legend. */
export function icon(colour: number, look: Look = "plain"): HTMLCanvasElement {
  return Object.assign(drawSprite(colour, look, 72), { className: "bubble", ariaHidden: "true" });
}

/** A bubble's one colour, for pictures that are too small for sprites. */
export function flatColour(colour: number, look: Look): string {
  if (typeof look === "string") return FLAT_COLOURS[look] ?? swatch(colour & 0xff).fill;
  return `#${("stone" in look ? look.stone : look.special.rgb).toString(16).padStart(6, "0")}`;
}

function drawSprite(colour: number, look: Look, size: number): HTMLCanvasElement {
  const canvas = make("canvas", { width: Math.max(1, size), height: Math.max(1, size) });
  const pen = contextOf(canvas);
  pen.setTransform(size / UNIT, 0, 0, size / UNIT, size / 2, size / 2);
  const isLegible = size >= MIN_LEGIBLE_SIZE;
  if (typeof look !== "string") {
    if ("stone" in look) stone(pen, flatColour(colour, look), isLegible);
    else special(pen, look.special, isLegible);
  } else if (look === "rescue") {
    stone(pen, RESCUE_SHELL, isLegible);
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
  sphere(pen, fill, isLegible);
  if (isLegible) label(pen, colour, ink);
}

function sphere(pen: Pen, fill: string, isLegible: boolean): void {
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
}

/** Draws a special in the manner of `render`. A cover shows the bubble beneath it. */
function special(pen: Pen, look: SpecialLook, isLegible: boolean): void {
  const { name, count, colour } = look;
  const fill = flatColour(0, { special: look });
  const ink = colour === undefined ? "#ffffff" : swatch(colour).ink;
  if (name === "wildcard") {
    wheel(pen, 31, 32);
    circle(pen, 0, 0, 16);
    Object.assign(pen, { fillStyle: fill }).fill();
  } else if (name === "spike") {
    outlined(pen, SPIKES, fill, theme().ink);
  } else if (name === "crate") {
    frames(pen, count, fill, "#7a4a12");
    pen.stroke(new Path2D("M-40-40L40 40M40-40L-40 40"));
  } else if (name === "bomb") {
    outlined(pen, "M10-26L22-38 38-22 26-10Z", "#878787", fill);
    scaled(pen, 0.3, 34, -34, () => outlined(pen, SPIKES, "#ffd700", "#ff5f00"));
    scaled(pen, 0.86, -5, 6, () => sphere(pen, fill, isLegible));
    if (count > 1 && count < 100) scaled(pen, 1, -5, 8, () => write(pen, `${count}`, ink));
  } else if (colour !== undefined && (name === "ice" || name === "armour")) {
    scaled(pen, 0.8, 0, 0, () => ball(pen, occupied(colour), isLegible));
    if (name === "ice") frames(pen, count, "#dff6ff55", "#3aa5d9");
    else ring(pen, "#667085", 7 + 6 * Math.min(count, 3), []);
    if (name === "ice") outlined(pen, "M-36-10L-10-36M-36 8L-28 0", "#fff", "#fff");
  } else {
    sphere(pen, fill, isLegible);
    Object.assign(pen, { fillStyle: ink }).fill(new Path2D(EMBLEMS[name]));
  }
}

/** A square for each of the outer three layers, one inside another. */
function frames(pen: Pen, layers: number, fillStyle: string, strokeStyle: string): void {
  Object.assign(pen, { fillStyle, strokeStyle, lineWidth: 5 });
  for (const half of [44, 34, 24].slice(0, layers)) {
    pen.beginPath();
    pen.roundRect(-half, -half, 2 * half, 2 * half, 14);
    pen.fill();
    pen.stroke();
  }
}

function outlined(pen: Pen, path: string, fillStyle: string, strokeStyle: string): void {
  Object.assign(pen, { fillStyle, strokeStyle, lineWidth: 4, lineJoin: "round", lineCap: "round" });
  pen.fill(new Path2D(path));
  pen.stroke(new Path2D(path));
}

function scaled(pen: Pen, scale: number, x: number, y: number, draw: () => void): void {
  pen.save();
  pen.transform(scale, 0, 0, scale, x, y);
  draw();
  pen.restore();
}

/** Draws a stone. The facets distinguish it from a grey bubble. */
function stone(pen: Pen, fill: string, isLegible: boolean): void {
  pen.fillStyle = fill;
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
  wheel(pen, 41, 12);
  if (isLegible) write(pen, "?", theme().ink);
}

function wheel(pen: Pen, radius: number, lineWidth: number): void {
  for (const [index, colour] of [..."053214"].entries()) {
    pen.beginPath();
    pen.arc(0, 0, radius, (index * TAU) / 6, ((index + 1) * TAU) / 6);
    Object.assign(pen, { strokeStyle: swatch(colour.charCodeAt(0)).fill, lineWidth }).stroke();
  }
}

function label(pen: Pen, colour: number, ink: string): void {
  const shape = shapeOf(colour);
  if (!shape) return void write(pen, labelOf(colour), ink);
  pen.scale(2, 2);
  Object.assign(pen, { fillStyle: ink }).fill(new Path2D(shape), "evenodd");
}

function write(pen: Pen, text: string, fillStyle: string): void {
  Object.assign(pen, { fillStyle, font: `600 48px ${FONT}`, textAlign: "center" });
  pen.fillText(text, 0, 15, 70);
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
  scaled(pen, 0.66, 0, -10, () => ball(pen, colour, true));
}
