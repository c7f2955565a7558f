// A month of daily deals, and the streak.

import { classes, h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t, tn } from "../lib/text.js";
import { note } from "../lib/widgets.js";
import { signed } from "../lib/words.js";
import { dayAt, dayName, firstWeekday, today } from "./days.js";
import { streakLine } from "./today.js";

/**
 * @param {Comet.CalendarSnapshot} calendar
 * @param {string} chosen The day that the page shows.
 * @param {string} shown Any day of the month to show.
 * @param {(day: string) => void} turnTo
 */
export function calendarPanel(calendar, chosen, shown, turnTo) {
  const [year, month] = [new Date(shown).getUTCFullYear(), new Date(shown).getUTCMonth()];
  const blanks = (new Date(dayAt(year, month, 1)).getUTCDay() + 7 - firstWeekday()) % 7;
  const length = new Date(dayAt(year, month + 1, 0)).getUTCDate();
  const days = Array.from({ length }, (_, at) => dayAt(year, month, at + 1));
  const weekdays = Array.from({ length: 7 }, (_, at) => dayAt(year, month, 1 - blanks + at));
  const arrow = (/** @type {"back" | "forward"} */ name, /** @type {string} */ label, /** @type {string} */ to) =>
    iconButton(name, label, {
      onclick: () => to <= today() && turnTo(to),
      "aria-disabled": to > today(),
      "data-repeats": true,
    });
  return h(
    "section",
    { class: "panel", key: "calendar" },
    h(
      "div",
      { class: "row month" },
      arrow("back", t("Previous month"), dayAt(year, month - 1, 1)),
      h("h2", { class: "grow", "aria-live": "polite" }, dayName(shown, { month: "long", year: "numeric" })),
      arrow("forward", t("Next month"), dayAt(year, month + 1, 1)),
    ),
    h(
      "div",
      { class: "calendar" },
      weekdays.map((day) => h("span", { class: "eyebrow", "aria-hidden": true }, dayName(day, { weekday: "narrow" }))),
      Array.from({ length: blanks }, () => h("span")),
      days.map((day) => cell(day, calendar.days[day], day === chosen)),
    ),
    h(
      "p",
      { class: "streak" },
      h("strong", {}, streakLine(calendar.streak)),
      h("span", { class: "note" }, tn("Longest: {count} day", "Longest: {count} days", calendar.longest_streak)),
    ),
    note(t("You can still play a day that you missed, but it does not mend the streak.")),
  );
}

/**
 * @param {string} day
 * @param {Comet.DaySnapshot | undefined} tried
 * @param {boolean} chosen
 */
function cell(day, tried, chosen) {
  const date = new Date(day).getUTCDate();
  if (day > today() && !tried)
    return h("span", { class: "day later", key: day, "aria-hidden": true, "data-text": date });
  const [mark, label] = marked(dayName(day), tried);
  const finished = tried?.progress === "finished";
  return h(
    "a",
    {
      class: classes("day", finished && (tried.on_time ? "on-time" : "late")),
      key: day,
      href: day === today() ? "#/daily" : `#/daily/${day}`,
      "aria-current": chosen ? "date" : null,
    },
    h("span", { "aria-hidden": true }, date),
    h("small", { "aria-hidden": true }, mark),
    h("span", { class: "visually-hidden" }, label),
  );
}

/**
 * A day's mark in the calendar, and its name for a screen reader.
 * @param {string} day
 * @param {Comet.DaySnapshot | undefined} tried
 */
function marked(day, tried) {
  if (tried?.progress === "playing") return ["…", t("{day}: unfinished", { day })];
  if (!tried || tried.points === null) return ["", day];
  if (tried.par === null) return ["✓", tn("{day}: {count} point", "{day}: {count} points", tried.points, { day })];
  const gap = signed(tried.points - tried.par);
  return [gap, t("{day}: {gap} against par", { day, gap })];
}
