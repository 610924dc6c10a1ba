// Long searches, run by a worker in small steps. Each view lists the jobs that it wants, and the
// most urgent one gets the next step. A result is looked up by its input, so it is never stale.

import { byId } from "../ui/dom";
import type { Job, JobKind, JobResults, Progress, StepRequest } from "./messages";

export class Jobs {
  private readonly results = new Map<JobKind, Map<string, Progress<unknown>>>();
  private readonly wanted = new Map<string, Job[]>();
  /** By their ids in the worker. */
  private readonly unfinished = new Map<number, Job>();
  private readonly listeners: (() => void)[] = [];
  private readonly source = URL.createObjectURL(new Blob([WORKER_SOURCE]));
  private worker: Worker | undefined;
  private lastId = 0;
  private isBusy = false;

  constructor(private readonly module: ArrayBuffer) {}

  /** Replaces a view's list, and cancels what no list names. The view on show goes first. */
  want(view: string, mostUrgentFirst: Job[]): void {
    this.wanted.set(view, mostUrgentFirst);
    this.runNext();
  }

  get<K extends JobKind>(kind: K, input: string): Progress<JobResults[K]> | undefined {
    return this.results.get(kind)?.get(input) as Progress<JobResults[K]> | undefined;
  }

  /** Calls `draw` whenever a job has something new to show. */
  subscribe(draw: () => void): void {
    this.listeners.push(draw);
  }

  private runNext(): void {
    if (this.isBusy) return;
    const rank = (view: string) => Number(byId(`${view}-view`).hidden);
    const jobs = [...this.wanted].sort(([a], [b]) => rank(a) - rank(b)).flatMap(([, list]) => list);
    for (const [id, job] of this.unfinished) {
      if (jobs.some((other) => isSame(job, other))) continue;
      this.unfinished.delete(id);
      this.results.get(job[0])?.delete(job[1]);
    }
    const job = jobs.find((one) => !this.get(...one)?.isDone);
    if (!job) return;
    const id = [...this.unfinished].find(([, other]) => isSame(job, other))?.[0] ?? ++this.lastId;
    this.unfinished.set(id, job);
    this.send({ id, job, keep: [...this.unfinished.keys()] });
  }

  private send(request: StepRequest): void {
    if (!this.worker) {
      this.worker = new Worker(this.source);
      this.worker.postMessage(this.module);
    }
    this.worker.onmessage = ({ data }) => this.receive(request, data);
    this.worker.onerror = () => {
      this.worker?.terminate();
      this.worker = undefined;
      this.receive(request, { error: "the search stopped in this browser", isDone: true });
    };
    this.worker.postMessage(request);
    this.isBusy = true;
  }

  private receive({ id, job: [kind, input] }: StepRequest, progress: Progress<unknown>): void {
    if (progress.isDone) this.unfinished.delete(id);
    if (progress.isDone || progress.value) {
      this.results.set(kind, (this.results.get(kind) ?? new Map()).set(input, progress));
      for (const draw of this.listeners) draw();
    }
    this.isBusy = false;
    this.runNext();
  }
}

function isSame(a: Job, b: Job): boolean {
  return a[0] === b[0] && a[1] === b[1];
}
