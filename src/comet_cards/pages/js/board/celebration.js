// A win: stars over the whole page, and the panel of a result. The stars take no press, and are gone in seconds.

import { classes, h, loadStyles } from "../lib/dom.js";
import { report } from "../lib/notices.js";
import { sound } from "../lib/sound.js";
import { t } from "../lib/text.js";
import { between, sparks, stillness } from "./motion.js";

const COLOURS = ["#f2c464", "#ffe9ad", "#f2c464", "#ff8fa8", "#6cc8ff", "#7be0a8", "#bfa6ff"];
/** Each burst's place, as a share of the window's width and height, and its start in milliseconds. */
const BURSTS = {
  round: [[0.5, 0.38, 250]],
  match: [
    [0.5, 0.36, 250],
    [0.2, 0.2, 750],
    [0.8, 0.24, 1050],
    [0.45, 0.14, 1450],
  ],
};
const STARS_IN_BURST = 34;

loadStyles("ending").catch(report);

/** @param {keyof typeof BURSTS} won */
export function celebrate(won) {
  if (won === "match") sound("fanfare");
  if (stillness.matches) return;
  const reach = Math.min(innerWidth, innerHeight) * (won === "match" ? 0.5 : 0.62);
  sparks(
    BURSTS[won].flatMap(([x, y, delay]) =>
      Array.from({ length: STARS_IN_BURST }, (_, at) => star(x * innerWidth, y * innerHeight, reach, at, delay)),
    ),
  );
}

/**
 * The top of a result: a night sky for the reader's own win, and plain for another's.
 * @param {{emblem: import("../lib/dom.js").Child, eyebrow: string, title: string, gain?: string, won: boolean}} result
 */
export function resultHead({ emblem, eyebrow, title, gain, won }) {
  return h(
    "div",
    { class: classes("result-head", won && "won"), key: "head" },
    h("div", { class: "emblem", "aria-hidden": true }, emblem),
    h("p", { class: "eyebrow" }, eyebrow),
    h("h2", {}, title),
    gain && h("p", { class: "gain" }, gain),
  );
}

/** How long a result is safe from a press that was meant for the last card. */
export const FRESH_MS = 1100;

/**
 * The panel that covers the table at the end of a round. Its body scrolls, and its foot stays in view.
 * @param {import("../lib/dom.js").Child} body
 * @param {import("../lib/dom.js").Child} foot
 */
export function resultPanel(body, foot, isFresh = false) {
  return h(
    "section",
    { class: classes("panel ending", isFresh && "fresh"), key: "ending" },
    h("div", { class: "ending-body", tabindex: 0, role: "group", "aria-label": t("Result") }, body),
    h("div", { class: "ending-foot" }, foot),
  );
}

/**
 * One star of a burst, which flies out, slows, and falls as it fades.
 * @param {number} x
 * @param {number} y
 * @param {number} reach
 * @param {number} at Its number in the burst.
 * @param {number} delay
 * @returns {import("./motion.js").Spark}
 */
function star(x, y, reach, at, delay) {
  const [angle, distance] = [(2 * Math.PI * (at + Math.random())) / STARS_IN_BURST, reach * between(0.35, 1)];
  const place = (/** @type {number} */ out, /** @type {number} */ fall) =>
    `${x + Math.cos(angle) * distance * out}px ${y + Math.sin(angle) * distance * out + reach * fall}px`;
  return {
    size: between(12, 28),
    colour: COLOURS[at % COLOURS.length],
    frames: [
      { translate: place(0, 0), scale: 0.3, opacity: 1, easing: "cubic-bezier(.1,.7,.4,1)" },
      { translate: place(0.9, 0.04), scale: 1, opacity: 1, offset: 0.5, easing: "ease-in" },
      { translate: place(1, 0.45), scale: 0.4, opacity: 0, rotate: `${between(-300, 300)}deg` },
    ],
    timing: { delay, duration: between(1300, 1800) },
  };
}
