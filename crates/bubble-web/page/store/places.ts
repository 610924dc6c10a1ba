// A view has a place for each piece of work, such as the user's own and a link's, so that one
// never replaces another. Each place is a slice, with its own undo. A new tab shows the user's own.

import type { Slice } from "./slice";
import { readInTab, writeInTab } from "./tab";

export class Places<State, Other extends string> {
  shown: "own" | Other = "own";
  private readonly listeners: (() => void)[] = [];

  constructor(
    private readonly view: string,
    readonly slices: Record<"own" | Other, Slice<State>>,
  ) {
    const stored = readInTab(`bubble.place.${view}`);
    if (typeof stored === "string" && stored in slices) this.shown = stored as Other;
  }

  /** The slice that is shown. */
  get slice(): Slice<State> {
    return this.slices[this.shown];
  }

  show(place: "own" | Other): void {
    this.shown = place;
    writeInTab(`bubble.place.${this.view}`, place);
    for (const draw of this.listeners) draw();
  }

  /** Calls `draw` when any place changes, or another place is shown. */
  subscribe(draw: () => void): void {
    this.listeners.push(draw);
    for (const slice of Object.values<Slice<State>>(this.slices)) slice.subscribe(draw);
  }

  canMove(direction: -1 | 1): boolean {
    return this.slice.canMove(direction);
  }

  move(direction: -1 | 1): void {
    this.slice.move(direction);
  }
}
