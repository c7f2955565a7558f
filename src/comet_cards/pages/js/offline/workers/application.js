// The first worker: the application and its database. It carries the page's calls and sockets to Python and back.

import { startPython, takeBytes } from "./python.js";
import { DATABASE, StoredFile } from "./storage.js";

/** Past every call's own limit, so that a file cut here is still refused, and cannot fill the memory first. */
const MAX_BODY_BYTES = 64_000_000;

/** @param {Offline.FromWorker} message */
const tell = (message) => postMessage(message);

/** Called with the player's answer to trouble with storage. */
let chosen = (/** @type {boolean} */ _tryAgain) => {};
const file = new StoredFile(self.name, (trouble) => {
  tell({ type: "trouble", trouble });
  return new Promise((resolve) => (chosen = resolve));
});

/** @param {Offline.FromWorker} message */
const tellOnceSaved = (message) => file.saved().then(() => tell(message));

const started = start();
started.then(
  () => tell({ type: "started" }),
  (error) => tell({ type: "failed", cause: String(error).trim().split("\n").at(-1) ?? "" }),
);

async function start() {
  const loading = startPython(["pydantic.bin", "comet.bin"], (progress) => tell({ type: "progress", ...progress }));
  const [python] = await Promise.all([loading, file.open()]);
  file.mount(python.FS);
  return { python, host: python.pyimport("comet_cards.offline.host").Host(DATABASE, runJob) };
}

/** @type {Map<number, Promise<any>>} */
const sockets = new Map();

onmessage = async (/** @type {MessageEvent<Offline.ToWorker>} */ { data }) => {
  switch (data.type) {
    case "choice":
      return chosen(data.save);
    case "call":
      return tellOnceSaved({ type: "answer", id: data.id, ...(await call(data)) });
    case "connect":
      return sockets.set(data.id, connect(data));
    case "send":
      return (await sockets.get(data.id))?.put(data.text);
    case "close":
      return (await sockets.get(data.id))?.put();
  }
};

/**
 * @param {Offline.Call} call
 * @returns {Promise<Offline.Answer>}
 */
async function call({ method, path, language, body }) {
  const { python, host } = await started;
  try {
    const bytes = python.toPy(new Uint8Array(await body.slice(0, MAX_BODY_BYTES).arrayBuffer()));
    const answer = await host.call(method, path, language, bytes);
    return {
      status: answer.status,
      body: takeBytes(answer.body),
      mediaType: answer.media_type,
      name: answer.file_name,
    };
  } catch (error) {
    reportError(error);
    return { status: 500 };
  }
}

/** @param {{id: number, path: string}} socket */
async function connect({ id, path }) {
  const { host } = await started;
  return host.connect(path, (/** @type {string | number} */ text) => {
    if (typeof text === "string") tellOnceSaved({ type: "message", id, text });
    else if (sockets.delete(id)) tellOnceSaved({ type: "closed", id, code: text });
  });
}

/** @type {Worker | undefined} */
let jobWorker;

/**
 * Python asks for one job at a time. A worker that has failed makes way for a new one.
 * @param {any} job
 * @returns {Promise<Uint8Array>}
 */
function runJob(job) {
  const worker = (jobWorker ??= new Worker(new URL("jobs.js", import.meta.url), { type: "module" }));
  worker.postMessage(job.toJs());
  return new Promise((resolve, reject) => {
    const fail = (/** @type {string} */ cause) => {
      worker.terminate();
      jobWorker = undefined;
      reject(new Error(cause));
    };
    worker.onerror = (event) => fail(event.message);
    worker.onmessage = ({ data }) => {
      if (data.result) resolve(data.result);
      else if (data.failure) fail(data.failure);
      else tell({ type: "engine", ...data });
    };
  });
}
