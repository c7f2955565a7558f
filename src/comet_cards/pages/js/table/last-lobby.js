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

/** @param {Comet.TableSnapshot} table */
export function noteLobby({ code, phase, seats }) {
  const isWaiting = phase === "lobby" && seats.some((seat) => seat.name && !seat.bot);
  const hasGoneVisiting = isInvitation(code) && seats.some((seat) => seat.mine);
  if (isWaiting && !isInvitation(code)) store(NAME, { code, at: Date.now() });
  else if (lastLobby() && (hasGoneVisiting || code === lastLobby())) store(NAME, null);
}
