// Calling a player who is looking elsewhere, by the tab's title and icon, and by sound and vibration if chosen.

import { toast } from "../lib/notices.js";
import { prefs } from "../lib/prefs.js";
import { sound } from "../lib/sound.js";
import { t } from "../lib/text.js";

const USUAL_TITLE = document.title;
const icon = document.querySelector('link[rel="icon"]');
const USUAL_ICON = icon?.getAttribute("href") ?? "";
const CALLING_ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><rect width="64" height="64" rx="14" fill="#f2c464"/>' +
    '<path d="M15 34 55 9 31 50Z" fill="#172150" opacity=".7"/><circle cx="22" cy="42" r="11" fill="#172150"/></svg>',
)}`;

/**
 * What the table is waiting for this device to do, in a few words.
 * @param {Comet.TableSnapshot} table
 */
export function callOf({ round, seats, waiting, requests }) {
  if (requests.some((request) => request.to_answer)) return t("Someone asks for a seat");
  if (round && waiting === "person" && seats[round.turn].mine)
    return round.lead_pile === null ? t("Your turn") : t("Your lead");
  const isLast = seats.some((seat) => seat.ready) && seats.some((seat) => seat.mine && !seat.stand_in && !seat.ready);
  return isLast ? t("The others are ready") : null;
}

/** @param {string | null} call With null, the tab looks as usual again. */
export function showCall(call) {
  const title = call ? `${call} · ${USUAL_TITLE}` : USUAL_TITLE;
  if (title === document.title) return;
  document.title = title;
  icon?.setAttribute("href", call ? CALLING_ICON : USUAL_ICON);
  if (call) vibrate();
}

/**
 * @param {string} text
 * @param {Comet.SeatSnapshot[]} [seats]
 */
export function nudged(text, seats) {
  toast(text, seats);
  sound("turn");
  vibrate();
}

function vibrate() {
  if (prefs.vibration && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(120);
}
