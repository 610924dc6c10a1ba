// The level's goals, each with a bar that shows the progress towards it.

import type { Game, Goal } from "bubble-game";
import { byId, make } from "../ui/dom";
import { iconOf } from "./looks";
import { describeProgress, hasGoal } from "./words";

/** `start` is the game before its first shot. */
export function drawGoals(game: Game, start: Game): void {
  // Without scrolling, the board itself shows how near it is to being cleared.
  const isShown = hasGoal(game) || game.rules.visible_rows !== 0;
  const items = game.goals.map((goal, index) => {
    const max = Math.max(1, start.goals[index]?.left ?? 0, goal.left);
    const label = describeProgress(goal, start);
    const bar = make("progress", { max, value: max - goal.left, ariaHidden: "true" });
    return make("li", {}, ...iconsOf(goal, start), make("span", {}, label), bar);
  });
  byId("goals").replaceChildren(...(isShown ? items : []));
}

const MAX_ICONS = 3;

function iconsOf(goal: Goal, start: Game): HTMLCanvasElement[] {
  if (goal.kind !== "collect") return [];
  return goal.colours.slice(0, MAX_ICONS).map((colour) => iconOf(start, colour));
}
