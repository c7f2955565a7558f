// The database's files, in the browser's private file system. Python reads a copy in memory, and each of its writes
// reaches the stored file first. So SQLite keeps its own promises: a commit is whole and lasting, or it fails.

const FOLDER = "/stored";
export const DATABASE = `${FOLDER}/tables.sqlite3`;
const FILES = [DATABASE, `${DATABASE}-wal`];
const [EIO, ENOSPC] = [29, 51];
const BUSY_TRIES = 30;

export class Disk {
  /** @type {Map<string, FileSystemSyncAccessHandle>} */
  #handles = new Map();
  #failed;
  /** How many writes have failed. */
  failures = 0;

  /** @param {(trouble: Offline.Trouble) => void} failed Called when a write fails. */
  constructor(failed) {
    this.#failed = failed;
  }

  /**
   * Take the files, which the browser gives to one tab at a time. A tab that is closing keeps them for a moment.
   * @param {string} name Of the folder.
   * @returns {Promise<Offline.Trouble | null>}
   */
  async open(name) {
    for (let tries = 1; ; tries++) {
      try {
        const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle(name, { create: true });
        for (const path of FILES) {
          const file = await folder.getFileHandle(path.slice(FOLDER.length + 1), { create: true });
          this.#handles.set(path, await file.createSyncAccessHandle());
        }
        return null;
      } catch (error) {
        this.stopSaving();
        if (troubleOf(error) !== "busy" || tries === BUSY_TRIES) return troubleOf(error);
        await new Promise((done) => setTimeout(done, 100));
      }
    }
  }

  /** From now on, changes stay in memory. The stored files stay as they are. */
  stopSaving() {
    for (const handle of this.#handles.values()) handle.close();
    this.#handles.clear();
  }

  /** @param {any} FS Emscripten's file system. */
  mount(FS) {
    FS.mkdir(FOLDER);
    for (const [path, handle] of this.#handles) {
      const bytes = new Uint8Array(handle.getSize());
      handle.read(bytes, { at: 0 });
      FS.writeFile(path, bytes, { canOwn: true });
      this.#writeThrough(FS, FS.lookupPath(path).node);
    }
    // SQLite deletes its log, and makes it again.
    const folder = FS.lookupPath(FOLDER).node;
    const { mknod, unlink } = folder.node_ops;
    folder.node_ops = {
      ...folder.node_ops,
      mknod: (/** @type {any[]} */ ...details) => this.#writeThrough(FS, mknod(...details)),
      unlink: (/** @type {any} */ parent, /** @type {string} */ name) => {
        this.#store(FS, name, (handle) => handle.truncate(0));
        unlink(parent, name);
      },
    };
  }

  /**
   * @param {any} FS
   * @param {any} node A file in memory.
   */
  #writeThrough(FS, node) {
    const [{ setattr }, { write }] = [node.node_ops, node.stream_ops];
    node.node_ops = {
      ...node.node_ops,
      setattr: (/** @type {any} */ _, /** @type {{size?: number}} */ changes) => {
        const { size } = changes;
        if (size !== undefined) this.#store(FS, node.name, (handle) => handle.truncate(size));
        setattr(node, changes);
      },
    };
    node.stream_ops = {
      ...node.stream_ops,
      write: (/** @type {[any, Int8Array, number, number, number]} */ ...[stream, heap, offset, length, at]) => {
        this.#store(FS, node.name, (handle) => {
          if (handle.write(heap.subarray(offset, offset + length), { at }) !== length)
            throw new DOMException("A write was cut short.", "QuotaExceededError");
        });
        return write(stream, heap, offset, length, at);
      },
      fsync: () => this.#store(FS, node.name, (handle) => handle.flush()),
    };
    return node;
  }

  /**
   * @param {any} FS
   * @param {string} name
   * @param {(handle: FileSystemSyncAccessHandle) => void} change
   */
  #store(FS, name, change) {
    const handle = this.#handles.get(`${FOLDER}/${name}`);
    try {
      if (handle) change(handle);
    } catch (error) {
      const full = troubleOf(error) === "full";
      this.failures++;
      this.#failed(full ? "full" : "refused");
      throw new FS.ErrnoError(full ? ENOSPC : EIO);
    }
  }
}

/**
 * @param {unknown} error
 * @returns {Offline.Trouble}
 */
function troubleOf(error) {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "QuotaExceededError") return "full";
  // Safari gives the second name to a file that is in use.
  return name === "NoModificationAllowedError" || name === "InvalidStateError" ? "busy" : "refused";
}
