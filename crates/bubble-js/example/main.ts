// A whole game on a canvas. Click to fire, and right-click to swap the two bubbles.

import { type Bubble, Game, type Goal, init, type Point, pointAlong, type Turn } from "bubble-game";
import pack from "./levels.json";

/** The engine measures everything in bubble diameters. This is one diameter in pixels. */
const PIXELS = 60;
const FLIGHT_SPEED = 25;
const SETTLE_SECONDS = 0.5;
const FILLS: Record<string, string> = { r: "#f45b69", g: "#3ec97a", b: "#4aa8ff", y: "#ffd84a" };

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const status = document.querySelector("#status") as HTMLElement;
const pen = canvas.getContext("2d") as CanvasRenderingContext2D;

let levelIndex = 0;
let game: Game;
let angle = 0;
/** The turn that is being animated, with the game as it was before the shot. */
let animation: { before: Game; turn: Turn; start: number } | undefined;

function startLevel(index: number): void {
  levelIndex = index % pack.levels.length;
  game = new Game(pack.levels[levelIndex], levelIndex + 1);
  const { width, cannon } = game.field;
  canvas.width = width * PIXELS;
  canvas.height = (cannon.y + 1.5) * PIXELS;
  // The top row's centres are at y = 0, which is half a bubble below the canvas's top edge.
  pen.setTransform(PIXELS, 0, 0, PIXELS, 0, PIXELS / 2);
  pen.font = "bold 0.6px sans-serif";
  pen.textAlign = "center";
}

function aimAt(event: MouseEvent): void {
  const scale = game.field.width / canvas.clientWidth;
  angle = game.angleTowards({ x: event.offsetX * scale, y: event.offsetY * scale - 0.5 });
}

function drawCircle({ x, y }: Point, radius: number, fill: string): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = fill;
  pen.fill();
}

/** Draws a bubble. One that has no fill, such as a special, shows its character. */
function drawBubble(colour: string, at: Point & { hides?: string }, size = 1): void {
  drawCircle(at, 0.47 * size, FILLS[at.hides ?? colour] ?? "#aab");
  drawCircle({ x: at.x - 0.15 * size, y: at.y - 0.17 * size }, 0.1 * size, "#fff8");
  pen.fillStyle = "#223";
  if (!FILLS[colour]) pen.fillText(colour, at.x, at.y + 0.2);
}

function drawBubbles(bubbles: readonly Bubble[], offset = 0): void {
  for (const bubble of bubbles) drawBubble(bubble.colour, { ...bubble, y: bubble.y + offset });
}

function drawBoard({ allBubbles, field }: Game, offset = 0): void {
  pen.fillStyle = "#596087";
  pen.fillRect(0, field.ceiling + offset, field.width, -100);
  pen.fillRect(0, field.line, field.width, 0.04);
  drawBubbles(allBubbles, offset);
}

function drawGuide(): void {
  const flight = game.aim(angle);
  if (!flight) return;
  for (let distance = 1; distance < flight.length; distance += 0.4) {
    drawCircle(pointAlong(flight, distance), 0.05, "#fff");
  }
  drawCircle(flight.landing, 0.3, "#fff4");
}

/** Draws a turn at a moment of its animation, and returns false once that is over. */
function drawTurn(before: Game, { flight, popped, dropped, shift }: Turn, time: number): boolean {
  const sinceLanding = time - flight.length / FLIGHT_SPEED;
  if (sinceLanding < 0) {
    drawBoard(before);
    drawBubble(flight.landing.colour, pointAlong(flight, time * FLIGHT_SPEED));
    return true;
  }
  // The game has already moved on by `shift`, so the board slides in from where it was.
  const progress = Math.min(1, sinceLanding / SETTLE_SECONDS);
  drawBoard(game, -shift * (1 - progress) ** 2);
  for (const bubble of popped) {
    const size = 1 + 0.2 * bubble.wave - 4 * progress;
    if (size > 0) drawBubble(bubble.colour, bubble, Math.min(1, size));
  }
  drawBubbles(dropped, game.field.cannon.y * progress ** 2);
  return progress < 1;
}

function describeGoal(goal: Goal): string {
  if (goal.kind === "topRow") return `open ${goal.left} more top cells`;
  return `${goal.left} to ${goal.kind}`;
}

function describeGame(): string {
  if (game.status === "won") return "You won! Click for the next level.";
  if (game.status === "lost") return "You lost. Click to try again.";
  const parts = game.goals.map(describeGoal);
  if (game.shotsLeft !== undefined) parts.push(`${game.shotsLeft} shots left`);
  if (game.pressure) parts.push(`down a row in ${game.pressure.left}`);
  return `${pack.levels[levelIndex].name}: ${parts.join(", ")}`;
}

function drawFrame(): void {
  const { width, cannon } = game.field;
  pen.clearRect(0, -0.5, width, cannon.y + 2);
  if (animation) {
    const seconds = (performance.now() - animation.start) / 1000;
    if (!drawTurn(animation.before, animation.turn, seconds)) animation = undefined;
  } else {
    drawBoard(game);
    drawGuide();
    const text = describeGame();
    if (status.textContent !== text) status.textContent = text;
  }
  if (game.loaded) drawBubble(game.loaded, cannon);
  if (game.next) drawBubble(game.next, { x: cannon.x - 1.5, y: cannon.y + 0.3 }, 0.7);
  canvas.ariaBusy = String(animation !== undefined);
  requestAnimationFrame(drawFrame);
}

await init();
startLevel(0);
drawFrame();

canvas.addEventListener("pointermove", aimAt);
canvas.addEventListener("click", (event) => {
  if (animation) return;
  if (game.status === "playing") {
    aimAt(event);
    const before = game.clone();
    animation = { before, turn: game.fire(angle), start: performance.now() };
    canvas.ariaBusy = "true";
  } else {
    startLevel(game.status === "won" ? levelIndex + 1 : levelIndex);
  }
});
canvas.addEventListener("contextmenu", (event) => {
  event.preventDefault();
  if (game.status === "playing" && game.rules.may_swap) game.swap();
});
