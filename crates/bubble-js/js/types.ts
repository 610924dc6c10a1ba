// The package's public types. `src/json.rs` writes the values.

/** One element of a pack's `levels`. Any other keys are yours, and are ignored. */
export interface Level {
  readonly name?: string | null;
  /** The rules that differ from their defaults, such as `{ may_swap: true }`. */
  readonly rules?: Readonly<Record<string, unknown>> | null;
  /** A header such as `"12x8 alternating"`, and then one string for each row. */
  readonly board: readonly string[];
}

/** A colour as a board spells it: one character such as `"r"`, or a byte like `"\\x07"`. */
export type Colour = string;

/**
 * A point on the screen, measured in bubble diameters. `x` runs right from the left wall, and `y`
 * runs down from the centres of the screen's top row. So the screen's top edge is at -0.5.
 */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A cell of the board. Rows count from 0 at the ceiling, and columns from 0 at the left. */
export interface Cell {
  readonly row: number;
  readonly col: number;
}

/** A bubble, with its cell and the point at its centre. */
export interface Bubble extends Cell, Point {
  readonly colour: Colour;
  /** A stone never pops, but it can drop. */
  readonly isStone: boolean;
  /** Whether the level's rule `specials` says how this bubble behaves. */
  readonly isSpecial: boolean;
  /** Whether a goal asks for this bubble, or the colour that it hides, to be collected. */
  readonly isTarget: boolean;
  /** The colour beneath a cover, such as ice. */
  readonly hides?: Colour;
}

/** How a special bubble behaves, as in a pack. A key that has its default is left out. */
export interface Special {
  /** The colour of the groups that it joins, or `"any"`. */
  readonly matches?: Colour;
  /** What else triggers it. */
  readonly on?: readonly ("touch" | "near" | "blast")[];
  /** What it blasts. A number is a distance in cells. */
  readonly blast?: number | "row" | "colour" | "shot";
  /** The colour that it leaves behind. */
  readonly becomes?: Colour;
  /** The percentage of shots that are dealt as this special. */
  readonly chance?: number;
}

/** Every rule under its key in a pack, such as `may_swap`. */
export type Rules = Readonly<Record<string, string | number | boolean | null>> & {
  readonly specials: Readonly<Record<Colour, Special>>;
};

/** The walls, the ceiling and the cannon, in the coordinates of {@link Point}. */
export interface Field {
  /** The `x` of the right wall. */
  readonly width: number;
  /** The `y` of the ceiling's underside. It is less than -0.5 while it is scrolled out of view. */
  readonly ceiling: number;
  /** The `y` of the bottom edge of the screen's last row. */
  readonly line: number;
  /** Where a shot starts. The cannon never moves. */
  readonly cannon: Point;
  /** How many degrees the cannon can turn to either side. */
  readonly maxAngle: number;
  /** How many rows are above the screen. It is always 0 in a level that does not scroll. */
  readonly rowsAbove: number;
  /** How many empty rows are below the screen. Once there are none, crossing `line` loses. */
  readonly rowsBelow: number;
}

export type Status = "playing" | "won" | "lost";

/** Why a game was lost: a bubble is below the field, no shot is left, or no colour is left to deal. */
export type Loss = "overflowed" | "outOfShots" | "nothingToDeal";

/** Something that the player must do to win. It is met when `left` is 0. */
export type Goal =
  /** Clear the board. `left` counts the bubbles, without stones. */
  | { readonly kind: "clear"; readonly left: number }
  /** Have `cells` empty cells in the top row. `left` counts those that are still to be emptied. */
  | { readonly kind: "topRow"; readonly cells: number; readonly left: number }
  /** Remove every bubble of `colours`. `left` counts those that are on the board. */
  | { readonly kind: "collect"; readonly colours: readonly Colour[]; readonly left: number };

/** What pushes the bubbles down a row at regular intervals. */
export interface Pressure {
  /** Either the ceiling comes down, or a new row comes in at the top. */
  readonly kind: "ceiling" | "newRow";
  /** Whether only shots that pop nothing are counted. */
  readonly missesOnly: boolean;
  /** The number of shots from one push to the next. */
  readonly every: number;
  /** The number of shots until the next push. At 1, the loaded bubble brings it. */
  readonly left: number;
}

/** The path of a shot. */
export interface Flight {
  /** The cannon, each bounce off a wall, and the point where the shot stops. */
  readonly points: readonly Point[];
  /** The length of the path, in diameters. */
  readonly length: number;
  /** The shot, in the cell that it snaps to. */
  readonly landing: Bubble;
}

export interface PoppedBubble extends Bubble {
  /**
   * The shot's group pops outwards: the shot is in wave 0, the bubbles that touch it are in wave 1,
   * and so on. Blasts follow, and each hits in the wave after its own.
   */
  readonly wave: number;
}

/** A special that went off, as it was before the turn. */
export interface TriggeredBubble extends PoppedBubble {
  /** The bubble that it left behind. If there is none, it is also among those that popped. */
  readonly becomes: Bubble | null;
  /** The cells that its blast reached, including empty ones. */
  readonly blast: readonly (Cell & Point)[];
}

/** What a shot or an edit did to the other bubbles. */
export interface Fallout {
  /** The bubbles that lost their hold on the ceiling, at the points where they hung. */
  readonly dropped: readonly Bubble[];
  /**
   * How far the remaining bubbles then moved down the screen, in diameters, because of pressure or
   * scrolling. It is negative if they scrolled up.
   */
  readonly shift: number;
}

/** What one shot did. All its cells and points are from before the {@link Fallout.shift | shift}. */
export interface Turn extends Fallout {
  readonly flight: Flight;
  /** The bubbles that popped, including the shot, in the order of their waves. */
  readonly popped: readonly PoppedBubble[];
  /** The specials that went off, in the order of their waves. */
  readonly triggered: readonly TriggeredBubble[];
  /** The game's status after the turn. */
  readonly status: Status;
}

/** A cell's new content. A `colour` of `null` empties the cell. */
export interface CellChange extends Cell {
  readonly colour: Colour | null;
}
