// A hint, as it is shown on the table.

import { cardChip } from "../cards/art.js";
import { cardOf, pileOf } from "../cards/names.js";
import { h } from "../lib/dom.js";
import { locale, t, tc } from "../lib/text.js";
import { signed } from "../lib/words.js";

/** @param {Comet.Advice} advice */
export function advicePanel(advice) {
  const digits = advice.exact ? 0 : 1;
  const percent = new Intl.NumberFormat(locale(), { style: "percent" });
  const precision = {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  };
  const item = (/** @type {Comet.AdvisedMove} */ { move, win_chance, margin }) => {
    const values = { chance: percent.format(win_chance), margin: signed(margin, precision) };
    return h(
      "li",
      {},
      move === "pass" ? h("span", { class: "chip" }, tc("move", "Pass")) : cardChip(cardOf(move)),
      " ",
      // Translators: beside a card in a hint. {chance} is like 40%, and {margin} is the points expected, like +3.5.
      pileOf(move) === 2 ? t("pile 2 {chance} win, {margin} pts", values) : t("{chance} win, {margin} pts", values),
    );
  };
  const label = t("Best moves, with the chance to win and the expected margin");
  return h(
    "div",
    { class: "advice", key: "advice" },
    h("ol", { "aria-label": label }, advice.moves.map(item)),
    h("p", {}, advice.why),
  );
}
