// Stores an undo history in IndexedDB. tests/data/ has an example of each version of the save.
//
//   "timeline"   { order: [step id], present: step id }
//   "step:ID"    { id, chunks: [chunk id] }
//   "chunk:ID"   a piece of JSON
//
// Since version 4, the chunks of the steps other than the present one are in a second database,
// whose name ends in ".undo". Making room deletes that one, and so never touches the present work.
//
// If two tabs write at once, only the timeline is overwritten, and loading recovers the steps that
// the timeline lacks.

import { promisifyRequest } from "idb-keyval";
import * as v from "valibot";
import { type Chunk, chunksOf, History, type Step, sizeOf } from "./history";
import { RecordStore, type Records } from "./records";
import { readInTab, writeInTab } from "./tab";

const Timeline = v.object({ order: v.array(v.string()), present: v.string() });
const StoredStep = v.object({ id: v.string(), chunks: v.array(v.string()) });
/** The text of a chunk that is not on disk. It makes its step's JSON invalid. */
const MISSING = "\0";

export class Database {
  readonly name: string;
  /** Whether the last write of the present step failed. */
  hasFailed = false;
  /** Whether this tab has a timeline of its own, in session storage. */
  isPinned = false;
  private readonly main: RecordStore;
  private readonly undo: RecordStore;
  /** The ids of the steps that are no longer stored, for lack of room. */
  private readonly dropped = new Set<string>();
  /** The history that was last loaded or saved. */
  private history: History | undefined;
  private writes = 0;

  constructor(
    slice: string,
    private readonly isPerTab: boolean,
  ) {
    this.name = `bubble.v2.${slice}`;
    this.main = new RecordStore(this.name);
    this.undo = new RecordStore(`${this.name}.undo`);
  }

  get isSaved(): boolean {
    return !this.isWriting && !this.hasFailed;
  }

  /**
   * Reads the history. Returns undefined if the database is empty, or if this tab's last write
   * failed. The `known` chunks are not read again.
   */
  async load(known: Chunk[]): Promise<History | undefined> {
    const { writes } = this;
    const { shared, steps: all, mainKeys, undoKeys } = await read(this.main, this.undo, known);
    if (writes !== this.writes) return this.load(known);
    if (this.hasFailed) return undefined;

    const own = this.isPerTab && readInTab(this.name);
    const timeline = [own, shared].find((one) => v.is(Timeline, one));
    // An undo step loses its chunks when room is made. If the present one has, it is damaged.
    const isWhole = (step: Step) => step.chunks.every(({ text }) => text !== MISSING);
    const steps = all.filter((step) => isWhole(step) || step.id === shared?.present);
    // A new tab gets the other tabs' steps sorted by age, so that undo reaches the latest first.
    const order = this.isPerTab && !own ? [] : (timeline?.order ?? []);
    const ranks = new Map(order.map((id, rank) => [id, rank]));
    steps.sort((a, b) => (ranks.get(a.id) ?? -1) - (ranks.get(b.id) ?? -1));
    const present = steps.find((step) => step.id === timeline?.present) ?? steps.at(-1);
    if (!present) return undefined;
    this.isPinned ||= Boolean(own);
    this.main.confirm(new Map([...chunkRecords(steps), ...steps.map(stepRecord)]), mainKeys);
    this.undo.confirm(chunkRecords(steps), undoKeys);
    this.history = new History(steps, present);
    this.keepTimeline(this.history);
    return this.history;
  }

  /** From now on this tab keeps its own present step, if the database allows that. */
  pin(): void {
    if (this.isPinned || !this.isPerTab || !this.history) return;
    this.isPinned = true;
    this.keepTimeline(this.history);
  }

