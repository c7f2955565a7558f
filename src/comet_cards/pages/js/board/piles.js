// The middle of the table: the piles, the card that each needs, and the stock.

import { cardBack, cardFace, withSuit } from "../cards/art.js";
import { cardName, rankLetter, rankOf, suitOf } from "../cards/names.js";
import { classes, copyOf, h } from "../lib/dom.js";
import { t, tc, tn } from "../lib/text.js";
import { capital } from "../lib/words.js";

/** A single pile fans out its whole run. Two have room only for their latest cards. */
const SHOWN_OF_TWO = 4;

/** @param {Comet.RoundSnapshot} round */
export function piles(round) {
  return h(
    "div",
    { class: classes("piles", `piles-${round.piles.length}`, round.stock !== null && "with-stock") },
    round.stock !== null && stock(round.stock),
    round.piles.map((_, number) => pile(round, number)),
  );
}

/** @param {number} size */
function stock(size) {
  return h(
    "div",
    {
      class: "stock",
      key: "stock",
      role: "img",
      "aria-label": tn("Stock: {count} card", "Stock: {count} cards", size),
    },
    size ? cardBack() : h("span", { class: "slot" }),
    h("span", { class: "caption" }, t("Stock {count}", { count: size })),
  );
}

/**
 * @param {Comet.RoundSnapshot} round
 * @param {number} number
 */
function pile(round, number) {
  const { cards, needed, stopped } = round.piles[number];
  const name = round.piles.length > 1 ? t("Pile {number}", { number: number + 1 }) : t("Pile");
  const toLead = round.lead_pile === number && !round.result;
  const top = cards.at(-1);
  const wanted = toLead
    ? t("any card may be led")
    : needed
      ? t("needs the {card}", { card: cardName(needed) })
      : stopped;
  const state = [top ? t("{card} on top", { card: cardName(top) }) : tc("pile", "empty"), wanted]
    .filter(Boolean)
    .join(", ");
  const why = stopped && !round.blocked ? capital(stopped) : "";
  const caption = round.piles.length === 1 ? why : why ? t("{pile}: {state}", { pile: name, state: why }) : name;
  return h(
    "div",
    {
      class: classes("pile", (round.blocked || stopped !== null) && "stopped"),
      key: number,
      role: "img",
      "aria-label": t("{pile}: {state}", { pile: name, state }),
    },
    h(
      "div",
      { class: "laid" },
      !top && h("span", { class: "slot" }),
      cards
        .slice(round.piles.length > 1 ? -SHOWN_OF_TWO : 0)
        .map((card) =>
          h(
            "span",
            { class: "fanned", key: `under ${card}` },
            copyOf(cardFace, card, { style: { "--tilt": `${tilt(card)}deg` } }),
          ),
        ),
    ),
    next(toLead, needed, stopped !== null),
    h("span", { class: "caption" }, caption),
  );
}

/**
 * @param {boolean} toLead
 * @param {string | null} needed
 * @param {boolean} stopped
 */
function next(toLead, needed, stopped) {
  // Translators: these four stand on a card-sized space. "Lead" is above "Any". Keep each under 8 letters.
  if (toLead)
    return h(
      "span",
      { class: "slot next lead" },
      h("small", {}, tc("place for the next card", "Lead")),
      h("strong", {}, tc("place for the next card", "Any")),
    );
  if (!needed)
    return h("span", { class: "slot next none" }, stopped && h("small", {}, tc("place for the next card", "Stop")));
  return h(
    "span",
    { class: `slot next needed suit-${suitOf(needed)}` },
    h("small", {}, tc("place for the next card", "Next")),
    h("strong", { translate: "no" }, withSuit(rankLetter(rankOf(needed)), suitOf(needed))),
  );
}

/**
 * Cards never land quite straight, but each always lands the same way.
 * @param {string} card
 */
function tilt(card) {
  return ((card.charCodeAt(0) * 7 + card.charCodeAt(card.length - 1) * 3) % 7) / 2 - 1.5;
}
