// The service worker, as the page sees it: it keeps the site for use with no network, and brings new versions.

import { showKeeping } from "./status.js";

const STARTING_PATIENCE_MS = 1000;

/** @type {Promise<void> | undefined} */
let keeping;

/** Whether this visit is served by the service worker. */
export function isKept() {
  return Boolean(serviceWorkers()?.controller);
}

/**
 * Have the browser fetch the whole site, or a newer version of it, in the background. It does so again whenever the
 * network or the player comes back.
 */
export function keepSite() {
  addEventListener("online", keepSite);
  document.addEventListener("visibilitychange", keepSite);
  keeping ??= keep()
    .catch(() => false)
    .then((isReady) => {
      keeping = undefined;
      showKeeping(isReady ? "ready" : "failed");
    });
}

/** If a newer version has been fetched, start again in it. A service worker that is slow to say is not waited for. */
export async function applyUpdate() {
  await new Promise((done) => {
    const patience = setTimeout(done, STARTING_PATIENCE_MS);
    ask(serviceWorkers()?.controller, "starting").then((isNewer) => {
      clearTimeout(patience);
      if (isNewer) location.reload();
      else done(null);
    });
  });
}

/** Resolves to whether Comet would now start with no network. */
async function keep() {
  const registration = await serviceWorkers()?.register("service-worker.js");
  if (!registration) return false;
  const newest = () => registration.waiting ?? registration.active;
  const wasReady = await ask(newest(), "is kept");
  showKeeping(wasReady ? "ready" : "fetching");
  if (!registration.installing) await registration.update().catch(() => {});
  const { installing } = registration;
  while (installing?.state === "installing")
    await new Promise((done) => installing.addEventListener("statechange", done));
  return wasReady || ask(newest(), "keep");
}

/**
 * @param {ServiceWorker | null | undefined} worker
 * @param {"starting" | "is kept" | "keep"} question
 * @returns {Promise<boolean>} False if there is no worker, or it is replaced before it answers.
 */
async function ask(worker, question) {
  if (!worker) return false;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(question, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    worker.addEventListener("statechange", () => worker.state === "redundant" && resolve(false));
  });
}

/** There are none over plain HTTP, and asking throws where a site may store nothing. */
function serviceWorkers() {
  try {
    return /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
  } catch {
    return undefined;
  }
}
