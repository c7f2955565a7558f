// Moving through a replay: the chart of swings, the slider, the buttons and the keys.

import { h, s } from "../lib/dom.js";
import { mark } from "./review-panels.js";

/** @typedef {import("./review.js").Study} Study */

const SNAP_PIXELS = 14;
const LEAST_SPAN = 20;

/** @type {Array<[label: string, key: string, path: string]>} */
const STEPS = [
  ["Previous mistake", "Shift+ArrowUp", "m10 6-6 6 6 6M14 9a3.2 3.2 0 1 1 4.6 2.9c-1 .5-1.4 1-1.4 2.1m0 4h.01"],
  ["Previous decision", "ArrowUp", "m11 6-6 6 6 6m8-12-6 6 6 6"],
  ["Previous move", "ArrowLeft", "m14.5 5-7 7 7 7"],
  ["Next move", "ArrowRight", "m9.5 5 7 7-7 7"],
  ["Next decision", "ArrowDown", "m5 6 6 6-6 6m8-12 6 6-6 6"],
  ["Next mistake", "Shift+ArrowDown", "m14 6 6 6-6 6M3.6 9a3.2 3.2 0 1 1 4.6 2.9c-1 .5-1.4 1-1.4 2.1m0 4h.01"],
];
const EYE = "M2.5 12c4.5-8.5 14.5-8.5 19 0-4.5 8.5-14.5 8.5-19 0ZM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6Z";

/**
 * @param {Study} study
 * @param {(at: number) => void} go
 */
export function strip(study, go) {
  const last = study.replay.frames.length - 1;
  const review = study.reviews.get(study.round);
  const places = targets(study);
  const step = (/** @type {typeof STEPS[0]} */ [label, key, path]) =>
    tool(label, path, {
      onclick: () => go(places[key]),
      "aria-disabled": places[key] === study.at,
      "aria-keyshortcuts": key,
      "data-repeats": true,
    });
  return h(
    "section",
    { class: "review-strip", key: "strip", "aria-label": "Replay" },
    h(
      "div",
      { class: "timeline", style: { "--at": study.at / last } },
      review ? chart(review, last, go) : working(study),
      h("input", {
        type: "range",
        min: 0,
        max: last,
        value: study.at,
        "aria-label": "Moves made",
        oninput: (event) => go(event.target.valueAsNumber),
      }),
    ),
    h("div", { class: "steps" }, STEPS.map(step)),
  );
}

/**
 * @param {boolean} open
 * @param {() => void} onclick
 */
export function eye(open, onclick) {
  return tool("Show all hands", EYE, { onclick, "aria-pressed": open, class: "icon-button eye" });
}

/**
 * Where a key leads, unless it belongs to the control that has the focus.
 * @param {Study} study
 * @param {KeyboardEvent} event
 * @returns {number | undefined}
 */
export function keyTarget(study, event) {
  const taken = event.target instanceof Element && event.target.closest("select, [type=radio], .log, dialog");
  if (taken || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return undefined;
  return targets(study)[(event.shiftKey ? "Shift+" : "") + event.key];
}

/**
 * Where each key leads from here. With nowhere to go, it stays.
 * @param {Study} study
 * @returns {Record<string, number>}
 */
function targets({ at, replay, reviews, round }) {
  const last = replay.frames.length - 1;
  const decisions = reviews.get(round)?.decisions ?? [];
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

/**
 * @param {string} label
 * @param {string} path
 * @param {import("../lib/dom.js").Attributes} attributes
 */
function tool(label, path, attributes) {
  return h(
    "button",
    { type: "button", class: "icon-button", key: label, "aria-label": label, title: label, ...attributes },
    s("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, s("path", { d: path })),
  );
}

/** @param {Study} study */
function working({ warming, trouble }) {
  const text = warming ? "The coach is getting ready. The first time takes a minute." : "Reviewing this round…";
  return h(
    "div",
    { class: "swings working note", key: "working" },
    trouble ? "No review." : [text, h("progress", { "aria-label": "Reviewing this round" })],
  );
}

/**
 * The margin to be expected, move by move, with its interval as a band and a sign at each mistake.
 * @param {Comet.ReviewSnapshot} review
 * @param {number} last
 * @param {(at: number) => void} go
 */
function chart({ swings, decisions }, last, go) {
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
  const label =
    `The margin to be expected: ${margins[0]} at the deal, ${Math.max(...margins)} at best, ` +
    `${Math.min(...margins)} at worst, and ${margins.at(-1)} in the end.`;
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
