// Staying at a table while another page is open, so that the others wait, and can call.

import { t } from "../lib/text.js";
import { callOf, nudged, showCall } from "./attention.js";
import { Link } from "./link.js";

/** The next page needs a moment to take the seat over. */
const HANDOVER_MS = 3000;

/**
 * Returns what stops it. Where nobody else is at the table, it stops at once, and play stands still.
 * @param {string} code
 */
export function keepSeat(code) {
  /** @type {string | null} */
  let call = null;
  let left = false;
  const receive = (/** @type {Comet.Outgoing} */ message) => {
    if (left) return;
    if (message.type === "nudge") nudged(message.text);
    if (message.type !== "update") return;
    if (message.table.seats.every((seat) => seat.mine || seat.bot)) return link.close();
    const before = call;
    showCall((call = callOf(message.table)));
    if (call && call !== before) nudged(t("The table is waiting for you."));
  };
  const link = new Link(code, receive, () => {});
  return () => {
    left = true;
    showCall(null);
    setTimeout(() => link.close(), HANDOVER_MS);
  };
}
