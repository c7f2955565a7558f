// Scores: the hands left after a round, the standings, and the chart of a match.

import { chips } from "../cards/art.js";
import { h, s } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { avatar, nameLabel } from "./seats.js";

/**
 * Each hand that was left, and how the sum comes about.
 * @param {Comet.ResultSnapshot} result
 * @param {string[]} names
 */
export function handsLeft(result, names) {
  const losers = result.hands.flatMap((hand, seat) => (seat === result.winner ? [] : [{ hand, seat }]));
  const row = (/** @type {typeof losers[0]} */ { hand, seat }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, nameLabel(names[seat])),
      h(
        "td",
        {},
        h("div", { class: "chips" }, chips(hand.cards)),
        hand.cards.length > 1 && h("div", { class: "note" }, hand.arithmetic),
      ),
      h("td", { class: "number" }, hand.points),
    );
  const sum = losers.length > 1 && losers.map(({ hand }) => hand.points).join(" + ");
  return h(
    "table",
    { class: "hands-left", "aria-label": t("Cards left") },
    h("tbody", {}, losers.map(row)),
    h(
      "tfoot",
      {},
      h(
        "tr",
        {},
        h("th", { scope: "row" }, t("Sum")),
        h("td", { class: "note" }, sum),
        h("td", { class: "number" }, result.points),
      ),
    ),
  );
}

/**
 * @param {Comet.SeatSnapshot[]} seats
 * @param {number[]} totals
 * @param {number | null} target
 * @param {number | null} [you]
 */
export function standings(seats, totals, target, you) {
  const most = Math.max(target ?? 1, ...totals);
  const ranked = seats.map((seat, number) => ({ seat, number })).sort((a, b) => totals[b.number] - totals[a.number]);
  return h(
    "ol",
    { class: "standings", "aria-label": t("Totals") },
    ranked.map(({ seat, number }) =>
      h(
        "li",
        { key: number, class: `seat-${number}`, style: { "--share": totals[number] / most } },
        avatar(seat, number),
        nameLabel(number === you ? t("You") : seat.name),
        h("span", { class: "meter" }),
        h("strong", { class: "number" }, totals[number]),
      ),
    ),
  );
}

/**
 * The totals after each round, as a line for each player. Each line ends in its name, so colour is never the only key.
 * @param {number[][]} progress
 * @param {string[]} names
 * @param {number | null} target
 */
export function totalsChart(progress, names, target) {
  const [left, right, top, bottom] = [36, 240, 10, 132];
  const rows = [names.map(() => 0), ...progress];
  const totals = rows[rows.length - 1];
  const most = Math.max(target ?? 1, ...totals);
  const x = (/** @type {number} */ round) => left + ((right - left) * round) / progress.length;
  const y = (/** @type {number} */ total) => bottom - ((bottom - top) * total) / most;
  const rule = (/** @type {number} */ total) => [
    s("path", { class: "rule", d: `M${left} ${y(total)}H${right}` }),
    s("text", { x: left - 5, y: y(total) + 3, "text-anchor": "end" }, total),
  ];
  const order = names.map((_, seat) => seat).sort((a, b) => totals[a] - totals[b]);
  const labels = abbreviated(names);
  let floor = bottom + 14;
  const line = (/** @type {number} */ seat, /** @type {number} */ rank) => {
    floor = Math.max(Math.min(floor - 11, y(totals[seat]) + 3), top + 11 * (order.length - 1 - rank));
    return s(
      "g",
      { class: `seat-${seat}` },
      s("polyline", { points: rows.map((row, round) => `${x(round)},${y(row[seat])}`).join(" ") }),
      s("circle", { cx: right, cy: y(totals[seat]), r: 3 }),
      s("text", { x: right + 8, y: floor }, labels[seat]),
    );
  };
  const every = Math.ceil(progress.length / 10);
  const courses = names.map((name, seat) =>
    t("{name}: {totals}", { name, totals: progress.map((row) => row[seat]).join(", ") }),
  );
  const label = t("Totals after each round. {players}", { players: courses.join(". ") });
  return s(
    "svg",
    { class: "chart", viewBox: "0 0 330 152", role: "img", "aria-label": label },
    [0, Math.round((target ?? most) / 2), target ?? most].map(rule),
    progress.map(
      (_, at) => (at + 1) % every === 0 && s("text", { x: x(at + 1), y: bottom + 15, "text-anchor": "middle" }, at + 1),
    ),
    s("text", { x: left, y: bottom + 15, "text-anchor": "end" }, t("Round")),
    order.map(line),
  );
}

/**
 * Names for the chart's margin, with the middle left out of a long one. Two that then match get their seats' numbers.
 * @param {string[]} names
 */
function abbreviated(names) {
  const short = names.map((name) => name.replace(/^(.{6}).{3,}(.{4})$/u, "$1…$2"));
  return short.map((name, seat) => (short.indexOf(name) === short.lastIndexOf(name) ? name : `${name} ${seat + 1}`));
}
