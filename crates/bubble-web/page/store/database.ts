// Stores an undo history in IndexedDB. Versions 2 to 4 of the save have the same records and
// database names. tests/data/ has an example of each.
//
//   "timeline"   { order: [step id], present: step id }
//   "step:ID"    { id, chunks: [chunk id] }
//   "chunk:ID"   a piece of JSON
//
// A tab writes without reading first, so the write has started before a reload can cancel it. If
// two tabs write at once, only the timeline is overwritten, and loading recovers the steps that the
// timeline lacks.

import { createStore, promisifyRequest, type UseStore } from "idb-keyval";
import * as v from "valibot";
import { type Chunk, chunksOf, History, type Step, sizeOf } from "./history";
import { readInTab, writeInTab } from "./tab";

const Timeline = v.object({ order: v.array(v.string()), present: v.string() });
const StoredStep = v.object({ id: v.string(), chunks: v.array(v.string()) });

/** The text of each chunk and the chunks of each step, by the key of its record. */
type Records = Map<string, string | Chunk[]>;

export class Database {
  readonly name: string;
  /** Whether the last write failed. */
  hasFailed = false;
  private readonly transact: UseStore;
  /** The records that are known to be on disk. */
  private stored: Records = new Map();
  /** The records that each unfinished transaction leaves on disk, if it succeeds. */
  private readonly pending = new Set<Records>();
  /** The id of the step that this tab last loaded or saved. Making room never deletes it. */
  private lastGood = "";
  /** The ids of the steps that are no longer stored, for lack of room. */
  private readonly dropped = new Set<string>();
  /** The history that was last loaded or saved. */
  private history: History | undefined;
  private writes = 0;
  /** Whether this tab has a timeline of its own, in session storage. */
  isPinned = false;

  constructor(
    slice: string,
    private readonly isPerTab: boolean,
  ) {
    this.name = `bubble.v2.${slice}`;
    this.transact = createStore(this.name, "records");
  }

  get isSaved(): boolean {
    return this.pending.size === 0 && !this.hasFailed;
  }

