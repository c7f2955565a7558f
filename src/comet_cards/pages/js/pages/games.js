// This browser's matches.

import { get } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { page } from "../lib/widgets.js";
import { capital, counted, listed } from "../lib/words.js";

/** @type {import("../main.js").Page} */
export async function show(root) {
  /** @type {Comet.ListedMatch[]} */
  const games = await get("games");
  const section = (/** @type {string} */ title, /** @type {Comet.ListedMatch[]} */ some) =>
    some.length > 0 && h("section", { class: "panel" }, h("h2", {}, title), h("ul", { class: "games" }, some.map(row)));
  const links = h(
    "div",
    { class: "row" },
    h("a", { class: "button", href: "#/results" }, icon("chart"), "Your results"),
    h("a", { class: "button", href: "#/review" }, icon("upload"), "Open a record"),
  );
  patch(
    root,
    page(
      "Your games",
      links,
      section(
        "To resume",
        games.filter((game) => !game.summary?.winners.length),
      ),
      section(
        "Finished",
        games.filter((game) => game.summary?.winners.length),
      ),
      !games.length &&
        h("section", { class: "panel" }, h("p", {}, "Matches that you play in this browser will be listed here.")),
    ),
  );
}

/** @param {Comet.ListedMatch} game */
function row({ id, code, updated, summary }) {
  const when = new Date(updated * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  if (!summary)
    return h(
      "li",
      {},
      h("p", { class: "grow" }, `A match of ${when} cannot be read.`),
      h("a", { class: "button", href: `#/t/${code}` }, "Try its table"),
    );
  const { names, totals, winners, round_winners } = summary;
  const title = winners.length
    ? `${listed(winners.map((seat) => names[seat]))} won`
    : `${counted(round_winners.length, "round")} played`;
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
        [when, capital(summary.house_rules.join(", ")), ...(summary.assisted ? ["With help"] : [])].join(" · "),
      ),
    ),
    h(
      "div",
      { class: "row" },
      !winners.length && h("a", { class: "button primary", href: `#/t/${code}` }, "Resume"),
      round_winners.length > 0 && [
        h("a", { class: "button", href: `#/review/${id}` }, "Review"),
        h("a", { class: "button", href: `api/matches/${id}/record`, download: true }, icon("download"), "Record"),
      ],
    ),
  );
}
