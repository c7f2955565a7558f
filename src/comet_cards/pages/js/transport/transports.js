// Chooses how the pages reach an application: a server, this browser's own worker, or another phone through a relay.

import { t } from "../lib/text.js";
import { kept } from "../relay/kept.js";
import * as server from "./server.js";
import { canInvite, isInvitation, isServed, site } from "./site.js";
import * as worker from "./worker.js";

/**
 * Paths are what follows "api/".
 * @typedef {object} Transport
 * @property {(path: string, options: Call) => Promise<Response>} request
 * @property {(path: string, listeners: Listeners) => Socket} connect
 * @property {() => Promise<void>} started Waits until every call is answered promptly.
 * @property {() => string} [trouble] Why there may be no answer, where more can be said than that there is none.
 *
 * @typedef {{method: string, headers: Record<string, string>, body?: Blob | string}} Call
 * @typedef {{message: (text: string) => void, closed: (code: number) => void}} Listeners
 * @typedef {{send: (text: string) => boolean, close: () => void}} Socket
 */

/** How long after its last use an invitation is still answered without its table or pad being opened. */
const HOSTED_MS = 24 * 3600_000;
/** Of those, only the latest are, since a hosted broker may allow one client no more than ten topics. */
const MAX_HOSTED = 4;

/** The other phone has not answered, and may yet. */
export class Unanswered extends Error {}

/** @type {Transport} */
const own = isServed ? server : worker;
/** By their invitations. @type {Map<string, Promise<Transport>>} */
const relayed = new Map();

if (!isServed) worker.begin();
hostAgain((_, used) => Date.now() - used < HOSTED_MS);

/**
 * The way to the table or pad with this code, or with none, to this page's own application.
 * @param {string} [code]
 * @returns {Promise<Transport>}
 */
export async function transportTo(code = "") {
  if (!isInvitation(code)) return own;
  if (!site.relays.length) throw new Error(t("This link needs a relay, and this site has none."));
  const way = relayed.get(code) ?? import("../relay/guest.js").then((guest) => guest.transportThrough(code));
  relayed.set(code, way);
  return way;
}

/**
 * Answer the guests of the pages to which this phone has invited someone before.
 * @param {(page: string, used: number) => boolean} isWanted
 */
export function hostAgain(isWanted) {
  if (isServed || !canInvite) return;
  const wanted = Object.entries(kept().invited).filter(([page, { used }]) => isWanted(page, used));
  for (const [page] of wanted.sort((a, b) => b[1].used - a[1].used).slice(0, MAX_HOSTED))
    import("../relay/hosting.js").then((hosting) => hosting.host(page));
}
