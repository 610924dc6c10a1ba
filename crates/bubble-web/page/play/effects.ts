// The animations after a shot lands: bubbles pop wave by wave, others fall, and a count appears.

import type { Bubble, Turn } from "bubble-game";
import { swatch } from "#wasm";
import { parseColour } from "../ui/colours";
import { clamp } from "../ui/dom";
import { circle, type Point, TAU, theme } from "../ui/surface";
import { drawBubble, drawText } from "./draw";

export interface Effect {
  /** When the effect ends, in seconds after the landing. */
  end: number;
  draw(pen: CanvasRenderingContext2D, seconds: number): void;
}

/**
 * The seconds between waves. They shrink if all waves together would take longer than `ALL_WAVES`.
 */
const WAVE = 0.06;
const ALL_WAVES = 0.7;
const POP = 0.35;
const FALL = 1;
const GRAVITY = 34;
const SPARKS = 7;

export function effectsOf({ popped, dropped, flight }: Turn, width: number): Effect[] {
  if (popped.length === 0) return [];
  const lastWave = Math.max(...popped.map(({ wave }) => wave));
  const interval = Math.min(WAVE, ALL_WAVES / lastWave);
  return [
    ...dropped.map((bubble) => fall(bubble, (lastWave + 1.5) * interval)),
    ...popped.map((bubble) => pop(bubble, (bubble.wave + 0.5) * interval)),
    count(
      { x: clamp(flight.landing.x, 1, width - 1), y: flight.landing.y },
      popped.length + dropped.length,
    ),
  ];
}

function pop(bubble: Bubble, start: number): Effect {
  const { fill } = swatch(parseColour(bubble.colour) & 0xff);
  const twist = Math.random();
  return {
    end: start + POP,
    draw(pen, seconds) {
      const progress = Math.max(0, (seconds - start) / POP);
      if (progress < 0.3) {
        pen.globalAlpha = 1 - progress / 0.3;
        drawBubble(pen, bubble.colour, bubble, 1 + progress);
      }
      if (progress === 0) return;
      const reach = 0.4 + 0.6 * Math.sqrt(progress);
      Object.assign(pen, { globalAlpha: 1 - progress, fillStyle: fill, strokeStyle: fill });
      circle(pen, bubble.x, bubble.y, 0.7 * reach);
      Object.assign(pen, { lineWidth: 0.1 * (1 - progress) }).stroke();
      for (let spark = 0; spark < SPARKS; spark++) {
        const angle = (twist + spark / SPARKS) * TAU;
        const [x, y] = [bubble.x + reach * Math.cos(angle), bubble.y + reach * Math.sin(angle)];
        circle(pen, x, y + 0.4 * progress ** 2, 0.11 * (1 - progress / 2));
        pen.fill();
      }
    },
  };
}

function fall(bubble: Bubble, start: number): Effect {
  const drift = 3 * (Math.random() - 0.5);
  const hop = 1 + 3 * Math.random();
  return {
    end: start + FALL,
    draw(pen, seconds) {
      const time = Math.max(0, seconds - start);
      pen.globalAlpha = Math.min(1, 5 * (1 - time / FALL));
      const y = bubble.y - hop * time + (GRAVITY * time ** 2) / 2;
      drawBubble(pen, bubble.colour, { ...bubble, x: bubble.x + drift * time, y });
    },
  };
}

function count({ x, y }: Point, removed: number): Effect {
  const end = 0.9;
  const size = Math.min(1.1, 0.5 + removed / 30);
  return {
    end,
    draw(pen, seconds) {
      pen.globalAlpha = Math.min(1, 3 * (1 - seconds / end), 8 * seconds);
      drawText(pen, `+${removed}`, { x, y: y + 0.6 - seconds }, size, theme().ink, "outlined");
    },
  };
}
