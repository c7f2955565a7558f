// Serves one whole version of the site from the browser's cache. The build puts this at the top of the site, with its
// version in FILES. Once all of a version has been fetched it is "next", and it becomes "current" when Comet starts.
// An earlier service worker may be the one that serves it, so the names and keys in the cache must never change.
// Anything on the same origin can empty the cache. The site then comes from the network until it has been kept again.

/** @typedef {Record<string, string>} Version The digest of each file, by its path. */

/** @type {Version} */
const FILES = {};

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const [CURRENT, NEXT] = [`${scope}?current`, `${scope}?next`];
const openCache = () => caches.open(`comet ${scope}`);
/** Hosts add to the pages that they serve, so the page is fetched as a copy that does not look like one. */
const [PAGE, COPY_OF_PAGE] = ["index.html", "index.bin"];

/** @type {ReturnType<typeof stored> | undefined} */
let current;

/** What a page can ask. Each answer is true or false. @type {Record<string, () => Promise<boolean>>} */
const QUESTIONS = {
  // Whether the next version has come, for a page that is starting. Another tab holds it back.
  starting: async () => (await worker.clients.matchAll({ type: "window" })).length <= 1 && moveOn(),
  "is kept": async () => (await stored(CURRENT)).isWhole,
  keep: () => keep().then(() => true),
};

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => event.waitUntil(moveOn().then(() => worker.clients.claim())));
worker.addEventListener(
  "fetch",
  (event) => event.request.url.startsWith(scope) && event.respondWith(serve(event.request)),
);
worker.addEventListener("message", (event) => {
  const answer = QUESTIONS[event.data]?.().catch(() => false);
  event.waitUntil(answer?.then((yes) => event.ports[0].postMessage(yes)));
});

/** Fetch what the cache lacks of this worker's version. If the current one is not whole, take its place at once. */
async function keep() {
  await Promise.all((await missing(FILES)).map(([path, digest]) => kept(path, digest)));
  const [{ files, isWhole }, version] = [await stored(CURRENT), JSON.stringify(FILES)];
  if (JSON.stringify(files) !== version) await (await openCache()).put(NEXT, new Response(version));
  if (isWhole) return;
  worker.skipWaiting();
  if (!worker.registration.installing) await moveOn();
}

/** Make the next version the current one. False if there is none. */
async function moveOn() {
  const [cache, next] = [await openCache(), await stored(NEXT)];
  if (!next.isWhole) return false;
  await cache.put(CURRENT, new Response(JSON.stringify(next.files)));
  await cache.delete(NEXT);
  current = Promise.resolve(next);
  const wanted = [CURRENT, NEXT, ...Object.entries(next.files).map(([path, digest]) => keyOf(path, digest))];
  if (!worker.registration.installing)
    for (const { url } of await cache.keys()) if (!wanted.includes(url)) await cache.delete(url);
  return true;
}

/** @param {Request} request */
async function serve(request) {
  if (!current || request.mode === "navigate") current = stored(CURRENT);
  const [{ files, isWhole }, path] = [await current, request.url.slice(scope.length).split(/[?#]/)[0] || PAGE];
  if (!Object.hasOwn(files, path)) return fetch(request, { cache: "no-cache" });
  const fromCache = () => kept(path, files[path]);
  return isWhole ? fromCache() : fetch(request, { cache: "no-cache" }).catch(fromCache);
}

/**
 * The current or the next version, and whether the cache has all of its files.
 * @param {string} key
 * @returns {Promise<{files: Version, isWhole: boolean}>}
 */
async function stored(key) {
  try {
    const files = await (await (await openCache()).match(key))?.json();
    if (files) return { files, isWhole: !(await missing(files)).length };
  } catch (error) {
    console.warn(error); // A cache that cannot be read is as good as empty.
  }
  return { files: {}, isWhole: false };
}

/** @param {Version} version */
async function missing(version) {
  const present = new Set((await (await openCache()).keys()).map(({ url }) => url));
  return Object.entries(version).filter(([path, digest]) => !present.has(keyOf(path, digest)));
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
 * A file from the cache, which fetches it first if it must.
 * @param {string} path
 * @param {string} digest
 */
async function kept(path, digest) {
  const cache = await openCache();
  const found = await cache.match(keyOf(path, digest));
  if (found) return found;
  const fetched = await fetch(scope + (path === PAGE ? COPY_OF_PAGE : path), { integrity: digest, cache: "no-cache" });
  const type = path === PAGE ? "text/html" : (fetched.headers.get("Content-Type") ?? "");
  const response = new Response(await fetched.blob(), { headers: { "Content-Type": type } });
  await cache.put(keyOf(path, digest), response.clone());
  return response;
}
