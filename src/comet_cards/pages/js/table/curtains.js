// The panels that cover the table: the end of a round or a match, a pause, and handing a shared device over.

import { handsLeft, standings, totalsChart } from "../board/scores.js";
import { avatar } from "../board/seats.js";
import { classes, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { button } from "../lib/widgets.js";
import { counted, listed } from "../lib/words.js";

/** @typedef {import("./screen.js").Playing} Playing */
/** @typedef {import("./screen.js").Send} Send */

const MAIN = { class: "button primary", key: "main", "data-focus": true };

/**
 * @param {Playing} table
 * @param {number | null} you
 * @param {Send} send
 * @param {{fresh: boolean, join: import("../lib/dom.js").Child}} extras A `fresh` result takes no press yet.
 */
export function curtain(table, you, send, extras) {
  if (table.round.result) return ending(table, table.round.result, you, send, extras);
  if (table.paused) {
    const resume =
      table.may_manage && button([icon("play"), "Play on"], () => send({ type: "pause", paused: false }), MAIN);
    return h("section", { class: "panel cover", key: "paused" }, h("h2", {}, "Paused"), resume);
  }
  const seat = table.hand_over;
  if (seat === null) return null;
  const name = table.seats[seat].name;
  return h(
    "section",
    { class: "panel cover", key: "hand-over" },
    avatar(table.seats[seat], seat),
    h("h2", {}, "Pass the device to ", h("bdi", {}, name)),
    h(
      "p",
      { class: "note" },
      table.round.lead_pile === null ? "There is a pile to choose." : "There is a card to lead.",
    ),
    button(`Show ${name}’s cards`, () => send({ type: "look", seat }), MAIN),
  );
}

/**
 * @param {Playing} table
 * @param {Comet.ResultSnapshot} result
 * @param {number | null} seat
 * @param {Send} sendNow
 * @param {Parameters<typeof curtain>[3]} extras
 */
function ending(table, result, seat, sendNow, { fresh, join }) {
  const { match, rules, step } = table;
  const send = fresh ? () => {} : sendNow;
  const main = { ...MAIN, "aria-disabled": fresh };
  // Once a match is over, a seat can pass to someone who had no part in it.
  const you = seat !== null && table.seats[seat].name === match.names[seat] ? seat : null;
  const seats = table.seats.map((each, number) => ({ ...each, name: match.names[number] }));
  const names = match.names.map((name, number) => (number === you ? "You" : name));
  const verb = (/** @type {number[]} */ who, /** @type {string} */ one, /** @type {string} */ many) =>
    `${listed(who.map((seat) => names[seat]))} ${who.length > 1 || who[0] === you ? many : one}`;
  const wentOut = `${verb([result.winner], "goes", "go")} out: ${counted(result.points, "point")}`;
  const over = table.phase === "match_over";
  const review = h(
    "a",
    { class: "button", href: `#/review/${match.id}/${match.round_number}` },
    icon("chart"),
    "Review",
  );
  const again = table.may_manage && button("Play again", () => send({ type: "again", step }), main);
  const body = over
    ? [
        h("p", { class: "eyebrow" }, "Match over"),
        h(
          "h2",
          { class: "victory" },
          `${verb(match.winners, "wins", match.winners.length > 1 ? "share" : "win")} the ${match.winners.length > 1 ? "win" : "match"}`,
        ),
        totalsChart(match.progress, names, rules.target),
        standings(seats, match.totals, rules.target, you),
        h("h3", {}, wentOut),
        handsLeft(result, names),
      ]
    : [
        h("p", { class: "eyebrow" }, `Round ${match.round_number}`),
        h("h2", {}, wentOut),
        handsLeft(result, names),
        standings(seats, match.totals, rules.target, you),
      ];
  return h(
    "section",
    { class: classes("panel ending", fresh && "fresh"), key: "ending" },
    h("div", { class: "ending-body", tabindex: 0, role: "group", "aria-label": "Result" }, body),
    h("div", { class: "ending-foot" }, over ? again : nextRound(table, send, main), join, review),
  );
}

/**
 * The next round is dealt when everyone who is there is ready, or when one of them will wait no longer.
 * @param {Playing} table
 * @param {Send} send
 * @param {import("../lib/dom.js").Attributes} main
 */
function nextRound(table, send, main) {
  const { seats, step } = table;
  if (!table.may_manage) return null;
  if (!seats.some((seat) => seat.mine)) return button("Next round", () => send({ type: "deal", step }), main);
  if (!seats.some((seat) => seat.mine && seat.ready))
    return button("Next round", () => send({ type: "ready", step }), main);
  const slow = seats.filter((seat) => !seat.bot && !seat.away && !seat.ready).map((seat) => seat.name ?? "");
  return [
    h("p", { class: "note", tabindex: -1, "data-focus": true }, `Waiting for ${listed(slow)}.`),
    button("Deal now", () => send({ type: "deal", step }), { key: "deal" }),
  ];
}
