// A friend's challenge, which is all in the address.

import { h, loadStyles, patch, withNodes } from "../lib/dom.js";
import { t, tn } from "../lib/text.js";
import { page } from "../lib/widgets.js";
import { rulesLine } from "../lib/words.js";
import { total } from "./comparison.js";
import { dayName } from "./days.js";
import { loadDeals, outcome, roundsPanel, standingsPanel, startControls } from "./panels.js";
import { shareBox } from "./sharing.js";

/** @type {import("../main.js").Page} */
export async function show(root, [code = ""]) {
  const [deals] = await Promise.all([loadDeals(unescaped(code) || "-"), loadStyles("daily")]);
  if (!root.isConnected) return;
  const { challenger, comparison, day } = deals;
  if (challenger === null) return location.replace(`#/daily/${day}`);
  const name = { name: h("bdi", {}, challenger) };
  const own = deals.own_challenge && comparison;
  const heading = own
    ? t("This is your own challenge")
    : comparison
      ? t("You against {name}")
      : t("{name} challenges you");
  const main = h(
    "section",
    { class: "panel" },
    h("h2", {}, withNodes(heading, name)),
    h(
      "p",
      { class: "note" },
      rulesLine([tn("{count} player", "{count} players", deals.players), ...deals.house_rules]),
    ),
    deals.challenger_assisted && h("p", { class: "note" }, t("{name} played with help.", { name: challenger })),
    day &&
      h(
        "a",
        { href: `#/daily/${day}` },
        t("These cards are the daily deal of {day}.", { day: dayName(day, { dateStyle: "long" }) }),
      ),
    own && [
      h(
        "p",
        {},
        tn(
          "You scored {count} point with these cards.",
          "You scored {count} points with these cards.",
          total(own, "own"),
        ),
      ),
      shareBox(t("Link"), location.href),
    ],
    !own && comparison && outcome(deals, comparison),
    !comparison && [
      h("p", {}, t("You get the same cards, seat and opponents, and then you see both results.")),
      startControls(deals),
    ],
  );
  const column = h("div", {}, main, standingsPanel(deals.standings), !own && comparison && roundsPanel(comparison));
  patch(root, page(t("Challenge"), h("div", { class: "daily alone" }, column)));
}

/** @param {string} code */
function unescaped(code) {
  try {
    return decodeURIComponent(code).replaceAll("/", "");
  } catch {
    return code;
  }
}
