// Two mends to how Pyodide uses WebAssembly. Both wrap this worker's own API, so that Pyodide's files stay as published.

/** Every browser on an iPhone or iPad is WebKit. A worker cannot tell an iPad from a Mac. Chrome gives version 537. */
const IS_WEBKIT = /AppleWebKit\/6/.test(navigator.userAgent);
/** An export of each of Pyodide's two small modules that use garbage-collected types. */
const GC_EXPORTS = ["trampoline_call", "Jsv_GetError_import"];
const MAX_GC_MODULE_BYTES = 1000;

/**
 * On WebKit, refuse to compile the modules that crash iOS 18 (pyodide/pyodide#5428 and #5670). Pyodide then does their
 * work in JavaScript, as it does in an older browser. Call this before importing Pyodide.
 */
export function avoidWebKitCrash() {
  if (!IS_WEBKIT) return;
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(unlessRefused(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(unlessRefused(bytes)) });
}

/**
 * Rejects if the interpreter cannot be instantiated, as when memory is short. Pyodide only logs that, and waits for ever.
 * @returns {Promise<never>}
 */
export function instantiationFailure() {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, reject) => {
    addEventListener("unhandledrejection", (event) => reject(event.reason));
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instance = instantiateStreaming(source, imports);
      instance.catch(reject);
      return instance;
    };
  });
}

/**
 * @template {AllowSharedBufferSource} Bytes
 * @param {Bytes} bytes
 */
function unlessRefused(bytes) {
  const text = bytes.byteLength > MAX_GC_MODULE_BYTES ? "" : new TextDecoder().decode(bytes);
  const name = GC_EXPORTS.find((name) => text.includes(name));
  if (!name) return bytes;
  const refusal = `${name} is refused on WebKit`;
  console.info(refusal);
  throw new WebAssembly.CompileError(refusal);
}
