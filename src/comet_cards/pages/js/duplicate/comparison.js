// A player's round beside par or a challenger's.

import { celebrate } from "../board/celebration.js";
import { chips } from "../cards/art.js";
import { arranged } from "../cards/names.js";
import { get } from "../lib/api.js";
import { classes, h, loadStyles, patch } from "../lib/dom.js";
import { explain } from "../lib/notices.js";
import { LATER_MS, poll } from "../lib/poll.js";
import { t, tc, tn } from "../lib/text.js";
import { button } from "../lib/widgets.js";

/** The match that has just ended, until its result is known. @type {string | null} */
let awaited = null;

/**
 * For a table, after round `number` (from 1). It fills itself in, so keep it rather than making one at each update.
 * @param {string} code
 * @param {number} number
 * @param {string | null} justEnded The match's id, if its last round has just ended.
 */
export function comparisonPanel(code, number, justEnded) {
  awaited = justEnded;
  const panel = h("div", { class: "comparison", key: `comparison-${number}` });

  async function compare() {
    const [comparison] = await Promise.all([get(`tables/${code}/comparison`), loadStyles("duplicate")]);
    if (comparison.rounds.length < number) return null;
    const totals = { own: total(comparison, "own"), other: total(comparison, "other") };
    const soFar = number > 1 && isComplete(comparison) && t("All rounds: {own} against {other}", totals);
    const { own, other } = comparison.rounds[number - 1];
    const wonRound = other && own.points > other.points && comparison.challenger === null;
    const cheer = justEnded && victory(comparison);
    patch(
      panel,
      cheer || (wonRound && h("p", { class: "beaten" }, t("Above par in this round"))),
      sideBySide(comparison, number),
      soFar && h("p", { class: "so-far" }, soFar),
    );
    return isComplete(comparison) ? null : LATER_MS;
  }

  /** @type {() => Promise<void>} */
  const load = () =>
    poll(panel, compare).catch((error) =>
      patch(panel, h("p", { role: "alert" }, explain(error)), button(t("Try again"), load)),
    );
  load();
  return panel;
}

/**
 * The line for a finished try that has beaten par or a friend. If it has just ended, this also celebrates, once.
 * @param {Comet.Comparison} comparison
 */
export function victory(comparison) {
  if (!isComplete(comparison) || total(comparison, "own") <= total(comparison, "other")) return null;
  if (awaited && awaited === comparison.match_id) celebrate("match");
  awaited = null;
  const name = comparison.challenger;
  return h("p", { class: "beaten whole" }, name === null ? t("You beat par!") : t("You beat {name}!", { name }));
}

/**
 * @param {Comet.Comparison} comparison
 * @param {number} number The round, from 1.
 */
export function sideBySide(comparison, number) {
  const { own, other, parting } = comparison.rounds[number - 1];
  const review = `#/review/${comparison.match_id}/${number}/${comparison.seat}/${parting?.after_moves}`;
  const parted = typeof parting?.after_moves === "number";
  return [
    h("div", { class: "sides" }, side(null, own, other), side(otherName(comparison), other, own)),
    parting &&
      h("p", {}, parting.text, " ", parted && comparison.match_id && h("a", { href: review }, t("See that move"))),
    parted && cardRow(t("Your hand then"), arranged(parting.hand)),
  ];
}

/** @param {Comet.Comparison} comparison */
export function otherName(comparison) {
  // Translators: as in golf, the score to beat: what the expert bot makes with the same cards.
  return comparison.challenger ?? t("Par");
}

/**
 * Whether par is known for every round.
 * @param {Comet.Comparison} comparison
 */
export function isComplete(comparison) {
  return comparison.rounds.every((round) => round.other);
}

/**
 * @param {Comet.Comparison} comparison
 * @param {"own" | "other"} whose
 */
export function total(comparison, whose) {
  return comparison.rounds.reduce((sum, round) => sum + (round[whose]?.points ?? 0), 0);
}

/**
 * @param {string | null} name Null for the reader’s own side.
 * @param {Comet.SideSnapshot | null} played
 * @param {Comet.SideSnapshot | null} rival
 */
function side(name, played, rival) {
  const title = h("bdi", { class: "eyebrow" }, name ?? t("You"));
  if (!played)
    return h(
      "div",
      { class: "side" },
      title,
      h("p", { class: "note", role: "status" }, t("The expert is playing your cards…")),
    );
  const left = played.cards_left;
  const wentOut = name === null ? tc("under the heading You", "Went out") : t("Went out");
  return h(
    "div",
    { class: classes("side", rival && played.points > rival.points && "better") },
    title,
    h("strong", {}, tn("{count} point", "{count} points", played.points)),
    h("span", { class: "note" }, left ? tn("{count} card left", "{count} cards left", left) : wentOut),
    played.leads.length > 0 && cardRow(tc("cards that were led", "Leads"), played.leads),
  );
}

/**
 * @param {string} label
 * @param {string[]} cards
 */
function cardRow(label, cards) {
  return h("div", { class: "chips card-row" }, h("span", { class: "note" }, label), chips(cards));
}
