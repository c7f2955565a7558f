// The site's last unfinished table as it was left, which a return visit shows while Python starts.

import { readStored, store } from "../lib/storage.js";
import { language } from "../lib/text.js";
import { SITE_NAME, isInvitation, isServed, site } from "../transport/site.js";
import { hasStarted } from "../transport/worker.js";

const NAME = `${SITE_NAME} table as left`;
/** Only the pages that drew a snapshot can be sure to draw it again. */
const drawnBy = () => `${site.version} ${language()}`;

/** @type {Comet.LogEntry[]} */
let log = [];

/** @returns {string | undefined} */
export function codeAsLeft() {
  return isServed ? undefined : readStored(NAME)?.code;
}

/**
 * Null unless it is that table, and Python has yet to start.
 * @param {string | undefined} code
 * @returns {Comet.Update | null}
 */
export function tableAsLeft(code) {
  const left = isServed || hasStarted() ? null : readStored(NAME);
  return left && left.code === code && left.drawnBy === drawnBy() ? left.update : null;
}

/**
 * Note what a table has just shown. No hand on a shared device is kept, nor words that may name its cards.
 * @param {Comet.Update} update
 */
export function noteAsLeft(update) {
  const { code, round, phase, shared } = update.table;
  if (isServed || isInvitation(code)) return;
  if (!round || phase === "match_over") return forgetAsLeft(code);
  log = update.fresh_log ? update.log : [...log, ...update.log];
  const table = shared ? { ...update.table, round: { ...round, hand: null }, plan: null } : update.table;
  store(NAME, { code, drawnBy: drawnBy(), update: { ...update, table, log, fresh_log: true, spoken: [], missed: "" } });
}

/** @param {string | undefined} code */
export function forgetAsLeft(code) {
  if (code === codeAsLeft()) store(NAME, null);
}
