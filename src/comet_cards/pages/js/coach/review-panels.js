// The panel beside the review's board: the round's mistakes, and the figures behind a verdict.

import { chips } from "../cards/art.js";
import { h } from "../lib/dom.js";
import { labelledMenu, numbered } from "../lib/fields.js";
import { t, tc } from "../lib/text.js";
import { dataTable, note } from "../lib/widgets.js";
import { percent } from "../lib/words.js";
import { hasBetter, mark, moveChip, pointsLost, verdictName } from "./review-words.js";

/** @typedef {import("./review-source.js").Review} Review */

/**
 * @param {Review} review
 * @param {number} round
 * @param {...number} rest Of the address.
 */
export function playerMenu(review, round, ...rest) {
  const names = review.match.names.map((_, seat) => review.nameIn(round, seat));
  const choose = (/** @type {string} */ seat) =>
    location.replace(["#/review", review.id, round, seat, ...rest].join("/"));
  return labelledMenu(t("Player"), numbered(names), String(review.seat), choose);
}

/**
 * @param {Review} review
 * @param {number} round
 * @param {...number} rest Of the address.
 */
export function roundMenu(review, round, ...rest) {
  const rounds = review.match.round_names.map((_, at) => [String(at + 1), t("Round {number}", { number: at + 1 })]);
  const choose = (/** @type {string} */ to) => location.replace(review.address(Number(to), ...rest));
  return labelledMenu(tc("of a match", "Round"), rounds, String(round), choose);
}

/**
 * @param {Review} review
 * @param {number} round
 * @param {number} at
 * @param {(at: number) => void} go
 */
export function mistakeList(review, round, at, go) {
  const item = (/** @type {Comet.DecisionSnapshot} */ decision) => {
    const { after_moves, number, verdict, played, points_lost } = decision;
    const onclick = () => {
      document.querySelector("dialog")?.close();
      go(after_moves);
    };
    return h(
      "li",
      {},
      h(
        "button",
        { type: "button", class: "slip", onclick, "aria-current": after_moves === at || null },
        mark(verdict),
        h("span", { class: "visually-hidden" }, verdictName(decision)),
        h("span", { class: "grow" }, t("Decision {number}", { number })),
        moveChip(played.move, review.match.piles),
        h("span", { class: "note" }, pointsLost(points_lost)),
      ),
    );
  };
  const mistakes = review.mistakes(round);
  return mistakes.length > 0 && h("ol", { class: "mistakes", "aria-label": t("Mistakes") }, mistakes.map(item));
}

/**
 * @param {Comet.DecisionSnapshot} decision
 * @param {number} piles
 */
export function figures(decision, piles) {
  const { played, rival, lesser, exact, hindsight } = decision;
  const row = (/** @type {string} */ label, /** @type {Comet.WorthSnapshot} */ { move, win_chance, margin }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label, " ", moveChip(move, piles)),
      h("td", { class: "number" }, percent(win_chance)),
      h("td", { class: "number" }, margin),
    );
  const other = hasBetter(decision) ? tc("label of a move", "Better") : tc("label of a move", "Coach");
  const heads = [tc("one card or pass", "Move"), t("Goes out"), t("Margin")];
  return h(
    "details",
    { class: "figures", key: "figures" },
    h("summary", {}, t("The figures")),
    dataTable({}, heads, [
      row(tc("label of a move", "Played"), played),
      rival && row(other, rival),
      lesser && row(tc("label of a move", "Worse"), lesser),
    ]),
    note(
      t("A margin is the points that you win, or minus your share of the winner’s."),
      " ",
      exact ? t("These are exact, with best play on both sides.") : t("A ± is a 95% interval."),
    ),
    hindsight && h("p", { class: "note hindsight" }, hindsight),
  );
}

/** @param {string[]} stock */
export function stockCards(stock) {
  return stock.length > 0 && [h("h2", {}, t("The stock, top card first")), h("div", { class: "chips" }, chips(stock))];
}
