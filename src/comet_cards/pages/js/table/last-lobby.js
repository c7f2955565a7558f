// The last lobby on this host in which someone sat down. It has no match yet, so no list of games leads back to it.

import { readStored, store } from "../lib/storage.js";
import { SITE_NAME, isInvitation } from "../transport/site.js";

const NAME = `${SITE_NAME} lobby`;
/** A host keeps a lobby for as long. */
const KEPT_MS = 24 * 3600_000;

/** @returns {string | undefined} */
export function lastLobby() {
  const lobby = readStored(NAME);
  return Date.now() - lobby?.at < KEPT_MS ? lobby.code : undefined;
}

/**
 * A lobby that is only looked at takes no other's place.
 * @param {Comet.TableSnapshot} table
 */
export function noteLobby({ code, phase, seats }) {
  const people = seats.filter((seat) => seat.name && !seat.bot);
  if (phase !== "lobby" || !people.length || isInvitation(code)) forgetLobby(code);
  else if (!lastLobby() || people.some((seat) => seat.mine)) store(NAME, { code, at: Date.now() });
}

/** @param {string} code */
export function forgetLobby(code) {
  if (code === lastLobby()) store(NAME, null);
}
