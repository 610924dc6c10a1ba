// The versions of one JSON text, for undo and redo. Each version is a list of chunks, and unchanged
// chunks are shared. Typing a key into a long file therefore costs one chunk, in memory and on
// disk.

const CHUNK_LENGTH = 32_000;
const MAX_STEPS = 1000;
const MAX_CHARACTERS = 100e6;
/** A step with at least this many chunks counts as a large file. */
const LARGE_STEP = 30;

export interface Chunk {
  id: string;
  text: string;
}

export interface Step {
  id: string;
  chunks: Chunk[];
}

let lastTime = 0;

/** Returns an id that sorts by creation time, and is unique across tabs. */
function newId(): string {
  lastTime = Math.max(lastTime + 1, Date.now());
  return `${lastTime.toString(36)}-${Math.random().toString(36).slice(2, 7)}`;
}

/** Splits `text` into chunks, reusing the `old` chunks that it starts or ends with. */
function split(text: string, old: Chunk[]): Chunk[] {
  const head: Chunk[] = [];
  const tail: Chunk[] = [];
  let rest = text;
  for (const chunk of old) {
    if (rest.slice(0, chunk.text.length) !== chunk.text) break;
    head.push(chunk);
    rest = rest.slice(chunk.text.length);
  }
  for (const chunk of old.slice(head.length).reverse()) {
    if (rest.slice(-chunk.text.length) !== chunk.text) break;
    tail.unshift(chunk);
    rest = rest.slice(0, -chunk.text.length);
  }
  const length = Math.ceil(rest.length / Math.ceil(rest.length / CHUNK_LENGTH));
  for (let start = 0; start < rest.length; start += length) {
    // Copy the text, because a slice would keep all of `text` in memory.
    head.push({ id: newId(), text: structuredClone(rest.slice(start, start + length)) });
  }
  return [...head, ...tail];
}

export function isSame(a: Chunk[], b: Chunk[]): boolean {
  return a.length === b.length && a.every((chunk, index) => chunk.id === b[index]?.id);
}

/** The distinct chunks of `steps`. */
export function chunksOf(steps: Step[]): Chunk[] {
  const all = new Set<Chunk>();
  for (const step of steps) for (const chunk of step.chunks) all.add(chunk);
  return [...all];
}

/** The total size of `steps` in characters, counting each shared chunk once. */
export function sizeOf(steps: Step[]): number {
  return chunksOf(steps).reduce((sum, chunk) => sum + chunk.text.length, 0);
}

export class History {
  /** `steps` are in the order in which redo visits them. */
  constructor(
    public steps: Step[],
    public present: Step,
  ) {}

  static of(text: string): History {
    const step = { id: newId(), chunks: split(text, []) };
    return new History([step], step);
  }

  get text(): string {
    return this.present.chunks.map((chunk) => chunk.text).join("");
  }

  /** The step that undo (-1) or redo (1) leads to. */
  neighbour(direction: -1 | 1): Step | undefined {
    return this.steps[this.steps.indexOf(this.present) + direction];
  }

  /** Stores `text` as a new step or in the present one. Returns whether anything changed. */
  write(text: string, isNewStep: boolean): boolean {
    const chunks = split(text, this.present.chunks);
    if (isSame(chunks, this.present.chunks)) return false;
    if (isNewStep) {
      // Undone steps are kept: they move to the start of the history, where undo still reaches
      // them.
      const undone = this.steps.splice(this.steps.indexOf(this.present) + 1);
      this.present = { id: newId(), chunks };
      this.steps = [...undone, ...this.steps, this.present];
    }
    this.present.chunks = chunks;
    return true;
  }

  /**
   * Drops the oldest steps until the limits are met. Returns whether the size limit dropped any.
   */
  trim(): boolean {
    const latest = [this.present, this.neighbour(-1)];
    const byAge = this.steps.filter((step) => !latest.includes(step));
    byAge.sort((a, b) => (a.id < b.id ? -1 : 1));
    const forget = (step: Step) => {
      this.steps = this.steps.filter((other) => other !== step);
    };
    byAge.splice(0, Math.max(0, this.steps.length - MAX_STEPS)).forEach(forget);

    const count = this.steps.length;
    const large = byAge.filter((step) => step.chunks.length >= LARGE_STEP);
    for (const step of [...large, ...byAge]) {
      if (sizeOf(this.steps) <= MAX_CHARACTERS) break;
      forget(step);
    }
    return this.steps.length < count;
  }
}
