// Each view keeps its state in a slice: a JSON value that survives a reload, has an undo history,
// and is kept in step with other tabs.

import * as v from "valibot";
import { byId } from "../ui/dom";
import { warn } from "../ui/notice";
import { Database } from "./database";
import { chunksOf, History, isSame } from "./history";
import { saveMakingRoom, shareQuota } from "./space";

export function warnOfOlderWork(): void {
  warn("Some of your saved work could not be read. It stays in storage, as “bubble.save”.");
}

const Version1 = v.looseObject({ version: v.literal(1) });
const NO_SAVE = '{"version":1}';
/** The databases whose last write failed. */
const unsaved = new Set<string>();

export type UserChange = "edit" | "undo or redo";

export interface SliceOptions<State> {
  /** The name of the slice's database. Changing it, or the schema, changes the save format. */
  name: string;
  /** Validates everything that is read from storage. A state is plain JSON, and is immutable. */
  schema: v.GenericSchema<unknown, State>;
  initial: State;
  /** Builds the first state from a version 1 save. It may throw. The schema checks the result. */
  fromVersion1?: (save: Record<string, unknown>) => unknown;
  /**
   * If true, tabs share the undo steps, but a tab has its own present step once it calls `pin`.
   * Otherwise all tabs show the same state.
   */
  isPerTab?: boolean;
}

export class Slice<State> {
  state: State;
  private history: History;
  private readonly database: Database;
  private readonly otherTabs: BroadcastChannel;
  private readonly listeners: (() => void)[] = [];
  private readonly userListeners: ((change: UserChange) => void)[] = [];
  /** Identifies the gesture, such as a brush stroke, that made the present step. */
  private gesture: unknown;
  /**
   * Whether `state` differs from the present step, because that step is damaged or another tab
   * changed it. The next change then makes a new step instead of overwriting it.
   */
  private isDetached = false;

  static async open<State>(options: SliceOptions<State>): Promise<Slice<State>> {
    const slice = new Slice(options);
    const loaded = await slice.database.load([]).catch(() => undefined);
    if (loaded) slice.history = loaded;
    else slice.migrate();
    slice.readPresent();
    slice.otherTabs.onmessage = () => slice.loadOtherTabsChanges();
    // A page restored from the back/forward cache has missed the other tabs' messages.
    addEventListener("pageshow", ({ persisted }) => persisted && slice.loadOtherTabsChanges());
    addEventListener("beforeunload", (event) => {
      if (slice.database.isSaved) return;
      event.preventDefault();
      // Chrome before version 119 asks only if this is set.
      event.returnValue = true;
    });
    return slice;
  }

  private constructor(private readonly options: SliceOptions<State>) {
    this.state = options.initial;
    this.history = History.of(JSON.stringify(this.state));
    this.database = new Database(options.name, options.isPerTab ?? false);
    shareQuota(this.database);
    this.otherTabs = new BroadcastChannel(this.database.name);
  }

  /** Calls `draw` after each change, by this tab or another. */
  subscribe(draw: () => void): void {
    this.listeners.push(draw);
  }

  /** Calls `listener` after each change that this tab makes, before any `draw`. */
  onUserChange(listener: (change: UserChange) => void): void {
    this.userListeners.push(listener);
  }

  /** Adds an undo step. Consecutive commits with the same `gesture` are merged into one step. */
  commit(state: State, gesture: unknown = Symbol()): void {
    const isNewStep = gesture !== this.gesture || this.isDetached;
    if (!this.history.write(JSON.stringify(state), isNewStep)) return;
    this.gesture = gesture;
    this.change(state);
  }

  /** Changes the state without adding an undo step, as for a selection or a score. */
  amend(state: State): void {
    if (this.history.write(JSON.stringify(state), this.isDetached)) this.change(state);
  }

  /** Stops following the other tabs' changes, if the slice `isPerTab`. */
  pin(): void {
    this.database.pin();
  }

  canMove(direction: -1 | 1): boolean {
    return this.history.neighbour(direction) !== undefined;
  }

  /** Undoes (-1) or redoes (1) one step. */
  move(direction: -1 | 1): void {
    const step = this.history.neighbour(direction);
    if (!step) return;
    this.history.present = step;
    this.readPresent();
    this.save();
    this.notify("undo or redo");
  }

  /** The present step as `schema` reads it, for a migration. Undefined if it does not fit. */
  readAs<Old>(schema: v.GenericSchema<unknown, Old>): Old | undefined {
    const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), this.history.text);
    return result.success ? result.output : undefined;
  }

  private change(state: State): void {
    this.state = state;
    this.isDetached = false;
    if (this.history.trim()) warn("To make room, Undo has forgotten the oldest large texts.");
    this.save();
    this.notify("edit");
  }

  private notify(change?: UserChange): void {
    if (change) for (const listener of this.userListeners) listener(change);
    for (const draw of this.listeners) draw();
  }

  private readPresent(): void {
    this.gesture = undefined;
    try {
      this.state = v.parse(this.options.schema, JSON.parse(this.history.text));
      this.isDetached = false;
    } catch {
      this.state = this.options.initial;
      this.isDetached = true;
      warn(`Some saved work (${this.options.name}) is damaged. Undo leads to what came before it.`);
    }
  }

  /** Loads the changes that other tabs have written. */
  private async loadOtherTabsChanges(): Promise<void> {
    const loaded = await this.database.load(chunksOf(this.history.steps)).catch(() => undefined);
    if (!loaded) return;
    const before = this.history.present;
    this.history = loaded;
    if (loaded.present.id !== before.id || !isSame(loaded.present.chunks, before.chunks)) {
      if (this.database.isPinned) this.isDetached = true;
      else this.readPresent();
    }
    // Another tab has dropped this tab's present step to make room, so store the state again.
    if (this.database.isPinned && loaded.present.id !== before.id) this.amend(this.state);
    this.notify();
  }

  private async save(): Promise<void> {
    const { name } = this.database;
    await saveMakingRoom(this.database, this.history);
    if (this.database.hasFailed) unsaved.add(name);
    else unsaved.delete(name);
    byId("unsaved").hidden = unsaved.size === 0;
    this.otherTabs.postMessage(null);
  }

  /**
   * Imports the version 1 save. That save is never modified, so any damaged part stays in storage.
   */
  private migrate(): void {
    const { schema, fromVersion1 } = this.options;
    try {
      const save = v.parse(Version1, JSON.parse(localStorage.getItem("bubble.save") ?? NO_SAVE));
      const state = v.parse(schema, fromVersion1?.(save) ?? this.state);
      this.history = History.of(JSON.stringify(state));
    } catch (error) {
      // A DOMException means that storage is turned off, which `save` reports.
      if (!(error instanceof DOMException)) warnOfOlderWork();
    }
    this.save();
  }
}