  /** Returns whether there was no room. Of overlapping writes, only the latest reports that. */
  async save(history = this.history): Promise<boolean> {
    if (!history) return false;
    this.history = history;
    const [number, wasAlone] = [++this.writes, !this.isWriting];
    const { undoSteps } = this;
    const records = new Map([...chunkRecords([history.present]), ...undoSteps.map(stepRecord)]);
    // Another tab may have changed the present step, so a copy makes sure that it is written.
    const [key, present] = stepRecord(history.present);
    records.set(key, { ...present }).set("timeline", this.keepTimeline(history));
    const results = await Promise.allSettled([
      this.main.write(records),
      this.undo.write(chunkRecords(undoSteps)),
    ]);
    if (number !== this.writes) return false;
    this.hasFailed = results[0].status === "rejected";
    const outcomes = results.map((one) => ("value" in one ? one.value : one.reason?.name));
    // A write that overlaps another repeats its records, so it may fit when it is alone.
    if (outcomes.includes("QuotaExceededError")) return wasAlone || this.save();
    // The site's data may have been cleared since the last write.
    return outcomes.includes(false) && this.save();
  }

  /** The total size, in characters, of the undo steps that could be dropped to make room. */
  get undoSize(): number {
    return sizeOf(this.undoSteps);
  }

  /** Deletes the undo steps from the disk. The next save brings back the newer half. */
  async dropOlderSteps(): Promise<void> {
    const byAge = this.undoSteps.sort((a, b) => (a.id < b.id ? -1 : 1));
    for (const step of byAge.slice(0, Math.ceil(byAge.length / 2))) this.dropped.add(step.id);
    await this.undo.erase().catch(() => {});
  }

  /** Lets the next save store the steps that were dropped, which are still in memory. */
  keepAllSteps(): void {
    this.dropped.clear();
  }

  private get isWriting(): boolean {
    return this.main.isWriting || this.undo.isWriting;
  }

  private get undoSteps(): Step[] {
    const { steps = [], present } = this.history ?? {};
    return steps.filter((step) => step !== present && !this.dropped.has(step.id));
  }

  private keepTimeline({ steps, present }: History): v.InferOutput<typeof Timeline> {
    const timeline = { order: steps.map((step) => step.id), present: present.id };
    if (this.isPinned) writeInTab(this.name, timeline);
    return timeline;
  }
}

/** Reads all steps, oldest first, and the keys that each store has. */
async function read(main: RecordStore, undo: RecordStore, known: Chunk[]) {
  const store = await main.transact("readonly");
  const timeline: unknown = await promisifyRequest(store.get("timeline"));
  const found = await promisifyRequest(store.getAll(IDBKeyRange.bound("step:", "step;")));
  const stored = found.filter((step) => v.is(StoredStep, step));
  const chunks = new Map(known.map((chunk) => [chunk.id, chunk]));
  const ids = [...new Set(stored.flatMap((step) => step.chunks))];
  async function readChunks(from: IDBObjectStore): Promise<IDBValidKey[]> {
    const keys = promisifyRequest(from.getAllKeys());
    const readChunk = async (id: string) => {
      const text: unknown = await promisifyRequest(from.get(`chunk:${id}`));
      if (typeof text === "string") chunks.set(id, { id, text });
    };
    await Promise.all(ids.filter((id) => !chunks.has(id)).map(readChunk));
    return keys;
  }
  const mainKeys = await readChunks(store);
  const undoKeys = await undo.transact("readonly").then(readChunks, () => []);
  const chunkOf = (id: string) => chunks.get(id) ?? { id, text: MISSING };
  const steps = stored.map(({ id, chunks }) => ({ id, chunks: chunks.map(chunkOf) }));
  return { shared: v.is(Timeline, timeline) ? timeline : undefined, steps, mainKeys, undoKeys };
}

function chunkRecords(steps: Step[]): Records {
  return new Map(chunksOf(steps).map(({ id, text }) => [`chunk:${id}`, text]));
}

/** A step's record is the same object until its chunks change, so that it is written once. */
const stepRecords = new WeakMap<Chunk[], object>();

function stepRecord({ id, chunks }: Step): [key: string, record: object] {
  const record = stepRecords.get(chunks) ?? { id, chunks: chunks.map((chunk) => chunk.id) };
  stepRecords.set(chunks, record);
  return [`step:${id}`, record];
}