  /**
   * Reads the history. Returns undefined if the database is empty, or if this tab's last write
   * failed. The `known` chunks are not read again.
   */
  async load(known: Chunk[]): Promise<History | undefined> {
    const { writes } = this;
    const { shared, steps } = await this.transact("readonly", (store) => read(store, known));
    if (writes !== this.writes) return this.load(known);
    if (this.hasFailed) return undefined;

    const own = this.isPerTab && readInTab(this.name);
    const timeline = [own, shared].find((one) => v.is(Timeline, one));
    // A new tab gets the other tabs' steps sorted by age, so that undo reaches the latest first.
    const order = this.isPerTab && !own ? [] : (timeline?.order ?? []);
    const ranks = new Map(order.map((id, rank) => [id, rank]));
    steps.sort((a, b) => (ranks.get(a.id) ?? -1) - (ranks.get(b.id) ?? -1));
    const present = steps.find((step) => step.id === timeline?.present) ?? steps.at(-1);
    if (!present) return undefined;
    this.isPinned ||= Boolean(own);
    this.stored = recordsOf(steps);
    this.lastGood = present.id;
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

  /** Only the latest write can return "full", so that room is made only once. */
  async save(history: History): Promise<"saved" | "full" | "failed"> {
    this.history = history;
    const number = ++this.writes;
    const wasAlone = this.pending.size === 0;
    try {
      // The site's data may have been cleared since the last write. A second write restores it.
      if (!(await this.write(history))) return await this.save(this.history);
      this.hasFailed = false;
      return "saved";
    } catch (error) {
      this.hasFailed = true;
      const isFull = (error as Error | null)?.name === "QuotaExceededError";
      // After a full disk, Firefox refuses to add records in the next transaction, so use that up.
      if (isFull) await this.change(new Map(), () => {}).catch(() => {});
      if (!isFull || number !== this.writes) return "failed";
      // A write that overlaps another repeats its records, so it may fit when it is alone.
      return wasAlone ? "full" : this.save(history);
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
    // This transaction adds no record, because a full disk would roll it back. It goes by what is
    // on disk, which failed writes and other tabs make different from the history.
    const found = await this.change(new Map(), async (store) => {
      const { shared, steps } = await readSteps(store);
      const spared = [this.lastGood, v.is(Timeline, shared) && shared.present];
      const gone = new Set(steps.filter(({ id }) => this.dropped.has(id) && !spared.includes(id)));
      const needed = new Set(steps.flatMap((step) => (gone.has(step) ? [] : step.chunks)));
      const chunks = new Set([...gone].flatMap((step) => step.chunks));
      for (const { id } of gone) store.delete(`step:${id}`);
      for (const id of chunks) if (!needed.has(id)) store.delete(`chunk:${id}`);
    }).catch(() => undefined);
    if (found) this.stored = only(this.stored, found);
  }

  /** Lets the next save store the steps that were dropped. */
  keepAllSteps(): void {
    this.dropped.clear();
  }

  private get undoSteps(): Step[] {
    const { steps = [], present } = this.history ?? {};
    return steps.filter((step) => step !== present && !this.dropped.has(step.id));
  }

  /**
   * Writes what differs from the disk, so that the save is whole whichever of the unfinished
   * transactions fail. Returns whether all records are now there.
   */
  private async write(history: History): Promise<boolean> {
    const { present } = history;
    const wanted = recordsOf([...this.undoSteps, present]);
    const possible = [this.stored, ...this.pending];
    const timeline = this.keepTimeline(history);
    const found = await this.change(wanted, (store) => {
      for (const key of new Set(possible.flatMap((records) => [...records.keys()]))) {
        if (!wanted.has(key)) store.delete(key);
      }
      for (const [key, value] of wanted) {
        const isStored = possible.every((records) => records.get(key) === value);
        // Another tab may have changed the present step.
        if (!isStored || value === present.chunks) store.put(encode(key, value), key);
      }
      store.put(timeline, "timeline");
    });
    this.stored = only(wanted, found);
    this.lastGood = present.id;
    return this.stored.size === wanted.size;
  }

  /** Runs one transaction, which aims at `records`. Returns the keys that are on disk after it. */
  private async change(
    records: Records,
    edit: (store: IDBObjectStore) => unknown,
  ): Promise<Set<IDBValidKey>> {
    this.pending.add(records);
    const run = this.transact("readwrite", async (store) => {
      const { transaction } = store;
      // WebKit reports a full disk on the request, and other browsers on the transaction.
      let error: unknown;
      transaction.onerror = ({ target }) => {
        error ??= transaction.error ?? (target as IDBRequest).error;
      };
      const isComplete = new Promise((resolve) => {
        transaction.oncomplete = transaction.onabort = ({ type }) => resolve(type === "complete");
      });
      try {
        await edit(store);
      } catch (refusal) {
        // Otherwise the requests that came before the refused one would still be committed.
        transaction.abort();
        throw refusal;
      }
      const keys = store.getAllKeys();
      transaction.commit();
      if (!(await isComplete)) throw error ?? transaction.error;
      return new Set(keys.result);
    });
    return run.finally(() => this.pending.delete(records));
  }

  private keepTimeline({ steps, present }: History): v.InferOutput<typeof Timeline> {
    const timeline = { order: steps.map((step) => step.id), present: present.id };
    if (this.isPinned) writeInTab(this.name, timeline);
    return timeline;
  }
}

async function readSteps(store: IDBObjectStore) {
  const shared: unknown = await promisifyRequest(store.get("timeline"));
  const found = await promisifyRequest(store.getAll(IDBKeyRange.bound("step:", "step;")));
  return { shared, steps: found.filter((step) => v.is(StoredStep, step)) };
}

/**
 * Reads all steps, oldest first. A missing chunk makes its step's JSON invalid, which the slice
 * reports when it reaches that step.
 */
async function read(store: IDBObjectStore, known: Chunk[]) {
  const { shared, steps: stored } = await readSteps(store);
  const chunks = new Map(known.map((chunk) => [chunk.id, chunk]));
  const readChunk = async (id: string) => {
    chunks.set(id, { id, text: (await promisifyRequest(store.get(`chunk:${id}`))) ?? "\0" });
  };
  const ids = new Set(stored.flatMap((step) => step.chunks));
  await Promise.all([...ids].filter((id) => !chunks.has(id)).map(readChunk));
  const chunkOf = (id: string) => chunks.get(id) ?? [];
  return {
    shared,
    steps: stored.map(({ id, chunks }) => ({ id, chunks: chunks.flatMap(chunkOf) })),
  };
}

function recordsOf(steps: Step[]): Records {
  const records: Records = new Map();
  for (const { id, text } of chunksOf(steps)) records.set(`chunk:${id}`, text);
  for (const { id, chunks } of steps) records.set(`step:${id}`, chunks);
  return records;
}

function encode(key: string, value: string | Chunk[]): unknown {
  if (typeof value === "string") return value;
  return { id: key.slice("step:".length), chunks: value.map((chunk) => chunk.id) };
}

function only(records: Records, keys: Set<IDBValidKey>): Records {
  return new Map([...records].filter(([key]) => keys.has(key)));
}
