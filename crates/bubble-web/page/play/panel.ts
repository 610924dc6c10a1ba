// Draws a game's numbers and buttons, and the card that appears when it ends.

import type { Game } from "bubble-game";
import type { Rating } from "#wasm";
import type { Progress } from "../jobs/messages";
import { byId, setEnabled, setText } from "../ui/dom";
import { drawGoals } from "./goals";
import { drawSpecials } from "./specials";
import { starsLabel, starsText } from "./stars";
import * as words from "./words";

export interface PanelState {
  game: Game;
  /** The same game before its first shot. */
  start: Game;
  title: string;
  best: number | undefined;
  rating: Progress<Rating> | undefined;
  /** The stars that a win in this many shots earns, if that is known yet. */
  stars: number | undefined;
  /** Why `validate` would refuse the level. */
  fault: string | undefined;
  /** How many levels follow this one, if it is in a list. */
  levelsAfter: number | undefined;
  isFromDesign: boolean;
}

const ENDINGS = {
  won: "Cleared!",
  overflowed: "Over the line",
  outOfShots: "Out of shots",
  nothingToDeal: "Nothing left to fire",
};

export function focusArena(): void {
  byId("arena").focus({ preventScroll: true });
}

export function drawPanel(state: PanelState, isAwaitingHint: boolean): void {
  const { game, start, title, best, rating, fault, isFromDesign } = state;
  const { shots, shotsLeft, pressure, rules, status } = game;
  setText("level-title", title);
  setText("shots", shots);
  setFigure("shots-left", shotsLeft);
  setFigure("until-ceiling", pressure?.left);
  if (pressure) setText("pressure-name", `${words.namePressure(pressure)} in`);
  setText("best", best ?? "–");
  setText("rules", words.describeRules(start));
  setText("level-fault", fault ? `This level is not valid: it has ${fault}.` : "");
  setText("how-to-win", words.describeHowToPlay(start));
  drawGoals(game, start);
  drawSpecials(start);
  setText("goal", words.describeStars(game, rating));
  for (const id of ["hint", "swap"]) setEnabled(id, status === "playing");
  byId("hint").ariaBusy = `${isAwaitingHint}`;
  byId("swap").hidden = !rules.may_swap;
  byId("back-to-design").hidden = !isFromDesign;
  byId("edit-level").hidden = isFromDesign;
}

function setFigure(id: string, figure: number | undefined): void {
  setText(id, figure ?? "");
  byId(id).parentElement?.toggleAttribute("hidden", figure === undefined);
}

export function drawEnding(state: PanelState, isShown: boolean): void {
  const { game, best, rating, stars, levelsAfter, isFromDesign } = state;
  const { status, shots } = game;
  const ending = byId("ending");
  const wasHidden = ending.hidden;
  if (!isShown && ending.contains(document.activeElement)) focusArena();
  ending.hidden = !isShown;
  if (status === "playing" || !isShown) return;

  const isWon = status === "won";
  const title = isWon && words.hasGoal(game) ? "Goal reached!" : ENDINGS[game.loss ?? "won"];
  setText("ending-title", shots === 0 ? "Nothing to play" : title);
  setText("ending-stars", starsText(stars));
  byId("ending-stars").ariaLabel = starsLabel(stars);
  byId("ending-stars").hidden = !isWon || shots === 0;
  const last = isWon && levelsAfter === 0 ? " That was the last level." : "";
  setText("ending-text", words.describeEnd(game, best, stars, rating) + last);
  const goesOn = isWon && Boolean(levelsAfter);
  byId("ending-next").hidden = !goesOn;
  byId("ending-next").classList.toggle("primary", goesOn);
  byId("ending-again").classList.toggle("primary", !goesOn);
  byId("ending-undo").hidden = isWon || shots === 0;
  byId("ending-design").hidden = !isFromDesign;
  // Focus the card instead of a button, which the next press of Space would activate.
  if (wasHidden) ending.focus({ preventScroll: true });
}
