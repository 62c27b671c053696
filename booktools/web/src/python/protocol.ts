// What the page and the worker say to each other. `Result` mirrors booktools/runner/running.py.
import type { Book } from "../site";

export interface Job {
  code: string;
  check?: string;
  table?: ArrayBuffer;
}

export interface Request extends Job {
  python: Book["python"];
  /** What earlier attempts at this job wanted. */
  modules?: string[];
}

export type Output =
  { kind: "text"; text: string } | { kind: "figure"; svg: string; width: number; height: number };

export interface Fault {
  message: string;
  line: number | null;
  traceback: string;
}

/** One thing that running code shows. */
export type Shown = Output | ({ kind: "warning" } & Fault) | { kind: "cut" };

export interface Result {
  outputs: Output[];
  cut: boolean;
  warnings: Fault[];
  error: Fault | null;
  verdict: { passed: boolean; message: string; line: number | null } | null;
}

export interface Progress {
  doing: string;
  bytes: number;
}

export interface Attempt {
  result: Result;
  /** A module that must be downloaded first. The result is then void, and the job is sent again. */
  wanted: string | null;
  /** The worker can't be made clean again, and must be replaced. */
  spent: boolean;
}

export type Reply = { progress: Progress } | { shown: Shown } | Attempt | { failure: string };

export const DOWNLOAD_FAILED =
  "Python could not be downloaded. Check your connection and try again.";

export function emptyResult(): Result {
  return { outputs: [], cut: false, warnings: [], error: null, verdict: null };
}
