// What this browser keeps for playing through a relay.

import { readStored, store } from "../lib/storage.js";
import { SITE_NAME } from "../transport/site.js";

/**
 * @typedef {object} Kept
 * @property {JsonWebKey} [key] This browser's private key.
 * @property {Record<string, {secret: string, used: number}>} invited By the page that it shares, such as "t/BCDFGH".
 * @property {{code: string, matchId: string, hasRounds: boolean, isOpen: boolean}} [joined] The last table on another phone that was opened here.
 * @property {Record<string, string>} [rounds] By invitation, finished rounds that are not among this phone's games yet.
 */

const NAME = `${SITE_NAME} relay 1`;
/** Stands in where the browser stores nothing. @type {Kept} */
let latest = { invited: {} };

/**
 * Every page reads the invitations as it starts, so a damaged one is left out.
 * @returns {Kept}
 */
export function kept() {
  const stored = { ...latest, ...readStored(NAME) };
  const whole = Object.entries(stored.invited ?? {}).filter(([, each]) => /^[\w-]{24}$/.test(each?.secret));
  return { ...stored, invited: Object.fromEntries(whole) };
}

/** @param {Partial<Kept>} changes */
export function keep(changes) {
  store(NAME, (latest = { ...kept(), ...changes }));
}
