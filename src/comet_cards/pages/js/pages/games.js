// This browser's matches.

import { download, get } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { report } from "../lib/notices.js";
import { t, tc, tn } from "../lib/text.js";
import { button, page } from "../lib/widgets.js";
import { dateAndTime, listed, rulesLine } from "../lib/words.js";

/** @type {import("../main.js").Page} */
export async function show(root) {
  /** @type {Comet.ListedMatch[]} */
  const games = await get("games");
  const section = (/** @type {string} */ title, /** @type {Comet.ListedMatch[]} */ some) =>
    some.length > 0 && h("section", { class: "panel" }, h("h2", {}, title), h("ul", { class: "games" }, some.map(row)));
  const links = h(
    "div",
    { class: "row" },
    h("a", { class: "button", href: "#/results" }, icon("chart"), t("Your results")),
    h("a", { class: "button", href: "#/review" }, icon("upload"), t("Open a record")),
  );
  patch(
    root,
    page(
      t("Your games"),
      links,
      section(
        t("To resume"),
        games.filter((game) => !game.summary?.winners.length),
      ),
      section(
        t("Finished"),
        games.filter((game) => game.summary?.winners.length),
      ),
      !games.length &&
        h("section", { class: "panel" }, h("p", {}, t("Matches that you play in this browser will be listed here."))),
    ),
  );
}

/** @param {Comet.ListedMatch} game */
function row({ id, code, updated, summary }) {
  const when = dateAndTime(updated);
  if (!summary)
    return h(
      "li",
      {},
      h("p", { class: "grow" }, t("A match of {when} cannot be read.", { when })),
      h("a", { class: "button", href: `#/t/${code}` }, t("Try its table")),
    );
  const { names, totals, winners, round_winners } = summary;
  const title = winners.length
    ? tn("{names} won", "{names} won", winners.length, { names: listed(winners.map((seat) => names[seat])) })
    : tn("{count} round played", "{count} rounds played", round_winners.length);
  return h(
    "li",
    {},
    h(
      "div",
      { class: "grow" },
      h("strong", {}, title),
      h(
        "p",
        {},
        names.map((name, seat) => [seat > 0 && " · ", h("bdi", {}, name), ` ${totals[seat]}`]),
      ),
      h(
        "p",
        { class: "note" },
        [when, rulesLine(summary.house_rules), ...(summary.assisted ? [t("With help")] : [])].join(" · "),
      ),
    ),
    h(
      "div",
      { class: "row" },
      !winners.length && h("a", { class: "button primary", href: `#/t/${code}` }, t("Resume")),
      round_winners.length > 0 && [
        h("a", { class: "button", href: `#/review/${id}` }, t("Review")),
        button([icon("download"), tc("file of a match", "Record")], () =>
          download(`matches/${id}/record`).catch(report),
        ),
      ],
    ),
  );
}
