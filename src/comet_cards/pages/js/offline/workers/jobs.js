// A worker with NumPy and the engine. It is sent a pickled job, and answers with the pickled result.

import { install, startPython, takeBytes } from "./python.js";

const fail = (/** @type {unknown} */ error) => postMessage({ failure: String(error) });
const jobs = start();
jobs.then(() => postMessage({ started: true }), fail);
onmessage = ({ data }) =>
  jobs.then(async (perform) => postMessage({ result: takeBytes(await perform(data)) })).catch(fail);

async function start() {
  const { python, main } = await startPython("jobs", postMessage.bind(self));
  const { perform, load_engine } = main;
  if (self.name === "spare") load_engine(); // Its first job may be a bot's, which cannot wait for that.
  return async (/** @type {Uint8Array} */ job) => {
    try {
      return perform(job);
    } catch (error) {
      if (Object(error).type !== "ModuleNotFoundError") throw error;
      await install(python, "chardet.bin", postMessage.bind(self)); // Only reading a player's file needs it.
      return perform(job);
    }
  };
}
