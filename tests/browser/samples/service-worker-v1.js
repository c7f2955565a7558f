// Serves one whole version of the site from the browser's cache. The build puts this at the top of the site, with its
// version in FILES. Once all of a version has been fetched it is "next", and it becomes "current" when Comet starts.
// An earlier service worker may be the one that serves it, so the names and keys in the cache must never change.

/** @typedef {Record<string, string>} Version The digest of each file, by its path. */

/** @type {Version} */
const FILES = {};

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const [CURRENT, NEXT] = [`${scope}?current`, `${scope}?next`];
const openCache = () => caches.open(`comet ${scope}`);

/** @type {Promise<Version> | undefined} */
let current;

worker.addEventListener("install", (event) => event.waitUntil(fetchVersion()));
worker.addEventListener("activate", (event) => event.waitUntil(moveOn().then(() => worker.clients.claim())));
worker.addEventListener(
  "fetch",
  (event) => event.request.url.startsWith(scope) && event.respondWith(serve(event.request)),
);

// A page that is starting asks for the next version, and is told whether it has come. Another tab holds it back.
worker.addEventListener("message", async ({ ports }) => {
  const tabs = await worker.clients.matchAll({ type: "window" });
  ports[0].postMessage(tabs.length <= 1 && (await moveOn().catch(() => false)));
});

async function fetchVersion() {
  await Promise.all(Object.entries(FILES).map(([path, digest]) => kept(path, digest)));
  await (await openCache()).put(NEXT, new Response(JSON.stringify(FILES)));
}

/** False if there is no next version. */
async function moveOn() {
  const cache = await openCache();
  const next = await cache.match(NEXT);
  if (!next) return false;
  await cache.put(CURRENT, next.clone());
  await cache.delete(NEXT);
  current = next.json();
  const wanted = [CURRENT, NEXT, ...Object.entries(await current).map(([path, digest]) => keyOf(path, digest))];
  if (!worker.registration.installing)
    for (const { url } of await cache.keys()) if (!wanted.includes(url)) await cache.delete(url);
  return true;
}

/** @param {Request} request */
async function serve(request) {
  current ??= openCache().then(async (cache) => (await cache.match(CURRENT))?.json() ?? FILES);
  const [version, path] = [await current, request.url.slice(scope.length).split(/[?#]/)[0] || "index.html"];
  return Object.hasOwn(version, path) ? kept(path, version[path]) : fetch(request);
}

/**
 * Files are kept by their digests, so an update fetches only those that have changed, and one that broke off resumes.
 * @param {string} path
 * @param {string} digest
 */
function keyOf(path, digest) {
  return `${scope}${path}?${encodeURIComponent(digest)}`;
}

/**
 * @param {string} path
 * @param {string} digest
 */
async function kept(path, digest) {
  const cache = await openCache();
  const found = await cache.match(keyOf(path, digest));
  if (found) return found;
  const fetched = await fetch(scope + path, { integrity: digest, cache: "no-cache" });
  // A browser shows no page from a response that was redirected, and some hosts redirect index.html.
  const headers = { "Content-Type": fetched.headers.get("Content-Type") ?? "" };
  const response = new Response(await fetched.blob(), { headers });
  await cache.put(keyOf(path, digest), response.clone());
  return response;
}
