// The whole pack as buttons, seven across so that each is wide enough for a thumb.

import { withSuit } from "../cards/art.js";
import { COMET, RANKS, SUITS, cardName, rankLetter } from "../cards/names.js";
import { classes, h } from "../lib/dom.js";

/**
 * @typedef {object} Mark
 * @property {boolean} picked Whether the card is in the hand being entered.
 * @property {string} [barred] Why it cannot be added.
 * @property {import("../lib/dom.js").Child} [holder]
 */

let tabStop = "AC";

/**
 * @param {string} label
 * @param {(card: string) => Mark} markOf
 * @param {(card: string) => unknown} tap
 */
export function cardPicker(label, markOf, tap) {
  /** @type {(rank: string, suit: string) => HTMLElement} */
  const cardButton = (rank, suit) => {
    const card = rank + suit;
    const { picked, barred, holder } = markOf(card);
    return h(
      "button",
      {
        type: "button",
        class: classes("pick", card === COMET && "comet", !picked && barred && "barred"),
        key: card,
        tabindex: card === tabStop ? 0 : -1,
        "aria-label": cardName(card),
        "aria-description": picked ? null : barred,
        "aria-pressed": picked,
        onclick: () => tap(card),
      },
      withSuit(h("span", { translate: "no", "data-text": rankLetter(rank) }), suit),
      card === COMET && h("small", { "data-text": cardName(card) }),
      holder,
    );
  };
  return h(
    "div",
    { class: "picker", key: "picker", role: "toolbar", "aria-label": label, onkeydown: moveFocus },
    Object.keys(SUITS).map((suit) =>
      h(
        "div",
        { class: `suit-${suit}` },
        RANKS.map((rank) => cardButton(rank, suit)),
      ),
    ),
  );
}

/**
 * The arrow keys move along the pack, and up or down the column as it is laid out.
 * @param {KeyboardEvent} event
 */
function moveFocus(event) {
  if (!event.key.startsWith("Arrow")) return;
  event.preventDefault();
  const from = /** @type {HTMLButtonElement} */ (event.target);
  const cards = [.../** @type {Element} */ (event.currentTarget).querySelectorAll("button")];
  const isAcross = ["ArrowLeft", "ArrowRight"].includes(event.key);
  const line = isAcross ? cards : cards.filter((card) => card.offsetLeft === from.offsetLeft);
  const next = line[line.indexOf(from) + (["ArrowLeft", "ArrowUp"].includes(event.key) ? -1 : 1)];
  if (!next) return;
  tabStop = next.dataset.key ?? tabStop;
  for (const card of cards) card.tabIndex = card === next ? 0 : -1;
  next.focus();
}
