// Keeps SQLite's file in IndexedDB. Python works on a copy in memory. The blocks that it changes are stored in one
// transaction, so the stored file is always whole, and the page hears of no change until that has finished.

export const DATABASE = "/tables.sqlite3";
const BLOCK = 4096;
/** Holds each block under its number, the file's size under "size", and the tab that may write under "owner". */
const STORE = "file";

export class StoredFile {
  #name;
  #askPlayer;
  #tab = Math.random();
  #isSaving = true;
  #hasOpened = false;
  /** @type {IDBDatabase | undefined} */
  #connection;
  /** Once mounted, this is Emscripten's own file. */
  #file = { contents: new Uint8Array(), usedBytes: 0 };
  /** @type {Set<number>} */
  #changed = new Set();
  #saved = Promise.resolve();

  /**
   * @param {string} name
   * @param {(trouble: Offline.Trouble) => Promise<boolean>} askPlayer Whether to try again, or else go on unsaved.
   */
  constructor(name, askPlayer) {
    this.#name = name;
    this.#askPlayer = askPlayer;
  }

  /** Become the one tab that may write, and read the file. If the first fails, play can still go on from the second. */
  async open() {
    await this.#insist(async () => {
      try {
        await this.#transaction("readwrite", (store) => store.put(this.#tab, "owner"));
      } finally {
        await this.#read();
      }
      // Safari and Firefox refuse this in a private window, where IndexedDB would forget without a word.
      await navigator.storage?.getDirectory?.();
      this.#hasOpened = true;
    });
  }

  /** @param {any} FS Emscripten's file system. */
  mount(FS) {
    FS.writeFile(DATABASE, this.#file.contents, { canOwn: true });
    const { node } = FS.lookupPath(DATABASE);
    const { write } = node.stream_ops;
    node.stream_ops = {
      ...node.stream_ops,
      write: (/** @type {[unknown, Int8Array, number, number, number]} */ ...[stream, heap, offset, length, at]) => {
        if (!this.#changed.size) this.#saved = this.#saved.then(() => this.#save());
        for (let block = Math.floor(at / BLOCK); block * BLOCK < at + length; block++) this.#changed.add(block);
        return write(stream, heap, offset, length, at);
      },
    };
    this.#file = node;
  }

  /** Waits until every change so far is stored, or the player has chosen to go on unsaved. */
  saved() {
    return this.#saved;
  }

  async #read() {
    const numbered = IDBKeyRange.bound(0, Infinity);
    const { size, numbers, blocks } = await this.#transaction("readonly", (store) => ({
      size: store.get("size"),
      numbers: store.getAllKeys(numbered),
      blocks: store.getAll(numbered),
    }));
    const contents = new Uint8Array(size.result ?? 0);
    numbers.result.forEach((number, at) => contents.set(blocks.result[at], Number(number) * BLOCK));
    this.#file = { contents, usedBytes: contents.length };
  }

  #save() {
    const earlier = this.#changed;
    this.#changed = new Set();
    return this.#insist(() =>
      this.#transaction("readwrite", (store) => {
        const owner = store.get("owner");
        owner.onsuccess = () => {
          if (owner.result === this.#tab) this.#write(store, new Set([...earlier, ...this.#changed]));
          else if (owner.result !== undefined) store.transaction.abort();
          // The browser has cleared its storage meanwhile.
          else this.#write(store, Array(Math.ceil(this.#file.usedBytes / BLOCK)).keys());
        };
      }),
    );
  }

  /**
   * This never runs in the middle of one of SQLite's transactions, which Python finishes without a pause.
   * @param {IDBObjectStore} store
   * @param {Iterable<number>} blocks
   */
  #write(store, blocks) {
    const bytes = this.#file.contents.subarray(0, this.#file.usedBytes);
    for (const block of blocks) store.put(bytes.slice(block * BLOCK, (block + 1) * BLOCK), block);
    store.delete(IDBKeyRange.bound(Math.ceil(bytes.length / BLOCK), Infinity));
    store.put(bytes.length, "size");
    store.put(this.#tab, "owner");
  }

  /**
   * Safari drops its connections while a page is hidden, so the player hears only of a second failure.
   * @param {() => Promise<unknown>} attempt
   */
  async #insist(attempt) {
    for (let tries = 1; this.#isSaving; tries++) {
      try {
        return void (await attempt());
      } catch (error) {
        this.#connection?.close();
        this.#connection = undefined;
        if (tries > 1) this.#isSaving = await this.#askPlayer(troubleOf(error, this.#hasOpened));
      }
    }
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => T} work
   * @returns {Promise<T>} Once the transaction has reached the disk.
   */
  async #transaction(mode, work) {
    const connection = (this.#connection ??= await connect(this.#name));
    return new Promise((resolve, reject) => {
      const transaction = connection.transaction(STORE, mode, { durability: "strict" });
      const result = work(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(transaction.error);
    });
  }
}

/**
 * @param {string} name
 * @returns {Promise<IDBDatabase>}
 */
function connect(name) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {unknown} error Null for a transaction that found another owner.
 * @param {boolean} hasOpened Whether storage has worked in this worker.
 * @returns {Offline.Trouble}
 */
function troubleOf(error, hasOpened) {
  if (error === null) return "elsewhere";
  const { name, message } = /** @type {Error} */ (error);
  if (name === "QuotaExceededError") return "full";
  // Once Safari's storage process has ended, only a new worker can connect again (WebKit/WebKit#65031).
  if (message.includes("server lost") || (hasOpened && name === "UnknownError")) return "lost";
  return hasOpened ? "failed" : "refused";
}
