// A hint on the table: the move and why, with the figures a tap away.

import { cardChip } from "../cards/art.js";
import { cardName, cardOf, pileOf } from "../cards/names.js";
import { h } from "../lib/dom.js";
import { t, tc } from "../lib/text.js";
import { percent, signed } from "../lib/words.js";

/** @param {Comet.Advice} advice */
export function advicePanel({ moves, why, exact }) {
  const digits = exact ? 0 : 1;
  const precision = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const chip = (/** @type {string} */ move) =>
    move === "pass"
      ? h("span", { class: "chip" }, tc("move", "Pass"))
      : [cardChip(cardOf(move)), namesPiles(moves) && [" (", t("pile {number}", { number: pileOf(move) }), ")"]];
  const item = (/** @type {Comet.AdvisedMove} */ { move, win_chance, margin }) => {
    const values = { chance: percent(win_chance), margin: signed(margin, precision) };
    // Translators: beside a card in a hint. {chance} is like 40%, and {margin} is the points expected, like +3.5.
    return h("li", {}, chip(move), " ", t("{chance} win, {margin} pts", values));
  };
  const [{ move }] = moves;
  const label = t("Best moves, with the chance to win and the expected margin");
  return h(
    "div",
    { class: "advice", key: "advice" },
    h(
      "details",
      {},
      h(
        "summary",
        {},
        h("strong", {}, move === "pass" ? tc("hint", "Pass") : [t("Play this one"), " ", chip(move)]),
        " ",
        h("span", { class: "more" }, t("The figures")),
      ),
      h("ol", { "aria-label": label }, moves.map(item)),
    ),
    h("p", { class: "why" }, why),
  );
}

/**
 * The lines that a screen reader is sent: the move, and then why.
 * @param {Comet.Advice} advice
 */
export function spokenAdvice({ moves, why }) {
  const [{ move }] = moves;
  if (move === "pass") return [tc("hint", "Pass"), why];
  const values = { card: cardName(cardOf(move)), number: pileOf(move) };
  return [namesPiles(moves) ? t("Play the {card} on pile {number}", values) : t("Play the {card}", values), why];
}

/** @param {Comet.AdvisedMove[]} moves */
function namesPiles(moves) {
  return moves.some(({ move }) => pileOf(move) === 2);
}
