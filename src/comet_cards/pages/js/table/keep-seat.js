// Staying at a table while another page is open, so that the others wait, and can call.

import { t } from "../lib/text.js";
import { callOf, nudged, showCall } from "./attention.js";
import { Link } from "./link.js";

/**
 * Returns what stops it. Where nobody else is at the table, it stops at once, and play stands still.
 * @param {string} code
 */
export function keepSeat(code) {
  /** @type {string | null} */
  let call = null;
  const stop = () => {
    link.close();
    showCall(null);
  };
  const receive = (/** @type {Comet.Outgoing} */ message) => {
    if (message.type === "nudge") nudged(message.text);
    if (message.type !== "update") return;
    if (message.table.seats.every((seat) => seat.mine || seat.bot)) return stop();
    const before = call;
    showCall((call = callOf(message.table)));
    if (call && call !== before) nudged(t("The table is waiting for you."));
  };
  const link = new Link(code, receive, () => {});
  return stop;
}
