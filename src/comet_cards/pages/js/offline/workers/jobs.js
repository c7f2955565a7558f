// The second worker: NumPy and the engine. It is sent a pickled job, and answers with the pickled result.

import { startPython, takeBytes } from "./python.js";

const perform = startPython(["pydantic.bin", "comet.bin", "numpy.bin", "engine.bin"], postMessage.bind(self)).then(
  (python) => python.pyimport("comet_cards.offline.jobs").perform,
);

onmessage = async ({ data }) => {
  try {
    postMessage({ result: takeBytes((await perform)(data)) });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
