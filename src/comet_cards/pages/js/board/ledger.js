// What has happened in the round: the played cards, and the log.

import { suitMark } from "../cards/art.js";
import { COMET, RANKS, SUITS, cardName, rankLetter, suitName, suitOf } from "../cards/names.js";
import { classes, copyOf, h, keepingNames } from "../lib/dom.js";
import { t, tc } from "../lib/text.js";

/** @param {import("./board.js").Scene} scene */
export function ledger({ round, log, seats }) {
  const named = seats.map(({ name }) => ({ name }));
  return [
    h("h2", {}, t("Played cards")),
    round.gone
      ? playedCards(round)
      : h("p", { class: "note" }, t("At this table only the latest card may be looked at.")),
    round.gone &&
      h(
        "p",
        { class: "legend", "aria-hidden": true },
        h("span", { class: "gone" }, tc("legend of cards", "played")),
        round.hand && h("span", { class: "own" }, tc("legend of cards", "yours")),
      ),
    h("h2", {}, t("Log")),
    h(
      "ol",
      { class: "log", reversed: true, tabindex: 0, "aria-label": t("Log, latest first") },
      [...log].reverse().map((entry) => copyOf(logLine, entry, named)),
    ),
  ];
}

/**
 * @param {Comet.LogEntry} entry
 * @param {Array<{name: string | null}>} seats
 */
function logLine({ number, kind, text }, seats) {
  return h("li", { key: number, class: `log-${kind}` }, keepingNames(text, seats));
}

/** @param {Comet.RoundSnapshot} round */
export function playedCards({ gone, hand }) {
  const row = (/** @type {string} */ suit) => {
    const ofSuit = (/** @type {string[]} */ cards) => cards.filter((card) => suitOf(card) === suit);
    return copyOf(suitRow, suit, ofSuit(gone ?? []), ofSuit(hand?.cards ?? []));
  };
  return h("div", { class: "played", translate: "no" }, Object.keys(SUITS).map(row));
}

/**
 * @param {string} suit
 * @param {string[]} gone
 * @param {string[]} own
 */
function suitRow(suit, gone, own) {
  const cell = (/** @type {string} */ card, /** @type {string} */ rank) =>
    h("span", {
      class: classes(gone.includes(card) && "gone", own.includes(card) && "own"),
      "data-text": card === "8D" ? "" : card === COMET ? "✦" : rankLetter(rank),
    });
  const played = RANKS.map((rank) => rank + suit).filter((card) => gone.includes(card));
  const label = played.length
    ? t("Played: {cards}", { cards: played.map(cardName).join(", ") })
    : t("No {suit} played", { suit: suitName(suit) });
  return h(
    "div",
    { class: `suit-${suit}`, role: "img", "aria-label": label },
    suitMark(suit),
    RANKS.map((rank) => cell(rank + suit, rank)),
  );
}
