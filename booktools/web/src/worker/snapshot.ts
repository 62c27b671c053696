// All of Python's state is in the WebAssembly memory, apart from its files and the JavaScript
// objects that it refers to. Putting those three back undoes anything that a block did.
import type { PyodideInterface } from "pyodide";
import { type FileSystem, saveFiles } from "./files";

/** Memory can't be given back, so a Python that grew by more than this is replaced. */
const MAX_GROWTH = 2 ** 29;
/** A page of WebAssembly memory, so that the memory is a whole number of pieces. */
const PIECE = 2 ** 16;

/** The parts of Pyodide that this relies on. None is public: see test_clean_runs.py. */
interface Runtime extends FileSystem {
  HEAPU8: Uint8Array;
  LDSO: { loadedLibsByName: object };
  finalizationRegistry: FinalizationRegistry<unknown>;
  _sbrk(growth: number): number;
  __hiwire_get(index: number): unknown;
  __hiwire_set(index: number, value: unknown): void;
  __hiwire_immortal_get(index: number): unknown;
}

export class Snapshot {
  private readonly runtime: Runtime;
  private readonly lent: Set<unknown>;
  /** In pieces, so that a larger snapshot reuses the last one's room. */
  private readonly memory: Uint8Array[] = [];
  private libraries = 0;
  private restorers: (() => void)[] = [];

  constructor(pyodide: PyodideInterface) {
    this.runtime = (pyodide as unknown as { _module: Runtime })._module;
    this.lent = watchLentObjects(this.runtime.finalizationRegistry);
  }

  take(): void {
    const { runtime } = this;
    const used = runtime._sbrk(0) >>> 0;
    for (let at = 0; at * PIECE < used || at < this.memory.length; at++) {
      const piece = this.memory[at] ?? new Uint8Array(PIECE);
      piece.set(runtime.HEAPU8.subarray(at * PIECE, (at + 1) * PIECE));
      this.memory[at] = piece;
    }
    this.lent.clear();
    this.libraries = countLibraries(runtime);
    this.restorers = [saveReferences(runtime), saveFiles(runtime)];
  }

  /** False if JavaScript points into memory that a restore would overwrite, or too much is held. */
  canRestore(): boolean {
    const { runtime } = this;
    return (
      this.lent.size === 0 &&
      countLibraries(runtime) === this.libraries &&
      runtime.HEAPU8.length - this.memory.length * PIECE < MAX_GROWTH
    );
  }

  restore(): void {
    // The allocator's own records are in there, so whatever lies beyond is free again.
    for (const [at, piece] of this.memory.entries()) this.runtime.HEAPU8.set(piece, at * PIECE);
    for (const restore of this.restorers) restore();
  }
}

function countLibraries(runtime: Runtime): number {
  return Object.keys(runtime.LDSO.loadedLibsByName).length;
}

/** Keep track of the Python objects that JavaScript takes hold of, such as a pending callback. */
function watchLentObjects(registry: FinalizationRegistry<unknown>): Set<unknown> {
  const lent = new Set();
  const { register, unregister } = FinalizationRegistry.prototype;
  registry.register = (target, held, token) => {
    lent.add(token);
    register.call(registry, target, held, token);
  };
  registry.unregister = (token) => {
    lent.delete(token);
    return unregister.call(registry, token);
  };
  return lent;
}

/** Save the table through which Python refers to JavaScript objects, and its index by object. */
function saveReferences(runtime: Runtime): () => void {
  const table = readTable(runtime.__hiwire_get);
  const index = runtime.__hiwire_immortal_get(1) as Map<unknown, number>;
  const entries = [...index];
  return () => {
    for (const [at, value] of table.entries()) runtime.__hiwire_set(at, value);
    index.clear();
    for (const [value, at] of entries) index.set(value, at);
  };
}

function readTable(get: (index: number) => unknown): unknown[] {
  const values = [];
  try {
    for (;;) values.push(get(values.length));
  } catch {
    return values; // Only reading past its end tells a table's length.
  }
}
