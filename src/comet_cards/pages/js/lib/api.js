// The pages' one way to the application: calls, files and the table's socket, all in the reader's language.

import { hostAgain, transportTo } from "../transport/transports.js";
import { language, t } from "./text.js";

/**
 * @template {string} P
 * @param {Comet.Known<"GET", P>} path
 * @returns {Promise<Comet.Gives<"GET", P>>}
 */
export async function get(path) {
  return json(await call("GET", path));
}

/**
 * Send a file as it is, and anything else as JSON.
 * @template {string} P
 * @param {Comet.Known<"POST", P>} path
 * @param {Comet.Takes<P>} [body]
 * @returns {Promise<Comet.Gives<"POST", P>>}
 */
export async function post(path, body) {
  return json(await call("POST", path, body instanceof Blob ? body : JSON.stringify(body ?? {})));
}

/**
 * Post, and then open the page that the answer leads to, unless the player has gone elsewhere meanwhile.
 * @template {string} P
 * @param {Comet.Known<"POST", P>} path
 * @param {Comet.Takes<P>} body
 * @param {(answer: Comet.Gives<"POST", P>) => string} addressOf
 */
export async function postAndOpen(path, body, addressOf) {
  const from = location.hash;
  const address = addressOf(await post(path, body));
  if (location.hash === from) location.hash = address;
}

/**
 * Save the file that the application answers with, under the name that it gives, and return it.
 * @template {string} P
 * @param {Comet.Known<"download", P>} path
 * @param {Comet.Takes<P, "download">} [body] With this, the call is a POST.
 */
export async function download(path, body) {
  const response = await (body ? call("POST", path, JSON.stringify(body)) : call("GET", path));
  const name = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1] ?? "";
  const [{ saveFile }, blob] = await Promise.all([import("./save-file.js"), response.blob()]);
  await saveFile(new File([blob], name, { type: blob.type }));
  return blob;
}

/**
 * Sit at a table. `send` says whether the socket was open. No listener is called after `close`.
 * @param {string} code
 * @param {{message: (message: Comet.Outgoing) => void, closed: (code: number) => void}} listeners
 * @returns {{send: (command: Comet.Command) => boolean, close: () => void}}
 */
export function openSocket(code, { message, closed }) {
  const path = `tables/${encodeURIComponent(code)}/socket?language=${language()}`;
  /** Null once closed. @type {import("../transport/transports.js").Socket | null | undefined} */
  let socket;
  transportTo(code).then((transport) => {
    if (socket !== null) socket = transport.connect(path, { message: (text) => message(JSON.parse(text)), closed });
  });
  const close = () => {
    socket?.close();
    socket = null;
  };
  return { send: (command) => socket?.send(JSON.stringify(command)) ?? false, close };
}

let gamesAreWhole = async () => {};

/** @param {() => Promise<void>} wait What every call about this browser's games must wait for. */
export function beforeReadingGames(wait) {
  gamesAreWhole = wait;
}

/** @type {Promise<Comet.Welcome> | null} */
let welcomed = null;

/** The first call of a visit, which is answered at once. A server also gives the cookie that holds the seats. */
export function welcome() {
  welcomed ??= post("welcome").catch((error) => {
    welcomed = null;
    throw error;
  });
  return welcomed;
}

/**
 * Waits until every call is answered promptly. Until then, only the welcome and the standard rules may be.
 * @param {string} [code] Of the table or pad that the calls will be about.
 */
export async function ready(code) {
  hostAgain((page) => page.endsWith(`/${code}`));
  await Promise.all([welcome(), transportTo(code).then((transport) => transport.started())]);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Blob | string} [body]
 */
async function call(method, path, body) {
  const headers = {
    "Accept-Language": language(),
    ...(typeof body === "string" && { "Content-Type": "application/json" }),
  };
  if (/^(games|matches|results|reviews|backup)/.test(path)) await gamesAreWhole();
  const transport = await transportTo(path.match(/^(?:tables|pads)\/([^/?]+)/)?.[1]);
  const response = await transport.request(path, { method, headers, body });
  if (response.ok) return response;
  const { status } = response;
  const refusal = await response.json().catch(() => null);
  throw new Error(refusal?.error ?? t("Comet could not do that (status {status}).", { status }));
}

/** @param {Response} response */
async function json(response) {
  const text = await response.text().catch(() => {
    throw new Error(t("The answer broke off. Check that you are connected, and try again."));
  });
  return text ? JSON.parse(text) : null;
}
