// Stores an undo history in IndexedDB. Versions 2 and 3 of the save have the same records and
// database names. tests/data/save-v2.json and save-v3.json are examples.
//
//   "timeline"   { order: [step id], present: step id }
//   "step:ID"    { id, chunks: [chunk id] }
//   "chunk:ID"   a piece of JSON
//
// A tab writes without reading first, so the write has started before a reload can cancel it. If
// two tabs write at once, only the timeline is overwritten, and loading recovers the steps that the
// timeline lacks.

import { createStore, delMany, promisifyRequest, type UseStore } from "idb-keyval";
import * as v from "valibot";
import { type Chunk, chunksOf, History, type Step, sizeOf } from "./history";

const Timeline = v.object({ order: v.array(v.string()), present: v.string() });
const StoredStep = v.object({ id: v.string(), chunks: v.array(v.string()) });

export class Database {
  readonly name: string;
  /** Whether the last write failed. */
  hasFailed = false;
  private readonly transact: UseStore;
  /** The keys of the step and chunk records that this tab believes to be on disk. */
  private stored = new Set<string>();
  /** The keys of the step that a reload would show. Making room never deletes them. */
  private onDisk = new Set<string>();
  /** The ids of the steps that are no longer stored, for lack of room. */
  private readonly dropped = new Set<string>();
  /** The history that was last loaded or saved. */
  private history: History | undefined;
  private readonly writes = { started: 0, finished: 0 };

  constructor(
    slice: string,
    private readonly isPerTab: boolean,
  ) {
    this.name = `bubble.v2.${slice}`;
    this.transact = createStore(this.name, "records");
  }

  get isSaved(): boolean {
    return this.writes.finished === this.writes.started && !this.hasFailed;
  }

  /**
   * Reads the history. Returns undefined if the database is empty, or if this tab's last write
   * failed. The `known` chunks are not read again.
   */
  async load(known: Chunk[]): Promise<History | undefined> {
    const { started } = this.writes;
    const { shared, steps } = await this.transact("readonly", (records) => read(records, known));
    if (started !== this.writes.started) return this.load(known);
    if (this.hasFailed) return undefined;

    const own = this.isPerTab && JSON.parse(sessionStorage.getItem(this.name) ?? "null");
    const timeline = [own, shared].find((one) => v.is(Timeline, one));
    // A new tab gets the other tabs' steps sorted by age, so that undo reaches the latest first.
    const order = this.isPerTab && !own ? [] : (timeline?.order ?? []);
    const ranks = new Map(order.map((id, rank) => [id, rank]));
    steps.sort((a, b) => (ranks.get(a.id) ?? -1) - (ranks.get(b.id) ?? -1));
    const present = steps.find((step) => step.id === timeline?.present) ?? steps.at(-1);
    if (!present) return undefined;
    this.keepTimeline(steps, present);
    this.stored = new Set(recordsOf(steps).keys());
    this.onDisk = new Set(recordsOf([present]).keys());
    this.history = new History(steps, present);
    return this.history;
  }

  async save(history: History): Promise<"saved" | "full" | "failed"> {
    this.history = history;
    const steps = history.steps.filter((step) => step === history.present || this.isKept(step));
    this.writes.started++;
    try {
      // The site's data may have been cleared since the last write. The second write restores it.
      if (!(await this.write(steps, history.present))) return await this.save(this.history);
      this.hasFailed = false;
      return "saved";
    } catch (error) {
      this.hasFailed = true;
      return (error as Error | null)?.name === "QuotaExceededError" ? "full" : "failed";
    } finally {
      this.writes.finished++;
    }
  }

  /** The total size, in characters, of the undo steps that could be dropped to make room. */
  get undoSize(): number {
    return sizeOf(this.undoSteps);
  }

  /** Deletes the older half of the undo steps from the disk. They stay in memory. */
  async dropOlderSteps(): Promise<void> {
    const byAge = this.undoSteps.sort((a, b) => (a.id < b.id ? -1 : 1));
    for (const step of byAge.slice(0, Math.ceil(byAge.length / 2))) this.dropped.add(step.id);
    const wanted = recordsOf(this.history?.steps.filter((step) => this.isKept(step)) ?? []);
    const unwanted = [...this.stored].filter((key) => !wanted.has(key) && !this.onDisk.has(key));
    for (const key of unwanted) this.stored.delete(key);
    // Use a separate transaction, because a full disk rolls back one that also adds records.
    await delMany(unwanted, this.transact).catch(() => {});
  }

  /** Lets the next save store the steps that were dropped. */
  keepAllSteps(): void {
    this.dropped.clear();
  }

  private isKept(step: Step): boolean {
    return !this.dropped.has(step.id);
  }

  private get undoSteps(): Step[] {
    const { steps = [], present } = this.history ?? {};
    return steps.filter((step) => step !== present && this.isKept(step));
  }

  /** Writes the records that are not on disk yet. Returns whether all records are now there. */
  private async write(steps: Step[], present: Step): Promise<boolean> {
    const wanted = recordsOf(steps);
    const presentKeys = new Set(recordsOf([present]).keys());
    const stored = this.stored;
    this.stored = new Set(wanted.keys());
    try {
      const timeline = this.keepTimeline(steps, present);
      const found = await this.transact("readwrite", async (records) => {
        for (const [key, value] of wanted) {
          if (!stored.has(key) || key === `step:${present.id}`) records.put(value, key);
        }
        for (const key of stored) if (!wanted.has(key)) records.delete(key);
        records.put(timeline, "timeline");
        const keys = records.getAllKeys();
        records.transaction.commit();
        await promisifyRequest(records.transaction);
        return new Set(keys.result);
      });
      this.onDisk = presentKeys;
      const missing = [...wanted.keys()].filter((key) => !found.has(key));
      for (const key of missing) this.stored.delete(key);
      return missing.length === 0;
    } catch (error) {
      this.stored = stored;
      throw error;
    }
  }

  private keepTimeline(steps: Step[], present: Step): v.InferOutput<typeof Timeline> {
    const timeline = { order: steps.map((step) => step.id), present: present.id };
    if (this.isPerTab) sessionStorage.setItem(this.name, JSON.stringify(timeline));
    return timeline;
  }
}

/**
 * Reads all steps, oldest first. A missing chunk makes its step's JSON invalid, which the slice
 * reports when it reaches that step.
 */
async function read(records: IDBObjectStore, known: Chunk[]) {
  const shared: unknown = await promisifyRequest(records.get("timeline"));
  const found = await promisifyRequest(records.getAll(IDBKeyRange.bound("step:", "step;")));
  const stored = found.filter((step) => v.is(StoredStep, step));
  const chunks = new Map(known.map((chunk) => [chunk.id, chunk]));
  const readChunk = async (id: string) => {
    chunks.set(id, { id, text: (await promisifyRequest(records.get(`chunk:${id}`))) ?? "\0" });
  };
  const ids = new Set(stored.flatMap((step) => step.chunks));
  await Promise.all([...ids].filter((id) => !chunks.has(id)).map(readChunk));
  const chunkOf = (id: string) => chunks.get(id) ?? [];
  return {
    shared,
    steps: stored.map(({ id, chunks }) => ({ id, chunks: chunks.flatMap(chunkOf) })),
  };
}

function recordsOf(steps: Step[]): Map<string, unknown> {
  const records = new Map<string, unknown>();
  for (const { id, text } of chunksOf(steps)) records.set(`chunk:${id}`, text);
  for (const { id, chunks } of steps) {
    records.set(`step:${id}`, { id, chunks: chunks.map((chunk) => chunk.id) });
  }
  return records;
}
