// Calendar dates, written as "2027-01-31". A day begins at the player's own midnight.

import { locale } from "../lib/text.js";

export function today() {
  const now = new Date();
  return dayAt(now.getFullYear(), now.getMonth(), now.getDate());
}

/**
 * Months count from 0, and a date outside its month runs over into the next or the last.
 * @param {number} year
 * @param {number} month
 * @param {number} date
 */
export function dayAt(year, month, date) {
  return new Date(Date.UTC(year, month, date)).toISOString().slice(0, 10);
}

/**
 * @param {string} day
 * @param {Intl.DateTimeFormatOptions} [options]
 */
export function dayName(day, options = { dateStyle: "full" }) {
  return new Date(day).toLocaleDateString(locale(), { ...options, timeZone: "UTC" });
}

/** The day on which the week starts in the browser's region, from 1 for Monday to 7. Monday, if it cannot say. */
export function firstWeekday() {
  /** @type {Intl.Locale & {getWeekInfo?(): {firstDay: number}, weekInfo?: {firstDay: number}}} */
  const region = new Intl.Locale(navigator.language);
  return (region.getWeekInfo?.() ?? region.weekInfo)?.firstDay ?? 1;
}

/**
 * Call `changed` when midnight passes or the time zone moves the date. Returns how to stop.
 * @param {() => unknown} changed
 */
export function watchDate(changed) {
  let seen = today();
  const look = () => {
    if (seen === today()) return;
    seen = today();
    changed();
  };
  const timer = setInterval(look, 1000);
  return () => clearInterval(timer);
}
