// The animations after a shot lands: bubbles pop and specials go off wave by wave, others fall,
// and a count appears.

import type { Bubble, Game, TriggeredBubble, Turn } from "bubble-game";
import { parseColour } from "../ui/colours";
import { clamp } from "../ui/dom";
import { flatColour } from "../ui/sprites";
import { circle, type Point, TAU, theme } from "../ui/surface";
import { drawBubble, drawText } from "./draw";
import { lookOf } from "./looks";

export interface Effect {
  /** When the effect ends, in seconds after the landing. */
  end: number;
  draw(pen: CanvasRenderingContext2D, seconds: number): void;
}

/**
 * The seconds between waves. They shrink if all waves together would take longer than `ALL_WAVES`.
 */
const WAVE = 0.06;
/** With specials the waves are slower, so that the player can see what sets off what. */
const SPECIAL_WAVE = 0.14;
const ALL_WAVES = 0.7;
const POP = 0.35;
const FLASH = 0.45;
const FALL = 1;
const GRAVITY = 34;
const SPARKS = 7;

export function effectsOf({ popped, triggered, dropped, flight }: Turn, game: Game): Effect[] {
  // The old picture of a special that changes bursts, and so uncovers the new one on the board.
  const bursting = [...popped, ...triggered.filter(({ becomes }) => becomes)];
  const lastWave = Math.max(0, ...bursting.map(({ wave }) => wave));
  const interval = Math.min(triggered.length > 0 ? SPECIAL_WAVE : WAVE, ALL_WAVES / lastWave);
  const at = { x: clamp(flight.landing.x, 1, game.field.width - 1), y: flight.landing.y };
  const removed = popped.length + dropped.length;
  return [
    ...dropped.map((bubble) => fall(game, bubble, (lastWave + 1.5) * interval)),
    ...bursting.map((bubble) => pop(game, bubble, (bubble.wave + 0.5) * interval)),
    ...triggered.map((special) => flash(special, (special.wave + 0.5) * interval)),
    ...(removed > 0 ? [count(at, removed)] : []),
  ];
}

/** Lights up the cells that a special's blast reaches. */
function flash({ blast }: TriggeredBubble, start: number): Effect {
  return {
    end: start + FLASH,
    draw(pen, seconds) {
      const progress = (seconds - start) / FLASH;
      if (progress < 0) return;
      Object.assign(pen, { globalAlpha: 0.85 * (1 - progress), fillStyle: "#ffb020" });
      for (const { x, y } of blast) {
        circle(pen, x, y, 0.35 + 0.3 * Math.sqrt(progress));
        pen.fill();
      }
    },
  };
}

function pop(game: Game, bubble: Bubble, start: number): Effect {
  const fill = flatColour(parseColour(bubble.colour), lookOf(game, bubble.colour));
  const twist = Math.random();
  return {
    end: start + POP,
    draw(pen, seconds) {
      const progress = Math.max(0, (seconds - start) / POP);
      if (progress < 0.3) {
        pen.globalAlpha = 1 - progress / 0.3;
        drawBubble(pen, game, bubble.colour, bubble, 1 + progress);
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

function fall(game: Game, bubble: Bubble, start: number): Effect {
  const drift = 3 * (Math.random() - 0.5);
  const hop = 1 + 3 * Math.random();
  return {
    end: start + FALL,
    draw(pen, seconds) {
      const time = Math.max(0, seconds - start);
      pen.globalAlpha = Math.min(1, 5 * (1 - time / FALL));
      const y = bubble.y - hop * time + (GRAVITY * time ** 2) / 2;
      drawBubble(pen, game, bubble.colour, { x: bubble.x + drift * time, y });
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
