// The review's first screen: the one or two moments that mattered, in a round or in the whole match.

import { chips } from "../cards/art.js";
import { arranged } from "../cards/names.js";
import { h, patch } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { report } from "../lib/notices.js";
import { t, tn } from "../lib/text.js";
import { bar, button, note, panel } from "../lib/widgets.js";
import { rulesLine } from "../lib/words.js";
import { luckPanel } from "./luck.js";
import { playerMenu, roundMenu } from "./review-panels.js";
import { explanation, pointsLost, working } from "./review-words.js";

/** A longer match has each round reviewed only when it is looked at. */
const MOST_ROUNDS_AT_ONCE = 30;
const MOMENTS = 2;

/** @typedef {import("./review-source.js").Review} Review */
/** @typedef {{round: number, decision: Comet.DecisionSnapshot}} Mistake */

/**
 * @param {HTMLElement} root
 * @param {Review} review
 * @param {number} chosen A round, or 0 for the whole match.
 */
export function showSummary(root, review, chosen) {
  const { match } = review;
  const all = match.rounds > MOST_ROUNDS_AT_ONCE ? [] : Array.from({ length: match.rounds }, (_, at) => at + 1);
  const round = chosen || (all.length > 1 ? 0 : 1);
  const scope = round ? [round] : review.roundsLike(0);
  const load = () => review.load([...scope, ...all], draw);
  /** @type {HTMLElement | undefined} */
  let luck;

  function draw() {
    const done = scope.every((number) => review.rounds.has(number));
    const isWhole = match.rounds === 1 || !round;
    if (done && isWhole) luck ??= h("div", { class: "panel", key: "luck" }, luckPanel(review.id, review.seat));
    patch(
      root,
      bar(t("Review"), review.nameIn(round)),
      h(
        "main",
        { class: "page review-summary", key: "page" },
        match.table && h("a", { class: "button", href: `#/t/${match.table}` }, icon("back"), t("Back to the table")),
        h(
          "section",
          { class: "panel", key: "moments" },
          note(round ? roundTitle(round, match.rounds) : wholeTitle(review)),
          done ? findings(review, scope) : working(review, load),
          actions(review, scope),
        ),
        match.rounds > 1 && rounds(review, all, round),
        luck,
        h(
          "section",
          { class: "panel", key: "about" },
          playerMenu(review, round),
          note(t("A move is judged only by what its player could know.")),
          note(rulesLine(match.house_rules)),
          match.assisted && note(t("Played with help.")),
        ),
      ),
    );
  }

  draw();
  load();
}

/**
 * @param {number} number
 * @param {number} rounds
 */
export function roundTitle(number, rounds) {
  return rounds > 1 ? t("Round {number} of {rounds}", { number, rounds }) : t("Round {number}", { number });
}

/** @param {Review} review */
function wholeTitle(review) {
  const isWhole = review.roundsLike(0).length === review.match.rounds;
  return isWhole ? t("The whole match") : t("The rounds of {name}", { name: review.nameIn(0) });
}

/**
 * @param {Review} review
 * @param {number[]} scope
 * @returns {Mistake[]}
 */
function mistakesIn(review, scope) {
  return scope.flatMap((round) => review.mistakes(round).map((decision) => ({ round, decision })));
}

/**
 * @param {Review} review
 * @param {number[]} scope
 */
function hadChoices(review, scope) {
  return scope.some((round) => review.rounds.get(round)?.decisions.length);
}

/**
 * @param {Review} review
 * @param {number[]} scope
 */
