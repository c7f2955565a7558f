// A review in words: the verdict on the table, and the panel beside it.

import { cardChip } from "../cards/art.js";
import { cardOf } from "../cards/names.js";
import { h } from "../lib/dom.js";
import { button, menu } from "../lib/widgets.js";
import { capital, counted, sentence } from "../lib/words.js";

/** @typedef {import("./review.js").Study} Study */
/** @typedef {import("./review.js").Controls} Controls */

const SIGNS = { best: "✓", fine: "≈", inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * @param {Comet.DecisionSnapshot["verdict"]} verdict
 * @param {Record<string, string>} [style]
 */
export function mark(verdict, style) {
  return h("span", { class: `mark ${verdict}`, "aria-hidden": true, "data-text": SIGNS[verdict], style });
}

/**
 * @param {Comet.DecisionSnapshot} decision
 * @param {number} piles
 */
export function verdictPanel({ verdict, remark, played, rival, why, gap, exact, points_lost }, piles) {
  const row = (/** @type {string} */ label, /** @type {Comet.WorthSnapshot} */ { move, win_chance, margin }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      h("td", {}, moveChip(move, piles)),
      h("td", { class: "number" }, exact ? (win_chance ? "wins" : "loses") : `${Math.round(100 * win_chance)}% win`),
      h("td", { class: "number" }, margin),
    );
  return h(
    "div",
    { class: "advice judgement", key: "verdict" },
    h("p", {}, mark(verdict), h("strong", {}, ` ${capital(verdict)}: `), points_lost ? `${gap} lost.` : remark),
    h(
      "table",
      { "aria-label": "Moves, with the chance to win and the expected margin" },
      h("tbody", {}, row("Played", played), rival && row(points_lost ? "Better" : "Coach", rival)),
    ),
    (points_lost > 0 || !rival) && h("p", {}, why),
  );
}

/**
 * @param {Study} study
 * @param {Controls} controls
 */
export function sidePanel(study, controls) {
  const { match, round, seat, replay, reviews, trouble } = study;
  const review = reviews.get(round);
  const { stock } = replay.frames[study.at];
  const seats = replay.seats.map(({ name }, number) => /** @type {[string, string]} */ ([String(number), name ?? ""]));
  return h(
    "div",
    { class: "analysis", key: "analysis" },
    h(
      "div",
      { class: "field" },
      "Player",
      menu("Player", seats, String(seat), (chosen) => controls.turnTo(round, Number(chosen))),
    ),
    trouble && h("p", { class: "fault", role: "alert", key: "trouble" }, sentence(trouble)),
    trouble && button("Try again", () => controls.turnTo(round, seat), { key: "again" }),
    review && [
      h("h2", {}, "The deal"),
      h("p", {}, review.deal),
      h("h2", {}, "Decisions"),
      h("p", { class: "summary" }, review.summary),
      mistakes(study, review, controls),
    ],
    study.open &&
      stock.length > 0 && [
        h("h2", {}, "The stock, top card first"),
        h(
          "div",
          { class: "chips" },
          stock.map((card) => cardChip(card)),
        ),
      ],
    match.rounds > 1 && [h("h2", { key: "match" }, "The match"), rounds(study, controls)],
    h(
      "details",
      { class: "note", key: "about" },
      h("summary", {}, "How to read this"),
      h("p", {}, capital(match.house_rules.join(", ")), match.assisted ? ". Played with help." : "."),
      h("p", {}, "The chart follows the margin to be expected: the points you win, or minus your share of the loss."),
      h("p", {}, "A move is judged only by what its player could know. A ± is a 95% interval."),
      h("p", {}, "Keys: ← and → step. ↑ and ↓ go to a decision, or with Shift to a mistake."),
    ),
  );
}

/**
 * @param {Study} study
 * @param {Comet.ReviewSnapshot} review
 * @param {Controls} controls
 */
function mistakes({ at, replay }, review, { go }) {
  const piles = replay.frames[0].round.piles.length;
  const item = (
    /** @type {Comet.DecisionSnapshot} */ { after_moves, verdict, played, points_lost, exact, hindsight },
  ) =>
    h(
      "li",
      {},
      button(
        [
          mark(verdict),
          h("span", { class: "grow" }, `Move ${after_moves + 1}`, h("span", { class: "visually-hidden" }, verdict)),
          moveChip(played.move, piles),
          h("span", { class: "number" }, `−${points_lost.toFixed(exact ? 0 : 1)}`),
        ],
        () => {
          go(after_moves);
          scrollTo(0, 0);
        },
        { class: "slip", title: capital(verdict), "aria-current": after_moves === at || null },
      ),
      after_moves === at && hindsight && h("p", { class: "note hindsight" }, hindsight),
    );
  const marked = review.decisions.filter((decision) => decision.points_lost);
  return marked.length > 0 && h("ol", { class: "mistakes", "aria-label": "Mistakes" }, marked.map(item));
}

/**
 * @param {Study} study
 * @param {Controls} controls
 */
function rounds({ match, round, seat, reviews, wanted, trouble }, { turnTo }) {
  const done = wanted.filter((number) => reviews.has(number)).length;
  const all = [...reviews.values()];
  const lost = all.reduce((sum, review) => sum + review.points_lost, 0);
  const decisions = all.reduce((sum, review) => sum + review.decisions.length, 0);
  const option = (/** @type {unknown} */ _, /** @type {number} */ index) => {
    const cost = reviews.get(index + 1)?.points_lost;
    const text = cost === undefined ? "" : cost ? `: ${cost.toFixed(1)} points lost` : ": no mistake";
    return /** @type {[string, string]} */ ([String(index + 1), `Round ${index + 1}${text}`]);
  };
  return [
    done < wanted.length && !trouble
      ? h(
          "label",
          { class: "under-way", key: "under-way" },
          `Reviewed ${done} of ${counted(wanted.length, "round")}`,
          h("progress", { max: wanted.length, value: done }),
        )
      : h(
          "p",
          { class: "total", key: "total" },
          `${lost.toFixed(1)} points lost in ${counted(decisions, "decision")}, over ${counted(all.length, "round")}.`,
        ),
    menu("Round", Array.from({ length: match.rounds }, option), String(round), (to) => turnTo(Number(to), seat)),
  ];
}

/**
 * @param {string} move
 * @param {number} piles
 */
function moveChip(move, piles) {
  if (move === "pass") return h("span", { class: "chip" }, "Pass");
  return [cardChip(cardOf(move)), piles > 1 && h("small", {}, ` pile ${move.includes("@") ? 2 : 1}`)];
}
