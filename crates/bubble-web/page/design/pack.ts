// The pack that is being edited: Design's saved state, and the operations on it.

import * as v from "valibot";
import { type Bot, blankLike, type GameFiles, mergeKeys, type Opening, renamed } from "#wasm";
import { factsOf, hashOf, isLevel } from "../level";
import { fromFrozenBubble, OUR_LEVELS } from "../play/level";
import { Slice } from "../store/slice";
import { clamp, counted } from "../ui/dom";
import { tell, warn } from "../ui/notice";
import { GameSchema, openVersion3Game } from "./game";

export const MAX_LEVELS = 5000;
export const TOO_MANY = `A pack in the page holds at most ${counted(MAX_LEVELS, "level")}.`;
const TIME_SLICE_MS = 15;

const PackState = v.pipe(
  v.object({
    /** Tells a pack from the one that it replaced. */
    id: v.optional(v.number()),
    game: v.optional(GameSchema),
    fileName: v.string(),
    /** The file's JSON with an empty list of levels. It preserves the user's own top-level keys. */
    shell: v.string(),
    levels: v.array(v.pipe(v.string(), v.check(isLevel))),
    selected: v.pipe(v.number(), v.integer(), v.minValue(0)),
  }),
  v.check(({ levels, selected }) => selected < levels.length),
);
export type PackState = v.InferOutput<typeof PackState>;

export const NEW_FILE = { fileName: "my-levels.json", shell: '{"version":1,"levels":[]}' };

function packOf(level: string): PackState {
  return { ...NEW_FILE, levels: [renamed(level, "My first level")], selected: 0 };
}

export class Pack {
  private hashed: { state: PackState; fingerprint: number } | undefined;

  static async open(): Promise<Pack> {
    const initial = packOf(OUR_LEVELS[0] ?? "");
    const slice = await Slice.open({
      name: "design",
      schema: PackState,
      initial,
      fromVersion1: ({ draft }) =>
        draft === undefined ? undefined : packOf(fromFrozenBubble(`${draft}`)),
    });
    const saved = await Slice.open({ name: "design-saved", schema: v.number(), initial: 0 });
    return new Pack(slice, saved, initial, await openVersion3Game());
  }

  private constructor(
    readonly slice: Slice<PackState>,
    /** The fingerprint of the pack when it was last opened from a file, or saved to one. */
    readonly saved: Slice<number>,
    private readonly initial: PackState,
    private readonly version3Game: GameFiles | undefined,
  ) {}

  /** The levels, of which there is always at least one. */
  get levels(): string[] {
    return this.slice.state.levels;
  }

  get selected(): number {
    return this.slice.state.selected;
  }

  get level(): string {
    return this.levels[this.selected] ?? "";
  }

  /** The game whose own files the levels came from. Only a pack from an old save has no id. */
  get game(): GameFiles | undefined {
    const { id, game } = this.slice.state;
    return game ?? (id === undefined ? this.version3Game : undefined);
  }

  /** The bot that the first level with a target names. */
  get bot(): Bot | undefined {
    const level = this.levels.find((level) => factsOf(level).settings.target);
    return level === undefined ? undefined : factsOf(level).settings.target_bot;
  }

  /** Calls `listener` when another pack takes this one's place, also by undo or in another tab. */
  onReplace(listener: () => void): void {
    let { id } = this.slice.state;
    this.slice.subscribe(() => {
      if (id === this.slice.state.id) return;
      id = this.slice.state.id;
      listener();
    });
  }

  /** Whether the pack holds only the unchanged sample level. */
  get isUntouched(): boolean {
    return this.levels.length === 1 && this.level === this.initial.levels[0];
  }

  /** Whether the pack is exactly what was last opened from a file, or saved to one. */
  get isInFile(): boolean {
    return this.fingerprint === this.saved.state;
  }

  markSaved(): void {
    this.saved.amend(this.fingerprint);
  }

  private get fingerprint(): number {
    const { state } = this.slice;
    if (this.hashed?.state !== state) {
      const hashes = state.levels.map((level) => factsOf(level).hash);
      this.hashed = { state, fingerprint: hashOf(state.shell + hashes.join()) };
    }
    return this.hashed.fingerprint;
  }

