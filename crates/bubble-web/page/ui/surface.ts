// A canvas that follows its element's size and the colour scheme, and draws at most once a frame.

export interface Theme {
  ink: string;
  muted: string;
  line: string;
  card: string;
  accent: string;
  onAccent: string;
  danger: string;
  caution: string;
  ceiling: string;
}

export interface Point {
  x: number;
  y: number;
}

export const FONT = "system-ui, sans-serif";
export const TAU = 2 * Math.PI;

let current: Theme | undefined;
const darkMode = matchMedia("(prefers-color-scheme: dark)");
darkMode.addEventListener("change", () => {
  current = undefined;
});

/** The page's CSS colours. Returns the same object until the colour scheme changes. */
export function theme(): Theme {
  const colour = (name: string) => getComputedStyle(document.body).getPropertyValue(`--${name}`);
  current ??= {
    ink: colour("ink"),
    muted: colour("muted"),
    line: colour("line"),
    card: colour("card"),
    accent: colour("accent"),
    onAccent: colour("on-accent"),
    danger: colour("danger"),
    caution: colour("caution"),
    ceiling: colour("ceiling"),
  };
  return current;
}

export function onThemeChange(action: () => void): void {
  darkMode.addEventListener("change", action);
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

export function circle(pen: CanvasRenderingContext2D, x: number, y: number, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, Math.max(0, radius), 0, TAU);
}

export class Surface {
  /** The size in CSS pixels, which is also the unit that `draw` uses. */
  width = 0;
  height = 0;
  private isPending = false;

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly draw: (pen: CanvasRenderingContext2D) => void,
  ) {
    new ResizeObserver(() => {
      [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
      canvas.width = Math.round(this.width * devicePixelRatio);
      canvas.height = Math.round(this.height * devicePixelRatio);
      this.paint();
    }).observe(canvas);
    onThemeChange(() => this.invalidate());
  }

  invalidate(): void {
    if (this.isPending) return;
    this.isPending = true;
    requestAnimationFrame(() => {
      this.isPending = false;
      this.paint();
    });
  }

  pointOf(event: MouseEvent): Point {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  private paint(): void {
    if (this.width === 0 || this.height === 0) return;
    const pen = contextOf(this.canvas);
    pen.resetTransform();
    pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    pen.save();
    pen.scale(devicePixelRatio, devicePixelRatio);
    this.draw(pen);
    pen.restore();
  }
}
