// The daily deal: today's, or at #/daily/DATE an earlier day's.

import { h, loadStyles, patch } from "../lib/dom.js";
import { ask } from "../lib/fields.js";
import { addressTyped } from "../lib/links.js";
import { report } from "../lib/notices.js";
import { LATER_MS, poll } from "../lib/poll.js";
import { t, tn } from "../lib/text.js";
import { note, openDialog, page, panel, primary } from "../lib/widgets.js";
import { calendarPanel } from "./calendar.js";
import { isComplete, total } from "./comparison.js";
import { dayName, today, watchDate } from "./days.js";
import { loadDeals, outcome, roundsPanel, standingsPanel, startControls } from "./panels.js";
import { shareBox, sharedAddress } from "./sharing.js";
import { loadCalendar, streakLine } from "./today.js";

const AFTER_FAILURE_MS = 10_000;

/** @type {import("../main.js").Page} */
export async function show(root, [asked = "today"]) {
  if (!/^(today|\d{4}-\d\d-\d\d)$/.test(asked))
    throw new Error(t("That link has no whole date in it, so ask for it again."));
  const chosen = () => (asked === "today" ? today() : asked);
  let month = "";

  async function load() {
    const day = chosen();
    const deals = await loadDeals(day);
    const calendar = await loadCalendar();
    if (day === chosen()) draw(day, deals, calendar);
    return deals.comparison && !isComplete(deals.comparison) ? LATER_MS : null;
  }

  const reload = () => load().catch((error) => (report(error), AFTER_FAILURE_MS));

  /**
   * @param {string} day
   * @param {Comet.DealsSnapshot} deals
   * @param {Comet.CalendarSnapshot} calendar
   */
  function draw(day, deals, calendar) {
    const { comparison } = deals;
    const turnTo = (/** @type {string} */ shown) => {
      month = shown;
      draw(day, deals, calendar);
    };
    const share = () => comparison && showLine(day, comparison, day === today() ? calendar.streak : 0).catch(report);
    const shareButton = comparison && isComplete(comparison) && primary(t("Share your result"), share);
    const main = h(
      "section",
      { class: "panel", key: day },
      h("h2", {}, dayName(day)),
      day > today() && note(t("This is tomorrow’s deal. Further east, that day has begun.")),
      comparison
        ? outcome(deals, comparison, shareButton)
        : [
            h(
              "p",
              {},
              t(
                "Five rounds, with the same cards, seat and opponents for everyone. Can you beat par, which is what the expert bot scores with your cards?",
              ),
            ),
            startControls(deals),
          ],
      unfinished(calendar, day),
    );
    patch(
      root,
      page(
        t("Daily deal"),
        h(
          "div",
          { class: "daily" },
          h("div", {}, main, standingsPanel(deals.standings), comparison && roundsPanel(comparison)),
          h("div", {}, calendarPanel(calendar, day, month || day, turnTo), linkPanel()),
        ),
      ),
    );
  }

  await loadStyles("duplicate");
  poll(root, reload, await load());
  return watchDate(() => poll(root, reload));
}

/**
 * A link to the latest other day that is still being played, as yesterday's is after midnight.
 * @param {Comet.CalendarSnapshot} calendar
 * @param {string} shown
 */
function unfinished(calendar, shown) {
  const playing = Object.keys(calendar.days).filter((day) => calendar.days[day].progress === "playing");
  const day = playing
    .filter((each) => each !== shown)
    .sort()
    .at(-1);
  const words = day && t("Finish your deal of {day}", { day: dayName(day, { day: "numeric", month: "long" }) });
  return words && h("a", { class: "button", href: `#/daily/${day}` }, words);
}

function linkPanel() {
  const open = (/** @type {string} */ link) => (location.hash = addressTyped(link, "challenge"));
  return panel(t("A friend’s challenge"), ask(t("Paste its link"), t("Open"), open));
}

/**
 * The line names no card, and does not say who won a round.
 * @param {string} day
 * @param {Comet.Comparison} comparison
 * @param {number} streak
 */
async function showLine(day, comparison, streak) {
  const marks = comparison.rounds.map(({ own, other }) => "▼●▲"[1 + Math.sign(own.points - (other?.points ?? 0))]);
  const score = tn(
    "Comet, {day}: {count} point, par {par}",
    "Comet, {day}: {count} points, par {par}",
    total(comparison, "own"),
    {
      day: dayName(day, { dateStyle: "medium" }),
      par: total(comparison, "other"),
    },
  );
  const address = await sharedAddress();
  const lines = [`${score} ${marks.join("")}`, streak > 1 && streakLine(streak), address && `${address}#/daily/${day}`];
  openDialog(t("Share your result"), () => [
    shareBox(t("Your result"), lines.filter(Boolean).join("\n")),
    note(t("It gives no card away. Each mark is a round: ▲ above par, ● level, ▼ below.")),
  ]);
}
