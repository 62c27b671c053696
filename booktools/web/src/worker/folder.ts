// A block's working folder: the reader's files go in, and what the block wrote comes out.
import type { PyodideInterface } from "pyodide";
import { type ChosenFile, type FileReport, MAX_WRITTEN, type Slot } from "../python/protocol";
import type { FileSystem } from "./files";

/** Apart from the home folder, where libraries keep their caches. */
const WORK = "/work";
const CHOSEN = "/chosen";

interface FileNode {
  stream_ops: { read(...request: unknown[]): number };
}

export class WorkingFolder {
  private chosen: ChosenFile[] = [];
  private read = new Set<Slot>();

  constructor(private readonly FS: PyodideInterface["FS"]) {
    FS.mkdir(WORK);
    FS.chdir(WORK);
  }

  /** Link each slot to a copy of its file under the file's own name. The rewind removes both. */
  fill(files: ChosenFile[]): void {
    const { FS } = this;
    this.chosen = files;
    this.read = new Set();
    for (const { slot, name, bytes } of files) {
      // A folder each, since two files may have one name.
      const path = `${CHOSEN}/${slot}/${name.replace(/[/\0]|^\.{0,2}$/g, "_")}`;
      FS.mkdirTree(`${CHOSEN}/${slot}`);
      FS.writeFile(path, new Uint8Array(bytes));
      FS.symlink(path, `${WORK}/${slot}`);
      whenRead(FS.lookupPath(path, {}).node as unknown as FileNode, () => this.read.add(slot));
    }
  }

  /** Whether Python may still hold, in a buffer, part of a file that the block wrote. */
  get isBeingWritten(): boolean {
    const { streams } = this.FS as unknown as FileSystem["FS"];
    const isOurs = (path: string) => [WORK, CHOSEN].some((each) => path.startsWith(each));
    return streams.some((stream) => stream?.isWrite && isOurs(stream.path));
  }

  report(): FileReport {
    const report: FileReport = { read: [...this.read], written: [], leftOut: 0 };
    let room = MAX_WRITTEN.megabytes * 2 ** 20;
    for (const path of this.writtenPaths()) {
      const { size } = this.FS.stat(path);
      if (size > room || report.written.length === MAX_WRITTEN.files) report.leftOut += 1;
      else {
        room -= size;
        report.written.push({ name: path.slice(WORK.length + 1), bytes: this.bytesOf(path) });
      }
    }
    return report;
  }

  private writtenPaths(): string[] {
    const { FS } = this;
    const found: string[] = [];
    const paths = FS.analyzePath(WORK).exists ? [WORK] : [];
    for (const path of paths) {
      const { mode } = FS.lstat(path);
      if (FS.isDir(mode)) {
        FS.chmod(path, 0o700); // The block may have taken away the right to read it.
        const names: string[] = FS.readdir(path);
        for (const name of names.sort()) if (!/^\.\.?$/.test(name)) paths.push(`${path}/${name}`);
      } else if (FS.isFile(mode) || this.isOverwritten(path)) found.push(path);
    }
    return found;
  }

  /** Whether `path` is the link to a chosen file, and the block has written something else there. */
  private isOverwritten(path: string): boolean {
    const file = this.chosen.find(({ slot }) => path === `${WORK}/${slot}`);
    if (!file || !this.FS.analyzePath(path).exists) return false;
    if (!this.FS.isFile(this.FS.stat(path).mode)) return false;
    return !areEqual(this.bytesOf(path), new Uint8Array(file.bytes));
  }

  private bytesOf(path: string): Uint8Array<ArrayBuffer> {
    this.FS.chmod(path, 0o600);
    return this.FS.readFile(path) as Uint8Array<ArrayBuffer>;
  }
}

function whenRead(node: FileNode, notice: () => void): void {
  const plain = node.stream_ops;
  const read = (...request: unknown[]) => {
    notice();
    return plain.read(...request);
  };
  node.stream_ops = { ...plain, read };
}

function areEqual(first: Uint8Array, second: Uint8Array): boolean {
  if (first.length !== second.length) return false;
  for (let at = 0; at < first.length; at++) if (first[at] !== second[at]) return false;
  return true;
}
