// Your results: what this browser has won, the level that it plays at, and what its decisions have cost over time.

import { get, post } from "../lib/api.js";
import { h, loadStyles, patch, s, withNodes } from "../lib/dom.js";
import { report } from "../lib/notices.js";
import { LATER_MS, poll } from "../lib/poll.js";
import { locale, t, tc, tn } from "../lib/text.js";
import { dataTable, note, page } from "../lib/widgets.js";
import { capital, dateAndTime, levelName, percent } from "../lib/words.js";
import { level, nextIdea, nextOpponent, resultsPanel } from "./results-next.js";

const TREND_MATCHES = 10;
const LISTED_MATCHES = 10;

/** @type {import("../main.js").Page} */
export async function show(root) {
  const [results] = await Promise.all([get("results"), loadStyles("results"), loadStyles("swings")]);
  draw(root, results, results.to_review);
  let left = results.to_review;
  const reviewMore = async () => {
    const [before, next] = [left, await post("results/review")];
    draw(root, next, results.to_review);
    left = next.to_review;
    return left ? (left < before ? 0 : LATER_MS) : null;
  };
  if (left) poll(root, reviewMore).catch(report);
}

/**
 * @param {HTMLElement} root
 * @param {Comet.Results} results
 * @param {number} missing How many reviews were missing at first.
 */
function draw(root, results, missing) {
  const { unaided, helped, costs, to_review, practice_rounds } = results;
  const underWay = h(
    "label",
    { class: "under-way", key: "under-way" },
    tn("Reviewing: {count} round to go", "Reviewing: {count} rounds to go", to_review),
    h("progress", { max: missing, value: missing - to_review }),
  );
  patch(
    root,
    page(
      t("Your results"),
      nextIdea(results, to_review > 0 && underWay),
      nextOpponent(results),
      !unaided.length &&
        !helped.length &&
        !practice_rounds &&
        resultsPanel(
          t("Nothing yet"),
          h("p", {}, t("Finish a round with a seat of your own in this browser, and it is counted here.")),
        ),
      unaided.length > 0 && [
        !(to_review && results.rounds_needed) && resultsPanel(t("Your level"), level(results)),
        resultsPanel(
          tc("results heading", "Won"),
          wins(unaided, t("Won without help")),
          note(t("A table counts by its strongest bot. The tick is an even share for its size.")),
        ),
        costs.length > 0 && resultsPanel(t("Points lost per decision"), costsOverTime(costs)),
      ],
      helped.length > 0 &&
        resultsPanel(
          t("With help"),
          wins(helped, t("Won with help")),
          note(t("Matches with a hint, an undo or a deal seen before.")),
        ),
      practice_rounds > 0 &&
        resultsPanel(
          tc("results heading", "Practice"),
          h("p", {}, tn("You have practised {count} round.", "You have practised {count} rounds.", practice_rounds)),
          note(t("Practice never counts as a match or a round won.")),
        ),
    ),
  );
}

/**
 * @param {Comet.Standing[]} standings
 * @param {string} label
 */
function wins(standings, label) {
  const cell = (/** @type {Comet.Wins} */ { won, played, even_share }) =>
    h(
      "td",
      {},
      played
        ? [
            t("{won} of {played}", { won, played }),
            " ",
            h("span", { class: "note" }, `(${percent(won / played)})`),
            h("span", { class: "share", style: { "--won": won / played, "--even": even_share / played } }),
          ]
        : h("span", { class: "note" }, t("none finished")),
    );
  const row = (/** @type {Comet.Standing} */ { opponents, matches, rounds }) =>
    h("tr", {}, h("th", { scope: "row" }, opponentsName(opponents)), cell(matches), cell(rounds));
  return dataTable({ "aria-label": label }, [t("Against"), t("Matches"), t("Rounds")], standings.map(row));
}

/** @param {string} opponents */
function opponentsName(opponents) {
  if (opponents === "people") return t("People");
  return opponents === "other_bots" ? t("Other bots") : capital(levelName(opponents));
}

/** @param {Comet.MatchCost[]} costs */
function costsOverTime(costs) {
  const row = (/** @type {Comet.MatchCost} */ cost) =>
    h(
      "tr",
      { key: cost.id },
      h("th", { scope: "row" }, h("a", { href: `#/review/${cost.id}` }, dateAndTime(cost.updated))),
      h("td", {}, cost.decisions),
      h("td", {}, tenths(rate([cost]))),
    );
  const decisions = costs.reduce((sum, cost) => sum + cost.decisions, 0);
  return [
    h(
      "p",
      { class: "headline", key: "headline" },
      withNodes(tn("{points} over {count} decision", "{points} over {count} decisions", decisions), {
        points: h("strong", {}, tenths(rate(costs))),
      }),
    ),
    costs.length > 1 && chart(costs),
    dataTable(
      { "aria-label": t("Latest matches") },
      [t("Match"), t("Decisions"), t("Lost on each")],
      costs.slice(-LISTED_MATCHES).reverse().map(row),
    ),
  ];
}

/** @param {Comet.MatchCost[]} costs */
function chart(costs) {
  const rates = costs.map((cost) => rate([cost]));
  const trend = costs.map((_, at) => rate(costs.slice(Math.max(0, at + 1 - TREND_MATCHES), at + 1)));
  const most = 2 * Math.ceil(Math.max(1, ...rates) / 2);
  const x = (/** @type {number} */ at) => (100 * at) / (costs.length - 1);
  const y = (/** @type {number} */ lost) => 100 - (100 * lost) / most;
  const label = t("Points lost per decision: {first} at first, and {latest} lately.", {
    first: tenths(trend[0]),
    latest: tenths(trend[trend.length - 1]),
  });
  return h(
    "div",
    { class: "trend", key: "trend" },
    h(
      "div",
      { class: "swings", role: "img", "aria-label": label },
      s(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        s("path", { class: "zero", d: "M0 100H100" }),
        s("polyline", { points: trend.map((lost, at) => `${x(at)},${y(lost)}`).join(" ") }),
      ),
      h("span", { class: "scale top", "data-text": most }),
      h("span", { class: "scale bottom", "data-text": "0" }),
      rates.map((lost, at) => h("span", { class: "dot", style: { left: `${x(at)}%`, top: `${y(lost)}%` } })),
    ),
    h("p", { class: "dates note" }, h("span", {}, day(costs[0])), h("span", {}, day(costs[costs.length - 1]))),
    note(
      t("A dot is a match. The line is the average of the last {number}. Lower is better.", { number: TREND_MATCHES }),
    ),
  );
}

/** @param {Comet.MatchCost[]} costs */
function rate(costs) {
  const sum = (/** @type {"points_lost" | "decisions"} */ field) => costs.reduce((all, cost) => all + cost[field], 0);
  return sum("points_lost") / sum("decisions");
}

/** @param {number} points */
function tenths(points) {
  return points.toLocaleString(locale(), { minimumFractionDigits: 1, maximumFractionDigits: 1 });
}

/** @param {Comet.MatchCost} cost */
function day({ updated }) {
  return new Date(updated * 1000).toLocaleDateString(locale(), { dateStyle: "medium" });
}
