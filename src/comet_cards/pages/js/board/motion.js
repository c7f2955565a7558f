// Cards that travel. Nothing moves for those who ask for reduced motion.

import { cardBack } from "../cards/art.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const EASING = "cubic-bezier(.2,.8,.25,1)";

/**
 * Bring a card that is already in its place in from somewhere else.
 * @param {Element | null | undefined} card
 * @param {DOMRect | undefined} from
 */
export function arrive(card, from, delay = 0) {
  if (!card || !from || stillness.matches) return;
  const to = card.getBoundingClientRect();
  const start = { translate: offset(to, from), scale: Math.min(1.2, from.height / to.height), opacity: delay ? 0 : 1 };
  card.animate([start, { translate: "0 0", scale: 1, opacity: 1 }], {
    duration: 340,
    delay,
    easing: EASING,
    fill: "backwards",
  });
}

/**
 * Send a face-down card from the stock to a player.
 * @param {Element | null} stock
 * @param {DOMRect | undefined} to
 */
export function draw(stock, to) {
  if (!stock || !to || stillness.matches) return;
  const card = cardBack();
  card.classList.add("flying");
  stock.closest(".arena")?.append(card);
  const from = stock.getBoundingClientRect();
  Object.assign(card.style, { left: `${from.left}px`, top: `${from.top}px`, width: `${from.width}px` });
  const flight = card.animate([{}, { translate: offset(from, to), scale: 0.4, opacity: 0.2 }], {
    duration: 380,
    easing: EASING,
  });
  flight.onfinish = () => card.remove();
}

/**
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
function offset(from, to) {
  return `${to.x + to.width / 2 - from.x - from.width / 2}px ${to.y + to.height / 2 - from.y - from.height / 2}px`;
}
