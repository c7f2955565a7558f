// Keeps one whole version of the site, and serves it with no network. The build puts this at the top of the site,
// with each file's digest in FILES. A new version waits until Comet next starts.

/** @type {Record<string, string>} */
const FILES = {};

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE = `comet ${scope}`;

worker.addEventListener("install", (event) => event.waitUntil(Promise.all(Object.keys(FILES).map(kept))));

worker.addEventListener("activate", (event) =>
  event.waitUntil(forgetOtherVersions().then(() => worker.clients.claim())),
);

worker.addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0];
  const path = url.slice(scope.length) || "index.html";
  if (url.startsWith(scope) && Object.hasOwn(FILES, path)) event.respondWith(kept(path));
});

// A page that is starting asks this version to take over. It does, unless another tab still runs the old one.
worker.addEventListener("message", async ({ ports }) => {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter((tab) => tab.url.startsWith(scope)).length > 1) ports[0].postMessage("not now");
  else worker.skipWaiting();
});

/**
 * Files are kept by their digests, so an update fetches only those that have changed, and one that broke off resumes.
 * @param {string} path
 */
function keyOf(path) {
  return `${scope}${path}?${encodeURIComponent(FILES[path])}`;
}

/** @param {string} path */
async function kept(path) {
  const cache = await caches.open(CACHE);
  const found = await cache.match(keyOf(path));
  if (found) return found;
  const fetched = await fetch(scope + path, { integrity: FILES[path], cache: "no-cache" });
  // A browser shows no page from a response that was redirected, and some hosts redirect index.html.
  const response = new Response(await fetched.blob(), {
    headers: { "Content-Type": fetched.headers.get("Content-Type") ?? "" },
  });
  await cache.put(keyOf(path), response.clone());
  return response;
}

async function forgetOtherVersions() {
  if (worker.registration.installing) return;
  const [cache, wanted] = [await caches.open(CACHE), Object.keys(FILES).map(keyOf)];
  for (const request of await cache.keys()) if (!wanted.includes(request.url)) await cache.delete(request);
}
