// Asks the worker for ratings, and remembers them.

import type { Rating } from "#wasm";
import { warn } from "../ui/notice";

export class Ratings {
  private readonly known = new Map<string, Promise<Rating | undefined>>();
  /** The worker answers in the order in which it is asked. */
  private readonly waiting: ((rating: Rating | undefined) => void)[] = [];
  private worker: Worker | undefined;

  constructor(private readonly module: ArrayBuffer) {}

  /** There is none if the worker fails. */
  of(level: string): Promise<Rating | undefined> {
    const rating = this.known.get(level) ?? this.ask(level);
    this.known.set(level, rating);
    return rating;
  }

  private ask(level: string): Promise<Rating | undefined> {
    this.worker ??= this.start();
    this.worker.postMessage(level);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  private start(): Worker {
    const source = new Blob([WORKER_SOURCE], { type: "text/javascript" });
    const worker = new Worker(URL.createObjectURL(source));
    worker.onmessage = ({ data }: MessageEvent<Rating>) => this.waiting.shift()?.(data);
    worker.onerror = () => {
      warn("The search could not run in this browser, so this level has no rating.");
      worker.terminate();
      this.worker = undefined;
      for (const resolve of this.waiting.splice(0)) resolve(undefined);
    };
    worker.postMessage(this.module);
    return worker;
  }
}
