// Runs one job for a moment at each request, and keeps the unfinished ones.

import { HintJob, initSync, MakeJob, RatingJob, Searcher, TuneJob, WhyJob } from "#wasm";
import type { JobKind, Progress, StepRequest } from "./messages";

interface Task {
  step(searcher: Searcher): string;
  free(): void;
}

const KINDS: Record<JobKind, (input: string) => Task> = {
  expert: (level) => RatingJob.expert(level),
  casual: (level) => RatingJob.casual(level),
  make: (request) => new MakeJob(request),
  tune: (level) => new TuneJob(level),
  why: (request) => new WhyJob(request),
  hint: (save) => new HintJob(save),
};
const TIME_SLICE_MS = 30;

const tasks = new Map<number, Task>();
let searcher: Searcher | undefined;

function run({ id, job: [kind, input], keep }: StepRequest): Progress<unknown> {
  for (const [other, task] of tasks) if (!keep.includes(other) && tasks.delete(other)) task.free();
  const task = tasks.get(id) ?? KINDS[kind](input);
  tasks.set(id, task);
  searcher ??= new Searcher();
  for (const end = performance.now() + TIME_SLICE_MS; ; ) {
    const { value, isDone } = JSON.parse(task.step(searcher));
    if (isDone || value || performance.now() > end) return { value: value ?? undefined, isDone };
  }
}

addEventListener("message", ({ data }: MessageEvent<ArrayBuffer | StepRequest>) => {
  if (data instanceof ArrayBuffer) return initSync({ module: data });
  try {
    postMessage(run(data));
  } catch (error) {
    // After a trap the module cannot be trusted, so the queue starts another worker.
    if (!(error instanceof Error) || error instanceof WebAssembly.RuntimeError) throw error;
    postMessage({ error: error.message, isDone: true });
  }
});
