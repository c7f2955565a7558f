// Your results: what this browser has won, and what its decisions have cost over time.

import { get, post } from "../lib/api.js";
import { h, loadStyles, patch, s } from "../lib/dom.js";
import { report } from "../lib/notices.js";
import { page } from "../lib/widgets.js";
import { capital, counted } from "../lib/words.js";

const RETRY_MS = 1500;
const TREND_MATCHES = 10;
const LISTED_MATCHES = 10;

/** @type {import("../main.js").Page} */
export async function show(root) {
  /** @type {[Comet.Results, ...unknown[]]} */
  const [results] = await Promise.all([get("results"), loadStyles("results"), loadStyles("swings")]);
  draw(root, results, results.to_review);
  catchUp(root, results.to_review).catch(report);
}

/**
 * Have the missing reviews worked out, for as long as the page is shown.
 * @param {HTMLElement} root
 * @param {number} missing
 */
async function catchUp(root, missing) {
  for (let left = missing; left && root.isConnected;) {
    /** @type {Comet.Results} */
    const results = await post("results/review");
    draw(root, results, missing);
    if (results.to_review >= left) await new Promise((done) => setTimeout(done, RETRY_MS));
    left = results.to_review;
  }
}

/**
 * @param {HTMLElement} root
 * @param {Comet.Results} results
 * @param {number} missing How many reviews were missing at first.
 */
function draw(root, { unaided, helped, costs, to_review }, missing) {
  const panel = (/** @type {string} */ title, /** @type {import("../lib/dom.js").Child[]} */ ...content) =>
    h("section", { class: "panel results", key: title }, h("h2", {}, title), content);
  const note = (/** @type {string} */ text) => h("p", { class: "note" }, text);
  const underWay = h(
    "label",
    { class: "under-way", key: "under-way" },
    `Reviewing: ${counted(to_review, "round")} to go`,
    h("progress", { max: missing, value: missing - to_review }),
  );
  patch(
    root,
    page(
      "Your results",
      !unaided.length &&
        !helped.length &&
        panel(
          "Nothing yet",
          h("p", {}, "Finish a round with a seat of your own in this browser, and it is counted here."),
          h("a", { class: "button primary", href: "#/setup" }, "Set up a table"),
        ),
      unaided.length > 0 && [
        panel(
          "Won",
          wins(unaided, "Won without help"),
          note("A table counts by its strongest bot. The tick is an even share for its size."),
        ),
        panel(
          "Points lost per decision",
          to_review > 0 && underWay,
          costs.length > 0 ? costsOverTime(costs) : !to_review && note("You have had no decision to make yet."),
        ),
      ],
      helped.length > 0 &&
        panel("With help", wins(helped, "Won with help"), note("Matches with a hint, an undo or a deal seen before.")),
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
            `${won} of ${played} `,
            h("span", { class: "note" }, `(${Math.round((100 * won) / played)}%)`),
            h("span", { class: "share", style: { "--won": won / played, "--even": even_share / played } }),
          ]
        : h("span", { class: "note" }, "none finished"),
    );
  const row = (/** @type {Comet.Standing} */ { opponents, matches, rounds }) =>
    h("tr", {}, h("th", { scope: "row" }, capital(opponents)), cell(matches), cell(rounds));
  return table(label, ["Against", "Matches", "Rounds"], standings.map(row));
}

/** @param {Comet.MatchCost[]} costs */
function costsOverTime(costs) {
  const row = (/** @type {Comet.MatchCost} */ cost) =>
    h(
      "tr",
      { key: cost.id },
      h("th", { scope: "row" }, h("a", { href: `#/review/${cost.id}` }, when(cost, { timeStyle: "short" }))),
      h("td", {}, cost.decisions),
      h("td", {}, rate([cost]).toFixed(1)),
    );
  const decisions = costs.reduce((sum, cost) => sum + cost.decisions, 0);
  return [
    h(
      "p",
      { class: "headline", key: "headline" },
      h("strong", {}, rate(costs).toFixed(1)),
      ` over ${counted(decisions, "decision")}`,
    ),
    costs.length > 1 && chart(costs),
    table("Latest matches", ["Match", "Decisions", "Lost on each"], costs.slice(-LISTED_MATCHES).reverse().map(row)),
  ];
}

/** @param {Comet.MatchCost[]} costs */
function chart(costs) {
  const rates = costs.map((cost) => rate([cost]));
  const trend = costs.map((_, at) => rate(costs.slice(Math.max(0, at + 1 - TREND_MATCHES), at + 1)));
  const most = 2 * Math.ceil(Math.max(1, ...rates) / 2);
  const x = (/** @type {number} */ at) => (100 * at) / (costs.length - 1);
  const y = (/** @type {number} */ lost) => 100 - (100 * lost) / most;
  const label = `Points lost per decision: ${trend[0].toFixed(1)} at first, and ${trend.at(-1)?.toFixed(1)} lately.`;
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
    h("p", { class: "dates note" }, h("span", {}, when(costs[0])), h("span", {}, when(costs[costs.length - 1]))),
    h(
      "p",
      { class: "note" },
      `A dot is a match. The line is the average of the last ${TREND_MATCHES}. Lower is better.`,
    ),
  );
}

/**
 * @param {string} label
 * @param {string[]} columns
 * @param {HTMLElement[]} rows
 */
function table(label, columns, rows) {
  const heads = columns.map((column) => h("th", { scope: "col" }, column));
  return h("table", { "aria-label": label }, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows));
}

/** @param {Comet.MatchCost[]} costs */
function rate(costs) {
  const sum = (/** @type {"points_lost" | "decisions"} */ field) => costs.reduce((all, cost) => all + cost[field], 0);
  return sum("points_lost") / sum("decisions");
}

/**
 * @param {Comet.MatchCost} cost
 * @param {Intl.DateTimeFormatOptions} [options]
 */
function when({ updated }, options) {
  return new Date(updated * 1000).toLocaleString(undefined, { dateStyle: "medium", ...options });
}
