// A decision in words and signs, as the summary and the board both show it.

import { cardChip } from "../cards/art.js";
import { cardOf, pileOf } from "../cards/names.js";
import { h } from "../lib/dom.js";
import { t, tc, tn } from "../lib/text.js";
import { button } from "../lib/widgets.js";

const SIGNS = { best: "✓", fine: "≈", inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * @param {Comet.DecisionSnapshot["verdict"]} verdict
 * @param {Record<string, string>} [style]
 */
export function mark(verdict, style) {
  return h("span", { class: `mark ${verdict}`, "aria-hidden": true, "data-text": SIGNS[verdict], style });
}

/** @param {Comet.DecisionSnapshot} decision */
export function verdictName({ verdict, counted_at }) {
  if (counted_at !== null) return tc("verdict", "Missed chance");
  return {
    best: tc("verdict", "Best"),
    fine: tc("verdict", "Fine"),
    inaccuracy: tc("verdict", "Inaccuracy"),
    mistake: tc("verdict", "Mistake"),
    blunder: tc("verdict", "Blunder"),
  }[verdict];
}

/** @param {Comet.DecisionSnapshot} decision Whether its rival is proved better. */
export function hasBetter({ points_lost, counted_at }) {
  return points_lost > 0 || counted_at !== null;
}

/**
 * @param {string} move
 * @param {number} piles
 */
export function moveChip(move, piles) {
  if (move === "pass") return h("span", { class: "chip" }, t("Pass"));
  const pile = piles > 1 && h("small", {}, t("pile {number}", { number: pileOf(move) }));
  return h("span", { class: "move" }, cardChip(cardOf(move)), pile);
}

/**
 * The verdict, the two moves and the reason.
 * @param {Comet.DecisionSnapshot} decision
 * @param {number} piles
 */
export function explanation(decision, piles) {
  const { verdict, played, rival, remark, why, why_then } = decision;
  const move = (/** @type {string} */ label, /** @type {string} */ move) =>
    h("span", { class: "labelled" }, label, " ", moveChip(move, piles));
  return [
    h(
      "p",
      { class: "verdict" },
      h("strong", {}, mark(verdict), " ", verdictName(decision)),
      " ",
      h(
        "span",
        { class: "moves" },
        move(tc("label of a move", "Played"), played.move),
        " ",
        rival && hasBetter(decision) && move(tc("label of a move", "Better"), rival.move),
      ),
    ),
    h("p", { class: "why" }, hasBetter(decision) ? why : [remark, " ", !rival && why]),
    decision.points_lost > 0 && h("p", { class: "cost" }, remark, " ", why_then),
    decision.points_lost > 0 && lessonLink(decision),
  ];
}

/** @param {Comet.DecisionSnapshot} mistake One that no lesson would have prevented leads to the hard puzzles. */
export function lessonLink({ idea }) {
  const label = idea ? t("Lesson: {name}", { name: idea.name }) : t("Beyond the lessons: try a hard puzzle");
  return h("p", { class: "idea" }, h("a", { href: idea ? `#/lessons/${idea.key}` : "#/puzzles/hard" }, label));
}

/** @param {number} points */
export function pointsLost(points) {
  return points ? tn("{count} point lost", "{count} points lost", Math.round(points)) : t("no mistake");
}

/**
 * What to show while a review is not there yet.
 * @param {import("./review-source.js").Review} review
 * @param {() => unknown} again
 */
export function working({ warming, trouble }, again) {
  if (trouble)
    return h(
      "div",
      { key: "trouble" },
      h("p", { class: "fault", role: "alert" }, trouble),
      button(t("Try again"), again),
    );
  const text = warming ? t("The coach is getting ready. The first time takes a minute.") : t("Reviewing…");
  return h("label", { class: "under-way", key: "working" }, text, h("progress"));
}
