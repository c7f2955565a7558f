// A hint, as it is shown on the table.

import { cardChip } from "../cards/art.js";
import { cardOf } from "../cards/names.js";
import { h } from "../lib/dom.js";

/** @param {Comet.Advice} advice */
export function advicePanel(advice) {
  const item = (/** @type {Comet.AdvisedMove} */ { move, win_chance, margin }) =>
    h(
      "li",
      {},
      move === "pass" ? h("span", { class: "chip" }, "Pass") : cardChip(cardOf(move)),
      move.includes("@") && " pile 2",
      ` ${Math.round(100 * win_chance)}% win, ${margin < 0 ? "−" : "+"}${Math.abs(margin).toFixed(advice.exact ? 0 : 1)}`,
    );
  return h(
    "div",
    { class: "advice", key: "advice" },
    h("ol", { "aria-label": "Best moves, with the chance to win and the expected margin" }, advice.moves.map(item)),
    h("p", {}, advice.why),
  );
}
