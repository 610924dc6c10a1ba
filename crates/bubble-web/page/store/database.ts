// Version 2 of the save: a history in IndexedDB. tests/data/save-v2.json pins it.
//
//   "timeline"   { order: [step id], present: step id }
//   "step:ID"    { id, chunks: [chunk id] }
//   "chunk:ID"   a piece of JSON
//
// A tab adds records without reading first, so a write is under way before a reload can stop it. Two
// tabs that write at once overwrite only the timeline, and loading picks up the steps that it lacks.

import { createStore, promisifyRequest, type UseStore } from "idb-keyval";
import * as v from "valibot";
import { type Chunk, chunksOf, History, type Step } from "./history";

const Timeline = v.object({ order: v.array(v.string()), present: v.string() });
const StoredStep = v.object({ id: v.string(), chunks: v.array(v.string()) });

export class Database {
  readonly name: string;
  /** Whether the last write failed. */
  hasFailed = false;
  private readonly transact: UseStore;
  /** The keys of the steps and chunks that this tab has, and knows to be on disk. */
  private stored = new Set<string>();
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

  /** Gives nothing if the disk is empty or behind this tab. `known` chunks are not read again. */
  async load(known: Chunk[]): Promise<History | undefined> {
    const { started } = this.writes;
    const { shared, steps } = await this.transact("readonly", (records) => read(records, known));
    if (started !== this.writes.started) return this.load(known);
    if (this.hasFailed) return undefined;

    const own = this.isPerTab && JSON.parse(sessionStorage.getItem(this.name) ?? "null");
    const timeline = [own, shared].find((one) => v.is(Timeline, one));
    // A new tab has all the other tabs' steps in order of age, so that the latest are at hand.
    const order = this.isPerTab && !own ? [] : (timeline?.order ?? []);
    const ranks = new Map(order.map((id, rank) => [id, rank]));
    steps.sort((a, b) => (ranks.get(a.id) ?? -1) - (ranks.get(b.id) ?? -1));
    const present = steps.find((step) => step.id === timeline?.present) ?? steps.at(-1);
    if (!present) return undefined;
    this.keepTimeline(steps, present);
    this.stored = new Set(recordsOf(steps).keys());
    return new History(steps, present);
  }

  async save({ steps, present }: History): Promise<void> {
    const wanted = recordsOf(steps);
    const stored = this.stored;
    this.stored = new Set(wanted.keys());
    this.writes.started++;
    try {
      const timeline = this.keepTimeline(steps, present);
      await this.transact("readwrite", (records) => {
        for (const key of stored) if (!wanted.has(key)) records.delete(key);
        for (const [key, value] of wanted) {
          if (!stored.has(key) || key === `step:${present.id}`) records.put(value, key);
        }
        records.put(timeline, "timeline");
        records.transaction.commit();
        return promisifyRequest(records.transaction);
      });
      this.hasFailed = false;
    } catch {
      this.stored.clear();
      this.hasFailed = true;
    }
    this.writes.finished++;
  }

  private keepTimeline(steps: Step[], present: Step): v.InferOutput<typeof Timeline> {
    const timeline = { order: steps.map((step) => step.id), present: present.id };
    if (this.isPerTab) sessionStorage.setItem(this.name, JSON.stringify(timeline));
    return timeline;
  }
}

/** The steps come oldest first. A missing chunk spoils its step's JSON, which is reported later. */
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
