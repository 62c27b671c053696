// Emscripten keeps files as a tree of JavaScript objects, outside the WebAssembly memory.

interface Node {
  /** A file's bytes, or a folder's entries. */
  contents?: Uint8Array | Record<string, Node>;
}

interface Stream {
  node: Node;
  path: string;
  isWrite: boolean;
  /** Its position and flags. */
  shared: object;
}

export interface FileSystem {
  FS: { root: Node; streams: (Stream | null)[]; nameTable: unknown[] };
  MEMFS: { ops_table: { file: { stream: { open?(stream: Stream): void } } } };
}

/** Save every file, the open ones' positions and the working folder. Returns how to restore them. */
export function saveFiles({ FS, MEMFS }: FileSystem): () => void {
  const streams = FS.streams.flatMap((stream) => (stream ? [stream, stream.shared] : []));
  const records: object[] = [FS, ...streams];
  const folders = new Map<Node, Node["contents"]>();
  const savedBytes = new Set<unknown>();
  const visit = (node: Node) => {
    records.push(node);
    if (ArrayBuffer.isView(node.contents)) savedBytes.add(node.contents);
    else if (node.contents) {
      folders.set(node, { ...node.contents });
      Object.values(node.contents).forEach(visit);
    }
  };
  visit(FS.root);
  const copies = records.map((record) => ({ ...record }));
  const [open, names] = [FS.streams.slice(), FS.nameTable.slice()];

  // Saving copies no bytes. A file gets its own copy when it is opened for writing.
  MEMFS.ops_table.file.stream.open = ({ node, isWrite }) => {
    if (isWrite && savedBytes.has(node.contents)) {
      node.contents = (node.contents as Uint8Array).slice();
    }
  };

  return () => {
    for (const [at, record] of records.entries()) Object.assign(record, copies[at]);
    for (const [folder, entries] of folders) folder.contents = { ...entries } as Node["contents"];
    Object.assign(FS, { streams: open.slice(), nameTable: names.slice() });
  };
}
