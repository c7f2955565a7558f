// The game in three pictures, with which the rules open.

import { cardFace } from "../cards/art.js";
import { COMET } from "../cards/names.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t, tc } from "../lib/text.js";

export function rulePictures() {
  const words = () => [h("small", {}, tc("place for the next card", "Lead")), tc("place for the next card", "Any")];
  const anyCard = () => [icon("forward"), h("span", { class: "any-card" }, words())];
  return h(
    "ol",
    { class: "rule-pictures" },
    picture(
      [cardFace("5H"), icon("forward"), cardFace("6H"), icon("forward"), cardFace("7H")],
      t("Follow the suit upward"),
      t("On your turn, play the next card of the same suit. If you do not hold it, you pass."),
    ),
    picture(
      [cardFace("QS"), icon("forward"), cardFace("KS"), anyCard()],
      t("Win the lead"),
      t("When nobody holds the next card, whoever played last leads any card."),
    ),
    picture(
      [cardFace("4C"), icon("forward"), cardFace(COMET), anyCard()],
      t("The Comet is wild"),
      t("Play it on any turn of yours, and then lead any card."),
    ),
  );
}

/**
 * @param {import("../lib/dom.js").Child} cards
 * @param {string} title
 * @param {string} words
 */
function picture(cards, title, words) {
  return h("li", {}, h("div", { "aria-hidden": true }, cards), h("h3", {}, title), h("p", {}, words));
}
