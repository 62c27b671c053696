// Runs blocks on Pyodide, one at a time, with the runner that the build uses.
import type { Reply, Request } from "./python/protocol";
import { DOWNLOAD_FAILED } from "./python/protocol";
import { CRASHED, explainCrash } from "./worker/crashes";
import { watchDownloads } from "./worker/downloads";
import { Interpreter } from "./worker/interpreter";

let started: Promise<Interpreter> | undefined;
let progress = { doing: "", bytes: 0 };

const reply = (message: Reply) => postMessage(message);

watchDownloads(
  (bytes) => {
    progress.bytes += bytes;
    reply({ progress });
  },
  () => reply({ failure: DOWNLOAD_FAILED }),
);

self.onmessage = async ({ data: request }: MessageEvent<Request>) => {
  let python: Interpreter;
  try {
    python = await load(request);
  } catch (error) {
    console.warn(error);
    return reply({ failure: DOWNLOAD_FAILED });
  }
  try {
    python.warmUp(request);
    begin("Running");
    const attempt = python.attempt(request, (shown) => reply({ shown }));
    reply(attempt);
    if (!attempt.spent) python.rewind();
  } catch (error) {
    console.warn(error);
    const result = explainCrash(error, python.lastWords);
    reply(result ? { result, wanted: null, spent: true } : { failure: CRASHED });
  }
};

function begin(doing: string): void {
  progress = { doing, bytes: 0 };
  reply({ progress });
}

async function load(request: Request): Promise<Interpreter> {
  if (!started) begin("Loading Python");
  started ??= Interpreter.start(request.python);
  const python = await started;
  const missing = python.missingPackages(request);
  if (missing.length) {
    begin(`Loading ${missing.join(", ")}`);
    await python.load(missing);
  }
  return python;
}
