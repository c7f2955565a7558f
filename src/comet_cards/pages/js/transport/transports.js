// Chooses how the pages reach an application. The static site names itself in a meta element.

import * as server from "./server.js";
import * as worker from "./worker.js";

/**
 * Paths are what follows "api/".
 * @typedef {object} Transport
 * @property {(path: string, options: Call) => Promise<Response>} request
 * @property {(path: string, listeners: Listeners) => Socket} connect
 * @property {() => Promise<void>} started Waits until every call is answered promptly.
 *
 * @typedef {{method: string, headers: Record<string, string>, body?: Blob | string}} Call
 * @typedef {{message: (text: string) => void, closed: (code: number) => void}} Listeners
 * @typedef {{send: (text: string) => boolean, close: () => void}} Socket
 */

/** Whether an HTTP server runs this page's application. Otherwise a worker in this browser does. */
export const isServed = !document.querySelector("meta[name=comet-site]");

/** Whether other devices can join. */
export const canInvite = isServed;

/** @type {Transport} */
const own = isServed ? server : worker;
if (!isServed) worker.begin();

/**
 * The way to the table or pad with this code, or with none, to this page's own application.
 * @param {string} [_code]
 */
export function transportTo(_code = "") {
  return own;
}
