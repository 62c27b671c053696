import { address, loadBook } from "../site";
import type { Attempt, Ending, Job, Progress, Reply, Request, Shown } from "./protocol";
import { DOWNLOAD_FAILED } from "./protocol";

/** Whoever asks for a job. One that has to wait is told who is ahead of it. */
export interface Caller {
  name: string;
  signal: AbortSignal;
  stop(): void;
  reveal(): void;
  onWait(running: Caller): void;
  onProgress(progress: Progress): void;
  onShow(shown: Shown): void;
  /** The job starts over, because it needs another package. What it has shown is void. */
  onRestart(): void;
}

let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();
/** The caller whose job is running, then those that wait. */
const callers = new Set<Caller>();

/** Prepare and run a job in its turn. It rejects if Python fails or the caller stops it. */
export function runPython(job: () => Promise<Job>, caller: Caller): Promise<Ending> {
  callers.add(caller);
  tellThoseWaiting();
  const turn = queue.then(() => attemptUntilDone(job, caller));
  queue = turn.catch(() => {});
  return Promise.race([turn, stopped(caller.signal)]).finally(() => {
    callers.delete(caller);
    tellThoseWaiting();
  });
}

function tellThoseWaiting(): void {
  const [running, ...waiting] = callers;
  if (running) for (const caller of waiting) caller.onWait(running);
}

async function attemptUntilDone(prepare: () => Promise<Job>, caller: Caller): Promise<Ending> {
  caller.signal.throwIfAborted();
  caller.onProgress({ doing: worker ? "Starting" : "Loading Python", bytes: 0 });
  const { python } = await loadBook();
  caller.signal.throwIfAborted();
  const job = await Promise.race([prepare(), stopped(caller.signal)]);
  const modules: string[] = [];
  for (;;) {
    caller.signal.throwIfAborted();
    const attempt = await ask({ ...job, python, modules }, caller).catch((error) => {
      // Only this ends an endless loop, and it leaves no half-loaded Python for the next try.
      endWorker();
      throw error;
    });
    if (attempt.spent) endWorker();
    if (!attempt.wanted) return attempt;
    modules.push(attempt.wanted);
    caller.onRestart();
  }
}

function ask(request: Request, caller: Caller): Promise<Attempt> {
  worker ??= new Worker(address("assets/book/worker.js"), { type: "module" });
  const python = worker;
  const answer = new Promise<Attempt>((resolve, reject) => {
    python.onerror = () => reject(new Error(DOWNLOAD_FAILED));
    python.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("progress" in data) caller.onProgress(data.progress);
      else if ("shown" in data) caller.onShow(data.shown);
      else if ("result" in data) resolve(data);
      else reject(new Error(data.failure));
    };
  });
  python.postMessage(request);
  return Promise.race([answer, stopped(caller.signal)]).finally(() => {
    python.onmessage = null;
  });
}

function endWorker(): void {
  worker?.terminate();
  worker = undefined;
}

function stopped(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
}
