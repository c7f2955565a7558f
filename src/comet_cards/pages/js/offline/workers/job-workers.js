// Runs Python's jobs in workers that have the engine. One worker is usual, since each takes over 100 MB. A spare is
// started when a job finds that one busy, as a bot may during a review, and the job goes to whichever is free first.

const MAX_WORKERS = 2;
const SPARE_KEPT_MS = 60_000;

/** @typedef {{job: Uint8Array, resolve: (result: Uint8Array) => void, reject: (error: Error) => void}} Task */

export class JobWorkers {
  #report;
  /** @type {Task[]} */
  #waiting = [];
  /** @type {Map<Worker, Task | "starting" | "idle">} */
  #workers = new Map();
  #spareTimer = 0;

  /** @param {(progress: Offline.Progress) => void} report */
  constructor(report) {
    this.#report = report;
  }

  /**
   * Resolves to the pickled answer, and rejects if the worker fails.
   * @param {Uint8Array} job
   * @returns {Promise<Uint8Array>}
   */
  run(job) {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ job, resolve, reject });
      this.#handOut();
      if (this.#waiting.length && !this.#find("starting") && this.#workers.size < MAX_WORKERS) this.#start();
    });
  }

  #handOut() {
    for (let worker, task; (worker = this.#find("idle")) && (task = this.#waiting.shift());) {
      this.#workers.set(worker, task);
      worker.postMessage(task.job);
    }
    if (!this.#find("idle")) this.#keepSpare();
  }

  #start() {
    const name = this.#workers.size ? "spare" : "";
    const worker = new Worker(new URL("jobs.js", import.meta.url), { type: "module", name });
    this.#workers.set(worker, "starting");
    worker.onerror = (event) => this.#fail(worker, event.message);
    worker.onmessage = ({ data }) => {
      if (data.failure) return this.#fail(worker, data.failure);
      if (!data.result && !data.started) return this.#report(data);
      const task = this.#workers.get(worker);
      if (typeof task === "object") task.resolve(data.result);
      else this.#keepSpare();
      this.#workers.set(worker, "idle");
      this.#handOut();
    };
  }

  /**
   * Drop a worker. Its job fails, and so do those that wait, if no other worker is left for them.
   * @param {Worker} worker
   * @param {string} cause
   */
  #fail(worker, cause) {
    const task = this.#workers.get(worker);
    this.#dismiss(worker);
    if (typeof task === "object") task.reject(new Error(cause));
    if (this.#workers.size) return;
    for (const { reject } of this.#waiting.splice(0)) reject(new Error(cause));
    this.#report({ failed: true });
  }

  #keepSpare() {
    clearTimeout(this.#spareTimer);
    this.#spareTimer = setTimeout(() => {
      const idle = this.#find("idle");
      if (idle && this.#workers.size > 1) this.#dismiss(idle);
    }, SPARE_KEPT_MS);
  }

  /** @param {Worker} worker */
  #dismiss(worker) {
    worker.terminate();
    this.#workers.delete(worker);
  }

  /** @param {"starting" | "idle"} state */
  #find(state) {
    return [...this.#workers].find((entry) => entry[1] === state)?.[0];
  }
}
