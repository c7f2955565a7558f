// How today's deal and the streak stand. The last answer is kept, so the first page can say it before Python starts.

import { get } from "../lib/api.js";
import { readStored, store } from "../lib/storage.js";
import { tn } from "../lib/text.js";
import { SITE_NAME } from "../transport/site.js";
import { today } from "./days.js";

const KEY = `${SITE_NAME} today 1`;
const DAY_MS = 86_400_000;

/** @typedef {{day: string, tried?: Comet.DaySnapshot, streak: number}} Today */

export async function loadCalendar() {
  const day = today();
  const calendar = await get(`daily?today=${day}`);
  const [tried, { streak }] = [calendar.days[day], calendar];
  store(KEY, tried || streak ? { day, tried, streak } : null);
  return calendar;
}

/**
 * As it was last heard. A streak that reached yesterday is still alive.
 * @returns {Omit<Today, "day">}
 */
export function lastHeard() {
  /** @type {Today} */
  const { day, tried, streak } = Object(readStored(KEY));
  if (day === today()) return { tried, streak };
  const reachedYesterday = Date.parse(today()) - Date.parse(day) === DAY_MS && tried?.progress === "finished";
  return { streak: reachedYesterday ? streak : 0 };
}

/** @param {number} days */
export function streakLine(days) {
  return tn("Streak: {count} day", "Streak: {count} days", days);
}