  /** The levels, or none if the pack holds only the sample level. */
  get ownLevels(): string[] {
    return this.isUntouched ? [] : this.levels;
  }

  /**
   * Adds opened levels at the end, with their top-level keys. The pack keeps its game, which gains
   * the files if they `areItsOwn`.
   */
  addFiles(added: Opening, areItsOwn: boolean): void {
    const { ownLevels, slice, game: own } = this;
    const { shell, conflicts } = mergeKeys(slice.state.shell, added.shell);
    const levels = [...ownLevels, ...added.levels];
    if (levels.length > MAX_LEVELS) return void warn(TOO_MANY);
    let game = own ?? added.game;
    if (own && added.game && areItsOwn) {
      const files = added.game.files.filter((file) =>
        own.files.every(({ name }) => name !== file.name),
      );
      game = { toml: added.game.toml, files: [...own.files, ...files] };
    }
    slice.commit({ ...slice.state, game, shell, levels, selected: ownLevels.length });
    const keys = conflicts.map((key) => `“${key}”`).join(", ");
    const warnings = [
      keys && `The file has other values for ${keys}; your pack keeps its own.`,
      own && added.game && !areItsOwn && "Your pack keeps its own game file.",
    ].filter(Boolean);
    const summary = [`Added ${counted(added.levels.length, "level")}.`, ...warnings].join(" ");
    (warnings.length > 0 ? warn : tell)(summary);
  }

  select(index: number): void {
    this.slice.amend({ ...this.slice.state, selected: clamp(index, 0, this.levels.length - 1) });
  }

  setLevels(levels: string[], selected = this.selected, gesture?: symbol): void {
    if (levels.length > MAX_LEVELS) {
      warn(TOO_MANY);
      return;
    }
    this.slice.commit({ ...this.slice.state, levels, selected }, gesture);
  }

  /** Replaces the selected level. */
  edit(level: string, gesture?: symbol): void {
    const levels = this.levels.map((old, index) => (index === this.selected ? level : old));
    this.setLevels(levels, this.selected, gesture);
  }

  /** Adds a level after the selected one, and selects it. */
  private insert(level: string): void {
    const index = this.selected + 1;
    this.setLevels([...this.levels.slice(0, index), level, ...this.levels.slice(index)], index);
  }

  /**
   * Calls `work` on each level, yielding to the browser regularly. If the pack changes meanwhile,
   * the results are for its new levels.
   */
  async mapLevels<Result>(work: (level: string) => Result): Promise<Result[]> {
    const results = new Map<string, Result>();
    let pauseAt = performance.now() + TIME_SLICE_MS;
    for (let done: string[] = []; done !== this.levels; ) {
      done = this.levels;
      for (const level of done) {
        if (!results.has(level)) results.set(level, work(level));
        if (performance.now() < pauseAt) continue;
        await new Promise((resolve) => setTimeout(resolve));
        pauseAt = performance.now() + TIME_SLICE_MS;
      }
    }
    return this.levels.map((level) => results.get(level) as Result);
  }

  addBlank(): void {
    this.insert(blankLike(this.level));
  }

  copy(): void {
    const { name } = factsOf(this.level);
    this.insert(renamed(this.level, name && `${name} (copy)`));
  }

  remove(): void {
    const rest = this.levels.filter((_, index) => index !== this.selected);
    if (rest.length === 0) this.edit(blankLike(this.level));
    else this.setLevels(rest, Math.min(this.selected, rest.length - 1));
  }

  moveTo(place: number): void {
    const levels = this.levels.filter((_, index) => index !== this.selected);
    const selected = clamp(place, 0, levels.length);
    levels.splice(selected, 0, this.level);
    this.setLevels(levels, selected);
  }

  /** Sorts the levels stably. The same level stays selected. */
  sort(compare: (a: string, b: string) => number): void {
    const sorted = [...this.levels.entries()].sort(([, a], [, b]) => compare(a, b));
    const selected = sorted.findIndex(([index]) => index === this.selected);
    const levels = sorted.map(([, level]) => level);
    this.setLevels(levels, selected);
  }
}
