// Each lesson's picture: a few runs as rows of cards.

import { cardFace } from "../cards/art.js";
import { h } from "../lib/dom.js";
import { t, tc } from "../lib/text.js";

/**
 * In a row, "4H" is the player's card, "?5H" is another's, and "-9H" is gone.
 * @returns {Record<Comet.Lesson["key"], Array<[row: string, caption: string]>>}
 */
const pictures = () => ({
  "follow-the-run": [["4H ?5H 6H ?7H 8H -9H", t("Three cards of yours, less two others: this run counts 1.")]],
  "make-a-stopper": [
    ["?6H ?7H 8H 9H", t("Lead the 9♥ now.")],
    ["?6H ?7H 8H -9H", t("Later, another player’s lead runs to your 8♥, and stops there.")],
  ],
  "give-none-away": [
    ["?9S 10S", t("Leading the 10♠ makes another player’s 9♠ a stopper.")],
    ["-4C 5C", t("The 5♣ is safe, because the 4♣ is gone.")],
  ],
  "keep-the-lead": [
    ["3C ?4C 5C -6C", t("A winning run. Lead it first, and the 5♣ keeps you the lead.")],
    ["7S ?8S ?9S -10S", t("A losing run. Lead it last, and the 7♠ takes you out.")],
  ],
  "time-the-comet": [
    ["9D", t("Lay the Comet in place of a pass, and the lead is yours.")],
    ["3C ?4C 5C -6C", t("A winning run. Lead it first, and the 5♣ keeps you the lead.")],
    ["7S ?8S ?9S -10S", t("A losing run. Lead it last, and the 7♠ takes you out.")],
  ],
});

/** @param {Comet.Lesson["key"]} idea */
export function picture(idea) {
  const rows = pictures()[idea].map(([row, caption]) =>
    h("figure", {}, h("ol", {}, row.split(" ").map(card)), h("figcaption", {}, caption)),
  );
  return h("div", { class: "picture" }, rows);
}

/** @param {string} written */
function card(written) {
  const [whose, label] = written.startsWith("?")
    ? ["others", tc("whose a card is", "other")]
    : written.startsWith("-")
      ? ["gone", tc("whose a card is", "gone")]
      : ["own", tc("whose a card is", "yours")];
  return h("li", { class: whose }, cardFace(written.replace(/^[?-]/, "")), label);
}
