// The first worker: the application and its database. It carries the page's calls and sockets to Python and back.

import { JobWorkers } from "./job-workers.js";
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

const jobWorkers = new JobWorkers((progress) => tell({ type: "engine", ...progress }));
const runJob = (/** @type {any} */ job) => jobWorkers.run(job.toJs());

/** After a failure this never settles, and the page offers to start again. @type {ReturnType<typeof start>} */
const started = new Promise((resolve) =>
  start().then(resolve, (error) => tell({ type: "failed", cause: String(error).trim().split("\n").at(-1) ?? "" })),
);
started.then(() => tell({ type: "started" }));

async function start() {
  const loading = startPython("application", (progress) => tell({ type: "progress", ...progress }));
  const [{ python, main }] = await Promise.all([loading, file.open()]);
  file.mount(python.FS);
  return { python, host: main.Host(DATABASE, runJob) };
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
    case "expect":
      return (await started).host.expect_guests();
    case "send":
      return (await sockets.get(data.id))?.put(data.text);
    case "close":
      return (await sockets.get(data.id))?.put();
  }
};

/**
 * @param {Offline.Call} call
 * @returns {Promise<Offline.Reply>}
 */
async function call({ method, path, language, body, guest }) {
  const { python, host } = await started;
  try {
    const bytes = python.toPy(new Uint8Array(await body.slice(0, MAX_BODY_BYTES).arrayBuffer()));
    const answer = await host.call(method, path, language, bytes, guest?.page, guest?.device);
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

/** @param {{id: number, path: string, guest?: Offline.Guest}} socket */
async function connect({ id, path, guest }) {
  const { host } = await started;
  const hear = (/** @type {string | number} */ text) => {
    if (typeof text === "string") tellOnceSaved({ type: "message", id, text });
    else if (sockets.delete(id)) tellOnceSaved({ type: "closed", id, code: text });
  };
  return host.connect(path, hear, guest?.page, guest?.device);
}
