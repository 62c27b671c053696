import type { PyodideInterface } from "pyodide";
import type { Attempt, Request, Shown } from "../python/protocol";
import { Snapshot } from "./snapshot";

const READERS_TABLE = "my_table.csv";
const MAX_LAST_WORDS = 200;

type Needs = Partial<Pick<Request, "code" | "check" | "modules">>;

/** `Session` in booktools/runner/browser.py. */
interface Session {
  packages(job: string): string;
  warm_up(job: string): boolean;
  attempt(job: string, send: (shown: string) => void): string;
}

/** A Python that goes back to a saved state after each block, with its imports already done. */
export class Interpreter {
  /** What Python wrote past the runner, which after a crash is its stack. */
  lastWords: string[] = [];
  private readonly session: Session;
  private readonly snapshot: Snapshot;
  private isSaved = false;
  private imported: string[] = [];

  static async start(urls: Request["python"]): Promise<Interpreter> {
    const { loadPyodide }: typeof import("pyodide") = await import(`${urls.pyodide}pyodide.mjs`);
    const [pyodide, ...archives] = await Promise.all([
      loadPyodide({ indexURL: urls.pyodide }),
      ...urls.archives.map(async (url) => (await fetch(url)).arrayBuffer()),
    ]);
    const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
    for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
    return new Interpreter(pyodide);
  }

  private constructor(private readonly pyodide: PyodideInterface) {
    const runner = pyodide.pyimport("booktools.runner.browser");
    // Looking a method up makes an object in Python's memory, so it is done before any snapshot.
    const { packages, warm_up, attempt } = runner.Session(JSON.stringify(pyodide.lockfile));
    this.session = { packages, warm_up, attempt };
    this.snapshot = new Snapshot(pyodide);
    const batched = (line: string) => {
      if (this.lastWords.length < MAX_LAST_WORDS) this.lastWords.push(line);
    };
    pyodide.setStdout({ batched });
    pyodide.setStderr({ batched });
  }

  missingPackages(needs: Needs): string[] {
    const needed: string[] = JSON.parse(this.session.packages(asJson(needs)));
    return needed.filter((name) => !(name in this.pyodide.loadedPackages));
  }

  async load(packages: string[]): Promise<void> {
    this.isSaved = false;
    const errors: string[] = [];
    await this.pyodide.loadPackage(packages, { errorCallback: (words) => errors.push(words) });
    if (errors.length) throw new Error(errors.join("\n"));
  }

  /** Make these imports part of the state that every block starts from. */
  warmUp(needs: Needs): void {
    if (this.session.warm_up(asJson(needs)) || !this.isSaved) this.snapshot.take();
    this.isSaved = true;
  }

  attempt(request: Request, show: (shown: Shown) => void): Attempt {
    this.lastWords = [];
    if (request.table) this.pyodide.FS.writeFile(READERS_TABLE, new Uint8Array(request.table));
    const report = this.session.attempt(asJson(request), (shown) => show(JSON.parse(shown)));
    const { result, wanted, imported, usedBrowser } = JSON.parse(report);
    this.imported = imported;
    return { result, wanted, spent: usedBrowser || !this.snapshot.canRestore() };
  }

  /** Undo all that the block did. What it imported along the way is imported again, to be kept. */
  rewind(): void {
    this.snapshot.restore();
    if (this.imported.length) this.warmUp({ modules: this.imported });
  }
}

function asJson({ code, check, modules }: Needs): string {
  return JSON.stringify({ code, check, modules });
}
