// A friend's challenge, which is all in the address.

import { h, loadStyles, patch, withNodes } from "../lib/dom.js";
import { linkTo } from "../lib/links.js";
import { t, tn } from "../lib/text.js";
import { note, page, primary } from "../lib/widgets.js";
import { rulesLine } from "../lib/words.js";
import { total } from "./comparison.js";
import { dayName } from "./days.js";
import { loadDeals, outcome, roundsPanel, sendResult, standingsPanel, startControls } from "./panels.js";
import { shareBox } from "./sharing.js";

/** @type {import("../main.js").Page} */
export async function show(root, [label = "-"]) {
  const [deals] = await Promise.all([loadDeals(label), loadStyles("duplicate")]);
  if (!root.isConnected) return;
  const { challenger, day } = deals;
  if (challenger === null) return location.replace(`#/daily/${day}`);
  history.replaceState(null, "", `#/challenge/${deals.code}`);
  const { heading, body, rounds } = stage(deals);
  const main = h(
    "section",
    { class: "panel" },
    h("h2", {}, withNodes(heading, { name: h("bdi", {}, challenger) })),
    note(rulesLine([tn("{count} player", "{count} players", deals.players), ...deals.house_rules])),
    deals.challenger_assisted && note(t("{name} played with help.", { name: challenger })),
    day &&
      h(
        "a",
        { href: `#/daily/${day}` },
        t("These cards are the daily deal of {day}.", { day: dayName(day, { dateStyle: "long" }) }),
      ),
    body,
  );
  const column = h("div", {}, main, standingsPanel(deals.standings), rounds);
  patch(root, page(t("Challenge"), h("div", { class: "daily alone" }, column)));
}

/**
 * What the page shows before the first try is over, to whoever sent the challenge, and to a friend afterwards.
 * @param {Comet.DealsSnapshot} deals
 */
function stage(deals) {
  const { comparison } = deals;
  if (!comparison) {
    const offer = t("You get the same cards, seat and opponents, and then you see both results.");
    return { heading: t("{name} challenges you"), body: [h("p", {}, offer), startControls(deals)] };
  }
  if (deals.own_challenge) {
    const points = total(comparison, "other");
    const score = tn(
      "You scored {count} point with these cards.",
      "You scored {count} points with these cards.",
      points,
    );
    const waiting =
      deals.standings.length < 2 &&
      note(t("No friend’s result is here yet. When a friend sends theirs back, open their link."));
    return {
      heading: t("This is your own challenge"),
      body: [h("p", {}, score), waiting, shareBox(t("Link"), linkTo(location.hash))],
    };
  }
  const answer = primary(t("Send your result back"), () => sendResult(deals, deals.challenger));
  return {
    heading: t("You against {name}"),
    body: outcome(deals, comparison, answer),
    rounds: roundsPanel(comparison),
  };
}
