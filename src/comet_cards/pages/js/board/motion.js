// Cards that travel, and sparks. Nothing moves for those who ask for reduced motion.

import { cardBack } from "../cards/art.js";
import { h } from "../lib/dom.js";

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const EASING = "cubic-bezier(.2,.8,.25,1)";
const FLIGHT_MS = 900;
const FLIGHT_STEPS = 44;
const STAR = "polygon(50% 0, 62% 38%, 100% 50%, 62% 62%, 50% 100%, 38% 62%, 0 50%, 38% 38%)";

/** @typedef {{size: number, colour: string, frames: Keyframe[], timing: KeyframeAnimationOptions}} Spark */

/**
 * Where a card is to travel from or to. Nowhere if motion is reduced, and then the functions below do nothing.
 * @param {Element | null | undefined} element
 */
export function placeOf(element) {
  return stillness.matches ? undefined : element?.getBoundingClientRect();
}

/**
 * Bring a card that is already in its place in from somewhere else.
 * @param {Element | null | undefined} card
 * @param {DOMRect | undefined} from
 */
export function arrive(card, from, delay = 0) {
  if (!card || !from) return;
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
 * Bring the Comet to its place on the pile in a sweep across the table, with a tail of stars.
 * @param {Element | null | undefined} card
 * @param {DOMRect | undefined} from
 */
export function fly(card, from) {
  const table = placeOf(card?.closest(".felt"));
  if (!card || !from || !table) return;
  const [start, end, middle] = [from, card.getBoundingClientRect(), table].map(centre);
  const far = start.x > middle.x ? -1 : 1;
  const out = { x: middle.x + far * table.width * 0.85, y: middle.y + (middle.y - start.y) * 0.1 };
  const back = { x: middle.x - far * table.width * 0.6, y: middle.y + (middle.y - start.y) * 1.3 };
  const path = Array.from({ length: FLIGHT_STEPS + 1 }, (_, step) => {
    const share = step / FLIGHT_STEPS;
    return { share, height: Math.sin(Math.PI * share), ...onCurve([start, out, back, end], share) };
  });
  card.animate(
    path.map(({ x, y, share, height }) => ({
      translate: `${x - end.x}px ${y - end.y}px`,
      scale: 1 + 0.35 * height,
      rotate: `${far * 360 * (1 - share) ** 2}deg`,
      zIndex: 9,
    })),
    FLIGHT_MS,
  );
  const shed = (/** @type {typeof path[0]} */ { x, y, share }, /** @type {number} */ drift) => ({
    size: drift < 20 ? between(22, 34) : between(8, 16),
    colour: drift < 20 ? "#f2c464" : "#fff6dc",
    frames: [
      { translate: `${x}px ${y}px`, opacity: 1 },
      { translate: `${x + between(-drift, drift)}px ${y + between(-drift, drift)}px`, scale: 0.2, opacity: 0 },
    ],
    timing: { delay: share * FLIGHT_MS + 50, duration: 650 },
  });
  sparks(path.flatMap((point) => [shed(point, 8), shed(point, 44)]));
}

/**
 * Show stars over the page until the last has faded. Their frames are measured from the window's corner.
 * @param {Spark[]} stars
 */
export function sparks(stars) {
  const style = { position: "fixed", inset: 0, "z-index": 15, overflow: "hidden", "pointer-events": "none" };
  const sky = document.body.appendChild(h("div", { class: "sparks", "aria-hidden": true, style }));
  const lives = stars.map(({ size, colour, frames, timing }) => {
    const box = { position: "absolute", width: `${size}px`, height: `${size}px`, margin: `${-size / 2}px` };
    const star = sky.appendChild(h("i", { style: { ...box, background: colour, "clip-path": STAR, opacity: 0 } }));
    return star.animate(frames, timing).finished;
  });
  Promise.allSettled(lives).then(() => sky.remove());
}

/**
 * A random number.
 * @param {number} least
 * @param {number} most
 */
export function between(least, most) {
  return least + Math.random() * (most - least);
}

/**
 * Send a face-down card from the stock to a player.
 * @param {Element | null} stock
 * @param {DOMRect | undefined} to
 */
export function draw(stock, to) {
  if (!stock || !to) return;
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

/** @param {DOMRect} box */
function centre(box) {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * The point at a share of the way along a Bézier curve.
 * @param {Array<{x: number, y: number}>} points
 * @param {number} share
 * @returns {{x: number, y: number}}
 */
function onCurve(points, share) {
  if (points.length === 1) return points[0];
  const towards = (/** @type {typeof points[0]} */ to, /** @type {number} */ at) => ({
    x: points[at].x + (to.x - points[at].x) * share,
    y: points[at].y + (to.y - points[at].y) * share,
  });
  return onCurve(points.slice(1).map(towards), share);
}
