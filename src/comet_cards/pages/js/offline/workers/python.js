// Starts Python in this worker, from the files that the site's build puts in `python/`.

import { avoidWebKitCrash, instantiationFailure } from "./webassembly.js";

const FOLDER = new URL("../../../python/", import.meta.url).href;
const INTERPRETER = "pyodide.asm.wasm";
const RETRY_MS = 3000;
const fromNetwork = fetch;

/**
 * Start Pyodide, install the archives that `index.json` lists for this worker, and import the module that it names.
 * @param {"application" | "jobs"} worker
 * @param {(progress: Offline.Progress) => void} report
 * @returns {Promise<{python: any, main: any}>}
 */
export async function startPython(worker, report) {
  avoidWebKitCrash();
  const failure = instantiationFailure();
  /** @type {{sizes: Record<string, number>, lock: object, workers: Record<string, {archives: string[], main: string}>}} */
  const { sizes, lock, workers } = await (await download("index.json", () => {}, report)).json();
  const { archives, main } = workers[worker];
  const names = [INTERPRETER, "stdlib.bin", ...archives];
  const total = names.reduce((sum, name) => sum + sizes[name], 0);
  let received = 0;
  const count = (/** @type {number} */ bytes) => report({ downloaded: (received += bytes) / total });
  const [interpreter, ...packed] = names.map((name) => download(name, count, report));
  const [stdlib, ...packages] = packed.map(async (response) => unzipped(await response));
  const [{ loadPyodide }, glue] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(FOLDER + name)),
  );

  // Pyodide fetches these two by itself, with no second try, and needs a media type that some hosts do not send.
  /** @type {Record<string, Promise<Response>>} */
  const ready = { [FOLDER + INTERPRETER]: interpreter, [`${FOLDER}python_stdlib.zip`]: stdlib };
  self.fetch = (url, options) => ready[String(url)] ?? fromNetwork(url, options);
  const python = await Promise.race([
    failure,
    loadPyodide({ indexURL: FOLDER, lockFileContents: lock, createPyodideModule: glue.default }),
  ]);
  self.fetch = fromNetwork;

  for (const zip of packages) await unpack(python, await zip);
  return { python, main: python.pyimport(main) };
}

/**
 * Install one more archive.
 * @param {any} python
 * @param {string} name
 * @param {(progress: Offline.Progress) => void} report
 */
export async function install(python, name, report) {
  await unpack(python, unzipped(await download(name, () => report({}), report)));
}

/**
 * @param {any} python
 * @param {Response} zip
 */
async function unpack(python, zip) {
  const extractDir = python.runPython(
    "import importlib, site; importlib.invalidate_caches(); site.getsitepackages()[0]",
  );
  python.unpackArchive(await zip.arrayBuffer(), "zip", { extractDir });
}

/**
 * Python's `bytes` as JavaScript's.
 * @param {any} proxy
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function takeBytes(proxy) {
  const bytes = proxy.toJs();
  proxy.destroy();
  return bytes;
}

/**
 * Keeps trying until the whole file has come.
 * @param {string} name
 * @param {(bytes: number) => void} count
 * @param {(progress: Offline.Progress) => void} report
 */
async function download(name, count, report) {
  for (;;) {
    let received = 0;
    try {
      const response = await fromNetwork(FOLDER + name);
      if (!response.ok || !response.body) throw new Error(`${name}: status ${response.status}`);
      const reader = response.body.getReader();
      const chunks = [];
      for (let chunk; (chunk = (await reader.read()).value); chunks.push(chunk)) {
        received += chunk.length;
        count(chunk.length);
      }
      return new Response(new Blob(chunks), {
        headers: name === INTERPRETER ? { "Content-Type": "application/wasm" } : {},
      });
    } catch (error) {
      console.warn(error);
      count(-received);
      report({ stalled: true });
      await new Promise((done) => setTimeout(done, RETRY_MS));
    }
  }
}

/** @param {Response} response */
function unzipped(response) {
  return new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
}
