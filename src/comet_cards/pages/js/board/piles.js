// The middle of the table: the piles, the card that each needs, and the stock.

import { cardBack, cardFace, suitMark } from "../cards/art.js";
import { cardName, rankOf, suitOf } from "../cards/names.js";
import { classes, h } from "../lib/dom.js";
import { capital, counted } from "../lib/words.js";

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
    { class: "stock", key: "stock", role: "img", "aria-label": `Stock: ${counted(size, "card")}` },
    size ? cardBack() : h("span", { class: "slot" }),
    h("span", { class: "caption" }, `Stock ${size}`),
  );
}

/**
 * @param {Comet.RoundSnapshot} round
 * @param {number} number
 */
function pile(round, number) {
  const { cards, needed, stopped } = round.piles[number];
  const name = round.piles.length > 1 ? `Pile ${number + 1}` : "Pile";
  const toLead = round.lead_pile === number && !round.result;
  const top = cards.at(-1);
  const wanted = toLead ? "any card may be led" : needed ? `needs the ${cardName(needed)}` : stopped;
  const spoken = [top ? `${cardName(top)} on top` : "empty", wanted].filter(Boolean).join(", ");
  const caption = [round.piles.length > 1 && name, stopped && !round.blocked && capital(stopped)]
    .filter(Boolean)
    .join(": ");
  return h(
    "div",
    {
      class: classes("pile", (round.blocked || stopped !== null) && "stopped"),
      key: number,
      "data-pile": number,
      role: "img",
      "aria-label": `${name}: ${spoken}`,
    },
    h(
      "div",
      { class: "laid" },
      !top && h("span", { class: "slot" }),
      cards.map((card, at) =>
        cardFace(card, { style: { "--depth": cards.length - 1 - at, "--tilt": `${tilt(card)}deg` } }),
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
  if (toLead) return h("span", { class: "slot next lead" }, h("small", {}, "Lead"), h("strong", {}, "Any"));
  if (!needed) return h("span", { class: "slot next none" }, stopped && h("small", {}, "Stop"));
  return h(
    "span",
    { class: `slot next needed suit-${suitOf(needed)}` },
    h("small", {}, "Next"),
    h("strong", {}, rankOf(needed), suitMark(suitOf(needed))),
  );
}

/**
 * Cards never land quite straight, but each always lands the same way.
 * @param {string} card
 */
function tilt(card) {
  return ((card.charCodeAt(0) * 7 + card.charCodeAt(card.length - 1) * 3) % 7) - 3;
}
