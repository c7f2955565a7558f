// The transport to the static site's own application, which runs in a Web Worker.

import { askAboutStorage, showElsewhere, showFailure, showProgress, showUnsaved } from "../offline/status.js";
import { applyUpdate, isKept, keepSite } from "../offline/updates.js";
import { SITE_NAME, isVisiting } from "./site.js";

/** Comet runs in the tab that was opened last. Every move is stored, so the tab before it has only to stop. */
const otherTabs = new BroadcastChannel(SITE_NAME);

/** @type {Map<number, (message: Offline.FromWorker) => void>} */
const listeners = new Map();
/** @type {Set<number>} */
const guestSockets = new Set();
/** Drawing a move takes this page longer than sending it to every guest, so theirs are given time to leave first. */
const GUESTS_FIRST_MS = 60;
let lastId = 0;
let isRunning = false;
/** @type {Promise<boolean> | undefined} */
let persisting;
const [running, nowRunning] = signal();
/** When another tab has taken over. */
export const [stopped, nowStopped] = signal();
/** The page makes its first call once it has its language, and nothing is said to the player before that. */
const [called, nowCalled] = signal();
let upToDate = Promise.resolve();

/** @type {Promise<Worker> | undefined} */
let worker;

/** Update the site, and start Python. On a first visit that waits, since it would take up the whole connection. */
export function begin() {
  upToDate = applyUpdate();
  if (!isKept()) return;
  startWorker();
  import("../table/screen.js").catch(() => {}); // The usual next page can load while Python does.
}

/**
 * @param {string} path
 * @param {import("./transports.js").Call} call
 * @param {Offline.Guest} [guest] Whose call it is, if not this page's.
 */
export async function request(path, { method, headers, body }, guest) {
  nowCalled();
  const language = headers["Accept-Language"];
  const prepared = !isRunning && method === "POST" && (await preparedAnswer(path, body, language));
  if (prepared) return new Response(JSON.stringify(prepared));
  const id = ++lastId;
  send({ type: "call", id, method, path, language, body: new Blob(body ? [body] : []), guest });
  /** @type {Offline.Reply} */
  const answer = await new Promise((resolve) =>
    listeners.set(id, (message) => message.type === "answer" && resolve(message)),
  );
  listeners.delete(id);
  if (method === "POST" && path !== "welcome" && path !== "rules") askToPersist();
  return new Response(answer.body?.length ? answer.body : null, {
    status: answer.status,
    headers: { "Content-Type": answer.mediaType ?? "", "Content-Disposition": `attachment; filename="${answer.name}"` },
  });
}

/**
 * @param {string} path
 * @param {import("./transports.js").Listeners} listeners
 * @param {Offline.Guest} [guest]
 * @returns {import("./transports.js").Socket}
 */
export function connect(path, { message, closed }, guest) {
  const id = ++lastId;
  const tell = (/** @type {Offline.FromWorker} */ heard) => {
    if (!listeners.has(id)) return;
    if (heard.type === "message") message(heard.text);
    else if (heard.type === "closed") closed(heard.code);
  };
  let hasCompany = false;
  if (guest) guestSockets.add(id);
  listeners.set(id, (heard) => {
    hasCompany ||= !guest && guestSockets.size > 0;
    if (hasCompany) setTimeout(tell, GUESTS_FIRST_MS, heard);
    else tell(heard);
  });
  send({ type: "connect", id, path, guest });
  return {
    send(text) {
      send({ type: "send", id, text });
      return true;
    },
    close() {
      listeners.delete(id);
      guestSockets.delete(id);
      send({ type: "close", id });
    },
  };
}

/** Hold play for the guests, whose connections are about to close through no doing of theirs. */
export function expectGuests() {
  send({ type: "expect" });
}

export const hasStarted = () => isRunning;

export async function started() {
  startWorker();
  await running;
}

/** @type {Record<string, Promise<Array<{path: string, body: unknown, answer: unknown}>>>} */
const preparedAnswers = {};

/**
 * The build has made the calls of the first page and its rules beforehand.
 * @param {string} path
 * @param {Blob | string | undefined} body
 * @param {string} language
 */
async function preparedAnswer(path, body, language) {
  if (typeof body !== "string") return undefined;
  preparedAnswers[language] ??= fetch(`answers/${language}.json`)
    .then((response) => response.json())
    .catch(() => []);
  const sorted = (/** @type {any} */ value) => JSON.stringify(value, Object.keys(value).sort());
  const wanted = sorted(JSON.parse(body));
  return (await preparedAnswers[language]).find((call) => call.path === path && sorted(call.body) === wanted)?.answer;
}

/** Once a visit, when there is something to keep, because Firefox puts the question to the player. */
function askToPersist() {
  persisting ??= navigator.storage?.persist?.().catch(() => false);
}

/** @param {Offline.ToWorker} message */
function send(message) {
  startWorker().then((worker) => worker.postMessage(message));
}

function startWorker() {
  return (worker ??= upToDate.then(() => {
    const made = new Worker(new URL("../offline/workers/application.js", import.meta.url), {
      type: "module",
      name: SITE_NAME,
    });
    made.onmessage = ({ data }) => hear(data);
    made.onerror = () => isRunning || hear({ type: "failed", cause: "" });
    hear({ type: "progress", downloaded: 0 });
    otherTabs.postMessage("taking over");
    otherTabs.onmessage = makeWay;
    return made;
  }));
}

async function makeWay() {
  (await startWorker()).terminate();
  nowStopped();
  showProgress(null);
  showElsewhere();
}

/** @param {Offline.FromWorker} message */
async function hear(message) {
  if ("id" in message) return listeners.get(message.id)?.(message);
  await called;
  // A guest needs no Python to play, so hears nothing of it until they leave the table.
  if (isVisiting() && (message.type === "progress" || message.type === "engine")) return showProgress(null);
  while (isVisiting() && message.type !== "started")
    await new Promise((left) => addEventListener("hashchange", left, { once: true }));
  switch (message.type) {
    case "progress":
      return showProgress(message);
    case "engine":
      return showProgress(message.stalled || message.failed ? message : null);
    case "started":
      isRunning = true;
      showProgress(null);
      nowRunning();
      return keepSite();
    case "failed":
      showProgress(null);
      keepSite();
      return showFailure(message.cause);
    case "trouble":
      if (message.trouble === "elsewhere") return makeWay();
      return askAboutStorage(message.trouble, (save) => {
        send({ type: "choice", save });
        if (save) return;
        otherTabs.onmessage = null;
        showUnsaved();
      });
  }
}

/** @returns {[Promise<void>, () => void]} */
function signal() {
  let give = () => {};
  return [new Promise((resolve) => (give = resolve)), give];
}
