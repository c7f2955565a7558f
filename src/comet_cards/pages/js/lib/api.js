// Calls to the server. Paths are relative, so that the pages work under any sub-path.

/**
 * @param {string} path
 * @returns {Promise<any>}
 */
export function get(path) {
  return call(path, {});
}

/**
 * Send a file as it is, and anything else as JSON.
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export function post(path, body = {}) {
  if (body instanceof Blob) return call(path, { method: "POST", body });
  return call(path, { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" } });
}

/** @type {Promise<Comet.Welcome> | null} */
let welcomed = null;

/** The first call of a visit, which also gives this browser the cookie that holds its seats. */
export function welcome() {
  welcomed ??= post("welcome").catch((error) => {
    welcomed = null;
    throw error;
  });
  return welcomed;
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function call(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("the server cannot be reached. Is Comet still running?");
  });
  const answer = await response.json().catch(() => null);
  if (!response.ok) throw new Error(answer?.error ?? `the server answered with status ${response.status}`);
  return answer;
}
