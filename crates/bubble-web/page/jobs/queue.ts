// Long searches, which run in workers. Each view lists the jobs that it wants. A result is looked
// up by its input, so it is never stale.

import { byId } from "../ui/dom";
import type { Job, JobKind, JobResults, Progress } from "./messages";
import { Runner } from "./runner";

/** Each group has its own worker, so that a hint never waits for a rating. */
const GROUPS: JobKind[][] = [["expert", "casual"], ["why", "tune"], ["make"], ["hint"]];

export class Jobs {
  private readonly results = new Map<JobKind, Map<string, Progress<unknown>>>();
  private readonly wanted = new Map<string, Job[]>();
  private readonly listeners: (() => void)[] = [];
  private readonly runners: { kinds: JobKind[]; runner: Runner }[];

  constructor(module: ArrayBuffer) {
    const source = URL.createObjectURL(new Blob([WORKER_SOURCE]));
    const startWorker = () => {
      const worker = new Worker(source);
      worker.postMessage(module);
      return worker;
    };
    this.runners = GROUPS.map((kinds) => ({
      kinds,
      runner: new Runner(startWorker, (job, progress) => this.record(job, progress)),
    }));
  }

  /** Replaces a view's list, and cancels jobs that no list names. The visible view goes first. */
  want(view: string, mostUrgentFirst: Job[]): void {
    this.wanted.set(view, mostUrgentFirst);
    const rank = (name: string) => Number(byId(`${name}-view`).hidden);
    const lists = [...this.wanted].sort(([a], [b]) => rank(a) - rank(b));
    const unfinished = lists.flatMap(([, list]) => list).filter((job) => !this.get(...job)?.isDone);
    for (const { kinds, runner } of this.runners) {
      runner.run(unfinished.filter(([kind]) => kinds.includes(kind)));
    }
  }

  get<K extends JobKind>(kind: K, input: string): Progress<JobResults[K]> | undefined {
    return this.results.get(kind)?.get(input) as Progress<JobResults[K]> | undefined;
  }

  /** Calls `draw` whenever a job has something new to show. */
  subscribe(draw: () => void): void {
    this.listeners.push(draw);
  }

  private record([kind, input]: Job, progress: Progress<unknown> | undefined): void {
    if (!progress) {
      this.results.get(kind)?.delete(input);
    } else if (progress.isDone || progress.value) {
      this.results.set(kind, (this.results.get(kind) ?? new Map()).set(input, progress));
      for (const draw of this.listeners) draw();
    }
  }
}
