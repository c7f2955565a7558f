// The service worker, as the page sees it: it keeps the site for use with no network, and brings new versions.

/** Whether this visit is served from the browser's own copy of the site. */
export function isKept() {
  return Boolean(serviceWorkers()?.controller);
}

/** Have the browser fetch the whole site, or a newer version of it, in the background. */
export function keepSite() {
  serviceWorkers()
    ?.register("service-worker.js")
    .then((registration) => registration.update())
    .catch(() => {});
}

/** If a newer version has been fetched, start again in it, and never return. */
export async function applyUpdate() {
  const controller = serviceWorkers()?.controller;
  if (!controller) return;
  const { port1, port2 } = new MessageChannel();
  controller.postMessage("starting", [port2]);
  await new Promise((done) => (port1.onmessage = ({ data: isNewer }) => (isNewer ? location.reload() : done(null))));
}

/** There are none over plain HTTP, and asking throws where a site may store nothing. */
function serviceWorkers() {
  try {
    return /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
  } catch {
    return undefined;
  }
}
