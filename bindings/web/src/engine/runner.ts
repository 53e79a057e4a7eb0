// Hands jobs to a worker. A job is stopped by ending its worker, which always works, and which
// needs no shared memory; so any host of static files will do.

import type { Event, HeldFile, Order, Request } from "./protocol";

/** A module never gives memory back, so the worker of a longer job is not used again. */
const SHORT_JOB_MS = 1000;

const compiled = compile();

/** A worker takes longer to start than most jobs do, so one is kept ready. */
let spare: Worker | undefined;

function compile(): Promise<WebAssembly.Module> {
  const loader = new Worker(new URL("./loader.ts", import.meta.url), { type: "module" });
  return new Promise<WebAssembly.Module>((resolve, reject) => {
    loader.onmessage = ({ data }: MessageEvent<WebAssembly.Module | string>) =>
      typeof data === "string" ? reject(new Error(data)) : resolve(data);
    loader.onerror = () => reject(new Error("its worker does not start"));
  }).finally(() => loader.terminate());
}

function startWorker(): Worker {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  // The next job meets these failures again, and tells of them.
  worker.onerror = () => (spare = undefined);
  compiled.then(
    (module) => worker.postMessage({ module } satisfies Order),
    () => {},
  );
  return worker;
}

export class Runner {
  private worker: Worker | undefined;
  private listener: ((event: Event) => void) | undefined;

  /** Stops the job before it. The last event that `listener` gets is `done` or `failure`. */
  run(request: Request, files: HeldFile[], listener: (event: Event) => void): void {
    this.stop();
    this.listener = listener;
    const started = performance.now();
    const receive = (event: Event) => {
      if (this.listener !== listener) return;
      if (event.event === "done" || event.event === "failure") {
        const isTrapped = event.event === "failure" && event.isTrap;
        if (isTrapped || performance.now() - started > SHORT_JOB_MS) this.stop();
        this.listener = undefined;
        // After the result has been drawn.
        requestAnimationFrame(() => (spare ??= startWorker()));
      }
      listener(event);
    };
    const fail = (cause: unknown) => {
      const message = `seqgen could not be loaded: ${String(cause)}`;
      receive({ event: "failure", message, help: "load the page again", isTrap: true });
    };
    if (!this.worker) [this.worker, spare] = [spare ?? startWorker(), undefined];
    const worker = this.worker;
    worker.onmessage = ({ data }: MessageEvent<Event>) => receive(data);
    worker.onerror = (event) => fail(event.message || "its worker does not start");
    compiled.then((module) => {
      if (this.listener === listener)
        worker.postMessage({ module, job: { files, request } } satisfies Order);
    }, fail);
  }

  stop(): void {
    if (this.listener) this.close();
  }

  /** Lets go of an idle worker too. */
  close(): void {
    this.worker?.terminate();
    this.worker = this.listener = undefined;
  }
}
