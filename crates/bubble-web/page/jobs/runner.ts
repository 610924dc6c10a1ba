// Runs jobs in one worker, a step at a time, always advancing the most urgent one.

import type { Job, Progress, StepRequest } from "./messages";

/**
 * A step cannot be interrupted, and on a deep level it can take seconds. The worker is restarted
 * once a step has delayed a more urgent job for this long.
 */
const PATIENCE_MS = 1000;

export class Runner {
  /** The jobs that the worker has started, by their ids. */
  private readonly started = new Map<number, Job>();
  private worker: Worker | undefined;
  private jobs: Job[] = [];
  private running: Job | undefined;
  private restartTimer: number | undefined;
  private lastId = 0;

  /** `report` gets each step's result, or `undefined` when a started job is cancelled. */
  constructor(
    private readonly startWorker: () => Worker,
    private readonly report: (job: Job, progress: Progress<unknown> | undefined) => void,
  ) {}

  /** Replaces the list of unfinished jobs. Started jobs that are not in it are cancelled. */
  run(mostUrgentFirst: Job[]): void {
    this.jobs = mostUrgentFirst;
    const [next] = mostUrgentFirst;
    if (!this.running) this.startStep();
    else if (next && isSame(next, this.running)) this.cancelRestart();
    else this.restartTimer ??= window.setTimeout(() => this.restart(), PATIENCE_MS);
  }

  private startStep(): void {
    for (const [id, job] of this.started) {
      if (this.jobs.some((other) => isSame(job, other))) continue;
      this.started.delete(id);
      this.report(job, undefined);
    }
    const [job] = this.jobs;
    if (!job) return;
    const id = [...this.started].find(([, other]) => isSame(job, other))?.[0] ?? ++this.lastId;
    this.started.set(id, job);
    this.running = job;
    this.worker ??= this.startWorker();
    this.worker.onmessage = ({ data }) => this.finishStep(id, job, data);
    this.worker.onerror = () => {
      this.stopWorker();
      this.finishStep(id, job, { error: "the search stopped in this browser", isDone: true });
    };
    this.worker.postMessage({ id, job, keep: [...this.started.keys()] } satisfies StepRequest);
  }

  private finishStep(id: number, job: Job, progress: Progress<unknown>): void {
    if (progress.isDone) {
      this.started.delete(id);
      this.jobs = this.jobs.filter((other) => !isSame(job, other));
    }
    // Listeners may change the list of jobs, so the next step starts only after they have run.
    this.report(job, progress);
    this.cancelRestart();
    this.running = undefined;
    this.startStep();
  }

  private restart(): void {
    this.stopWorker();
    this.cancelRestart();
    this.running = undefined;
    this.startStep();
  }

  /** Started jobs begin again in the next worker. */
  private stopWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private cancelRestart(): void {
    clearTimeout(this.restartTimer);
    this.restartTimer = undefined;
  }
}

function isSame(a: Job, b: Job): boolean {
  return a[0] === b[0] && a[1] === b[1];
}
