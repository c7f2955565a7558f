// The first page's link to the daily deal, which says whether today's is done, and shows the streak.

import { today } from "../duplicate/days.js";
import { lastHeard, loadCalendar, streakLine } from "../duplicate/today.js";
import { classes, h, patch } from "../lib/dom.js";
import { t, tn } from "../lib/text.js";
import { tile } from "../lib/widgets.js";

export function dailyTile() {
  const link = h("a", { href: "#/daily" });
  const draw = (/** @type {ReturnType<typeof lastHeard>} */ { tried, streak }) => {
    const done = tried?.progress === "finished";
    link.className = classes("tile featured", done && "done");
    patch(
      link,
      tile(done ? "done" : "calendar", t("Daily deal"), note(tried)),
      streak > 0 && h("b", { class: "days-running" }, streakLine(streak)),
    );
  };
  draw(lastHeard());
  loadCalendar().then(
    ({ days, streak }) => draw({ tried: days[today()], streak }),
    () => {},
  );
  return link;
}

/** @param {Comet.DaySnapshot | undefined} tried */
function note(tried) {
  if (tried?.progress === "playing") return t("Finish today’s deal");
  if (tried?.progress !== "finished") return t("Five rounds, with the same cards for everyone");
  return tn("Done for today: {count} point", "Done for today: {count} points", tried.points ?? 0);
}
