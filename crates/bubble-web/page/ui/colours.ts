// Names and symbols that identify a colour without relying on its hue. A contest case's colours
// have letters, and a level's have shapes.

import type { Look, SpecialLook } from "#wasm";

/** The colours 0 to 7. Each shape is an SVG path with coordinates from -10 to 10. */
const LEVEL_COLOURS = [
  { name: "red heart", path: "M0 9C-16-2-7-14 0-5C7-14 16-2 0 9Z" },
  { name: "blue ring", path: "M0-9A9 9 0 1 0 .01-9ZM0-4.5A4.5 4.5 0 1 1-.01-4.5Z" },
  { name: "green triangle", path: "M0-10L9.5 7H-9.5Z" },
  { name: "yellow star", path: "M0-11L3-4 10.5-3.4 4.8 1.6 6.5 9 0 5-6.5 9-4.8 1.6-10.5-3.4-3-4Z" },
  { name: "purple diamond", path: "M0-11L8.5 0 0 11-8.5 0Z" },
  { name: "orange square", path: "M-7-7H7V7H-7Z" },
  { name: "cyan cross", path: "M-3-9H3V-3H9V3H3V9H-3V3H-9V-3H-3Z" },
  { name: "pink moon", path: "M3-9A9.5 9.5 0 1 0 9 4A8 8 0 0 1 3-9Z" },
];

function levelColour(colour: number): { name: string; path: string } | undefined {
  return LEVEL_COLOURS[colour - "0".charCodeAt(0)];
}

export function shapeOf(colour: number): string | undefined {
  return levelColour(colour)?.path;
}

export function isSpecial(look: Look): look is { special: SpecialLook } {
  return typeof look !== "string" && "special" in look;
}

/** The name of a cell's content, for labels and screen readers. Colour 0 is an empty cell. */
export function nameOf(colour: number, look: Look = "plain"): string {
  if (typeof look !== "string") {
    if ("stone" in look) return "stone";
    const { name, colour: hidden } = look.special;
    return hidden === undefined ? name : `${name} with ${nameOf(occupied(hidden))}`;
  }
  if (look === "rescue" || look === "random") return look;
  if (colour === 0) return "empty";
  return levelColour(colour)?.name ?? `“${labelOf(colour)}”`;
}

/**
 * Converts a bubble's colour for `nameOf` and `sprite`, which use 0 for an empty cell. A level may
 * use the byte 0 as a colour, so that becomes 256.
 */
export function occupied(colour: number): number {
  return colour || 0x100;
}

/** Like `occupied`, for a colour that is spelled as on a board: `r`, or `\x07`. */
export function parseColour(text: string): number {
  return occupied(text.length === 1 ? text.charCodeAt(0) : Number.parseInt(text.slice(2), 16));
}

/** The colour's character, or its byte value if the character is not printable. */
export function labelOf(colour: number): string {
  return colour > 0x20 && colour < 0x7f ? String.fromCharCode(colour) : `${colour & 0xff}`;
}
