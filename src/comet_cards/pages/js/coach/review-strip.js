// Moving through a replay: the buttons, the keys, the slider and the chart of swings.

import { h, s } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/text.js";
import { mark } from "./review-words.js";

const SNAP_PIXELS = 14;
const LEAST_SPAN = 20;

/** @returns {Array<[kind: string, label: string, key: string, icon: import("../lib/icons.js").IconName]>} */
const steps = () => [
  ["to-mistake", t("Previous mistake"), "Shift+ArrowUp", "backToMistake"],
  ["to-decision", t("Previous decision"), "ArrowUp", "farBack"],
  ["to-move", t("Previous move"), "ArrowLeft", "back"],
  ["to-move", t("Next move"), "ArrowRight", "forward"],
  ["to-decision", t("Next decision"), "ArrowDown", "farForward"],
  ["to-mistake", t("Next mistake"), "Shift+ArrowDown", "forwardToMistake"],
];

/** A place in a replay, from 0 to `last`. */
export class Stepper {
  /** Counts the steps that were not one move forward, which the board should not animate. */
  jumps = 0;
  /** Where there are any, keys and buttons lead to them too. @type {Comet.DecisionSnapshot[] | undefined} */
  decisions;
  #moved;

  /**
   * @param {number} last
   * @param {number} at
   * @param {AbortSignal} signal Ends the listening for keys.
   * @param {() => void} moved
   */
  constructor(last, at, signal, moved) {
    this.last = last;
    this.at = Math.min(at, last);
    this.#moved = moved;
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
  }

  go = (/** @type {number} */ to) => {
    if (to === this.at || to < 0 || to > this.last) return;
    if (to !== this.at + 1) this.jumps++;
    this.at = to;
    this.#moved();
  };

  /** @param {Element | null} chart With none, the strip has only the buttons for single moves. */
  strip(chart) {
    const targets = this.#targets();
    const step = (/** @type {ReturnType<typeof steps>[0]} */ [kind, label, key, name]) =>
      (chart || kind === "to-move") &&
      iconButton(name, label, {
        class: `icon-button ${kind}`,
        onclick: () => this.go(targets[key]),
        "aria-disabled": targets[key] === this.at,
        "aria-keyshortcuts": key,
        "data-repeats": true,
      });
    return h(
      "section",
      { class: "review-strip", key: "strip", "aria-label": t("Replay") },
      h(
        "div",
        { class: "timeline", style: { "--at": this.at / this.last } },
        chart,
        h("input", {
          type: "range",
          min: 0,
          max: this.last,
          value: this.at,
          "aria-label": t("Moves made"),
          oninput: (event) => this.go(event.target.valueAsNumber),
        }),
      ),
      h("div", { class: "steps" }, steps().map(step)),
    );
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const taken = event.target instanceof Element && event.target.closest("select, .log, dialog");
    if (taken || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const target = this.#targets()[(event.shiftKey ? "Shift+" : "") + event.key];
    if (typeof target !== "number") return;
    event.preventDefault();
    this.go(target);
  }

  /**
   * Where each key leads from here. With nowhere to go, it stays.
   * @returns {Record<string, number>}
   */
  #targets() {
    const { at, last, decisions = [] } = this;
    const mistakes = decisions.filter((decision) => decision.points_lost);
    const before = (/** @type {typeof decisions} */ some) => some.filter((one) => one.after_moves < at).at(-1);
    const after = (/** @type {typeof decisions} */ some) => some.find((one) => one.after_moves > at);
    return {
      Home: 0,
      End: last,
      ArrowLeft: Math.max(at - 1, 0),
      ArrowRight: Math.min(at + 1, last),
      ArrowUp: before(decisions)?.after_moves ?? at,
      ArrowDown: after(decisions)?.after_moves ?? at,
      "Shift+ArrowUp": before(mistakes)?.after_moves ?? at,
      "Shift+ArrowDown": after(mistakes)?.after_moves ?? at,
    };
  }
}

/**
 * @param {boolean} open
 * @param {() => void} onclick
 */
export function eye(open, onclick) {
  return iconButton("eye", t("Show all hands"), { onclick, "aria-pressed": open, class: "icon-button eye" });
}

/**
 * The margin to be expected, move by move, with its interval as a band and a sign at each mistake.
 * @param {Comet.ReviewSnapshot} review
 * @param {Stepper} stepper
 */
export function chart({ swings, decisions }, { last, go }) {
  const top = Math.ceil(Math.max(LEAST_SPAN, ...swings.map(({ margin, error }) => margin + error)) / 10) * 10;
  const bottom = Math.floor(Math.min(-LEAST_SPAN, ...swings.map(({ margin, error }) => margin - error)) / 10) * 10;
  const x = (/** @type {number} */ moves) => (100 * moves) / last;
  const y = (/** @type {number} */ margin) => (100 * (top - margin)) / (top - bottom);
  const line = (/** @type {number} */ side) =>
    swings.map(({ after_moves, margin, error }) => `${x(after_moves)},${y(margin + side * error)}`);
  const area = [`0,${y(0)}`, ...line(0), `100,${y(0)}`].join(" ");
  const half = (/** @type {string} */ name, /** @type {number} */ from, /** @type {number} */ to) =>
    s(
      "svg",
      { y: from, width: 100, height: to - from, viewBox: `0 ${from} 100 ${to - from}` },
      s("polygon", { class: name, points: area }),
    );
  const mistakes = decisions.filter((decision) => decision.points_lost);
  const sign = (/** @type {Comet.DecisionSnapshot} */ { after_moves, verdict }) => {
    const margin = swings.find((swing) => swing.after_moves === after_moves)?.margin ?? 0;
    return mark(verdict, { left: `${x(after_moves)}%`, top: `${y(margin)}%` });
  };
  const onclick = (/** @type {MouseEvent & {currentTarget: Element}} */ event) => {
    const box = event.currentTarget.getBoundingClientRect();
    const at = Math.min(last, Math.max(0, (last * (event.clientX - box.left)) / box.width));
    const [nearest] = mistakes.map((one) => one.after_moves).sort((a, b) => Math.abs(a - at) - Math.abs(b - at));
    go((Math.abs(nearest - at) * box.width) / last < SNAP_PIXELS ? nearest : Math.round(at));
  };
  const margins = swings.map((swing) => Math.round(swing.margin));
  const label = t(
    "The margin to be expected: {first} at the deal, {best} at best, {worst} at worst, and {last} in the end.",
    {
      first: margins[0],
      best: Math.max(...margins),
      worst: Math.min(...margins),
      last: margins[margins.length - 1],
    },
  );
  return h(
    "div",
    { class: "swings", key: "chart", role: "img", "aria-label": label, onclick },
    s(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      half("ahead", 0, y(0)),
      half("behind", y(0), 100),
      s("path", { class: "zero", d: `M0 ${y(0)}H100` }),
      s("polygon", { class: "band", points: [...line(1), ...line(-1).reverse()].join(" ") }),
      s("polyline", { points: line(0).join(" ") }),
    ),
    h("span", { class: "scale top", "data-text": `+${top}` }),
    h("span", { class: "scale bottom", "data-text": `−${-bottom}` }),
    h("span", { class: "cursor" }),
    mistakes.map(sign),
  );
}
