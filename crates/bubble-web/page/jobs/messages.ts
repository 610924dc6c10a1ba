// The messages between the job queue and its worker.

import type { GeneratedLevel, Hint, Rating, Tuned, Why } from "#wasm";

/** The result of each kind of job. */
export interface JobResults {
  expert: Rating;
  casual: Rating;
  make: GeneratedLevel;
  tune: Tuned;
  why: Why;
  /** The input of this job is the result of `Game.save()`. */
  hint: Hint;
}

export type JobKind = keyof JobResults;
export type Job = readonly [kind: JobKind, input: string];

/** Asks the worker to run one job for a moment. */
export interface StepRequest {
  id: number;
  job: Job;
  /** The ids of all unfinished jobs that are still wanted. */
  keep: number[];
}

/** The worker's reply. */
export interface Progress<Value> {
  value?: Value;
  error?: string;
  isDone: boolean;
}
