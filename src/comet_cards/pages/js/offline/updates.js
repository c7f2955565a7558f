// The service worker, as the page sees it: it keeps the site for use with no network, and brings new versions.

const PATIENCE_MS = 3000;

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
  const container = serviceWorkers();
  const waiting = container?.controller && (await container.getRegistration())?.waiting;
  if (!waiting) return;
  container.oncontrollerchange = () => location.reload();
  const { port1, port2 } = new MessageChannel();
  waiting.postMessage("take over", [port2]);
  await new Promise((done) => {
    port1.onmessage = done;
    setTimeout(done, PATIENCE_MS);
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
