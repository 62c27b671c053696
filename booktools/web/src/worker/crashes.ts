// Some faults end Python before it can report them.
import { emptyResult, type Result } from "../python/protocol";

export const CRASHED = "Python crashed. It will start afresh on the next try.";

// Chromium and Safari say the first, and Firefox the second.
const NO_STACK = /call stack size|too much recursion/;
const NO_MEMORY = /MemoryError|allocation failed|out of memory/i;
const READERS_FRAME = /File "your code", line (\d+) in (\S+)/;

/** Report a crash as the block's error, if its cause is known. `stack` has the latest call first. */
export function explainCrash(crash: unknown, stack: string[]): Result | undefined {
  const traceback = stack.join("\n").trim() || String(crash);
  const [, line, name] = READERS_FRAME.exec(traceback) ?? [];
  const ending = (message: string) => ({
    ...emptyResult(),
    error: { message, line: line ? Number(line) : null, traceback },
  });
  if (NO_STACK.test(String(crash))) {
    const cause =
      name && name !== "<module>"
        ? `${name} calls itself without end, or too many times over.`
        : "Calls within calls, or data within data, go too deep.";
    return ending(`RecursionError: ${cause}`);
  }
  if (NO_MEMORY.test(String(crash))) return ending("MemoryError: Python ran out of memory.");
}
