// Stars are worked out from the shots and the bot's median, which a later release may improve.

import type { Rating } from "#wasm";

/** The most shots that earn two stars, and three. If the bot never won, any win earns three. */
export function starLimits({ median }: Pick<Rating, "median">): { two: number; three: number } {
  return { two: Math.floor(1.5 * (median ?? Infinity)), three: median ?? Infinity };
}

/** A win on a level that cannot be rated earns one star. */
export function starsOf(shots: number, rating: Pick<Rating, "median"> | undefined): number {
  if (!rating) return 1;
  const { two, three } = starLimits(rating);
  return shots <= three ? 3 : shots <= two ? 2 : 1;
}

/** `stars` is undefined while the level is being rated. */
export function starsText(stars: number | undefined): string {
  return stars === undefined ? "…" : "★".repeat(stars).padEnd(3, "☆");
}

export function starsLabel(stars: number | undefined): string {
  return stars === undefined ? "won, not rated yet" : `${stars} ${stars === 1 ? "star" : "stars"}`;
}