function findings(review, scope) {
  const [first] = mistakesIn(review, scope);
  const retry = first && review.address(first.round, first.decision.after_moves, "retry");
  const mistakes = mistakesIn(review, scope).sort((a, b) => b.decision.points_lost - a.decision.points_lost);
  const none = hadChoices(review, scope) ? t("The coach found no mistake.") : t("There was never a choice to make.");
  const some = mistakes.length > 1 ? t("Two moments mattered most.") : t("One moment mattered.");
  const moments = mistakes.slice(0, MOMENTS).map(({ round, decision }, at) => {
    const repeats = at > 0 && decision.why_opening === mistakes[0].decision.why_opening;
    return { round, decision: repeats ? { ...decision, why: decision.why_retold } : decision };
  });
  const only = scope.length === 1 && review.rounds.get(scope[0]);
  return [
    h("h2", { class: "headline" }, mistakes.length ? some : none),
    only && h("p", { class: "deal" }, only.deal),
    retry && h("a", { class: "button primary", href: retry }, icon("puzzle"), t("Retry your mistakes")),
    moments.map((mistake) => moment(review, mistake, !only)),
    only && hadChoices(review, scope) && h("p", { class: "note summary" }, only.summary),
  ];
}

/**
 * @param {Review} review
 * @param {Mistake} mistake
 * @param {boolean} namesRound
 */
function moment(review, { round, decision }, namesRound) {
  const { after_moves, number, hand } = decision;
  return h(
    "article",
    { class: "moment", key: `${round}/${after_moves}` },
    h(
      "h3",
      {},
      namesRound ? t("Round {round}, decision {number}", { round, number }) : t("Decision {number}", { number }),
    ),
    h("div", { class: "chips", role: "group", "aria-label": t("Your cards") }, chips(arranged(hand))),
    explanation(decision, review.match.piles),
    h(
      "div",
      { class: "choices" },
      h("a", { class: "button", href: review.address(round, after_moves) }, t("Show me")),
      h("a", { class: "button", href: review.address(round, after_moves, "line") }, t("Better line")),
    ),
  );
}

/**
 * @param {Review} review
 * @param {number[]} scope
 */
function actions(review, scope) {
  const played = review.match.own_seats.flatMap((seat, at) => (seat === null ? [] : [at + 1]));
  const isRoundOrMatch = [1, review.match.rounds].includes(scope.length);
  const maySend =
    isRoundOrMatch && hadChoices(review, scope) && (!played.length || scope.some((round) => played.includes(round)));
  const challenge = () =>
    import("../duplicate/challenge.js")
      .then(({ openChallenge }) => openChallenge(review.id, review.seat, scope.length > 1 ? null : scope[0]))
      .catch(report);
  return h(
    "div",
    { class: "choices", key: "actions" },
    h("a", { class: "button", key: "replay", href: review.address(scope[0], 0) }, icon("play"), t("Replay")),
    maySend && button(t("Challenge a friend"), challenge, { key: "challenge" }),
  );
}

/**
 * @param {Review} review
 * @param {number[]} all None, for a long match.
 * @param {number} shown
 */
function rounds(review, all, shown) {
  const theirs = review.roundsLike(0);
  const reviews = theirs.flatMap((round) => review.rounds.get(round) ?? []);
  const title = (/** @type {number} */ number) => [
    t("Round {number}", { number }),
    !theirs.includes(number) && [" · ", h("bdi", {}, review.nameIn(number))],
  ];
  const lost = reviews.reduce((sum, { points_lost }) => sum + points_lost, 0);
  const link = (
    /** @type {number} */ round,
    /** @type {import("../lib/dom.js").Child} */ name,
    /** @type {number | undefined} */ points,
  ) =>
    h(
      "li",
      {},
      h(
        "a",
        { class: "slip", href: review.address(round), "aria-current": round === shown || null },
        h("span", { class: "grow" }, name),
        h("span", { class: "note" }, points === undefined ? "…" : pointsLost(points)),
      ),
    );
  return panel(
    tn("{count} round", "{count} rounds", review.match.rounds),
    all.length
      ? h(
          "ol",
          { class: "round-list" },
          link(0, wholeTitle(review), reviews.length === theirs.length ? lost : undefined),
          all.map((number) => link(number, title(number), review.rounds.get(number)?.points_lost)),
        )
      : roundMenu(review, shown),
  );
}
