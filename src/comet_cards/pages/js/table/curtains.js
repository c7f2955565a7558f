// The panels that cover the table: the end of a round or a match, a pause, and handing a shared device over.

import { handsLeft, standings, totalsChart } from "../board/scores.js";
import { avatar } from "../board/seats.js";
import { classes, h, withNodes } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t, tc, tn } from "../lib/text.js";
import { button } from "../lib/widgets.js";
import { listed } from "../lib/words.js";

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
      table.may_manage && button([icon("play"), t("Play on")], () => send({ type: "pause", paused: false }), MAIN);
    return h("section", { class: "panel cover", key: "paused" }, h("h2", {}, t("Paused")), resume);
  }
  const seat = table.hand_over;
  if (seat === null) return null;
  const name = table.seats[seat].name ?? "";
  return h(
    "section",
    { class: "panel cover", key: "hand-over" },
    avatar(table.seats[seat], seat),
    h("h2", {}, withNodes(t("Pass the device to {name}"), { name: h("bdi", {}, name) })),
    h(
      "p",
      { class: "note" },
      table.round.lead_pile === null ? t("There is a pile to choose.") : t("There is a card to lead."),
    ),
    button(t("Show {name}’s cards", { name }), () => send({ type: "look", seat }), MAIN),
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
  const names = match.names.map((name, number) => (number === you ? t("You") : name));
  const wentOut =
    result.winner === you
      ? tn("You go out: {count} point", "You go out: {count} points", result.points)
      : tn("{name} goes out: {count} point", "{name} goes out: {count} points", result.points, {
          name: names[result.winner],
        });
  const winners = listed(match.winners.map((seat) => names[seat]));
  const verdict =
    match.winners.length > 1
      ? t("{names} share the win", { names: winners })
      : match.winners[0] === you
        ? t("You win the match")
        : t("{name} wins the match", { name: winners });
  const over = table.phase === "match_over";
  const review = h(
    "a",
    { class: "button", href: `#/review/${match.id}/${match.round_number}` },
    icon("chart"),
    tc("button", "Review"),
  );
  const again = table.may_manage && button(t("Play again"), () => send({ type: "again", step }), main);
  const body = over
    ? [
        h("p", { class: "eyebrow" }, t("Match over")),
        h("h2", { class: "victory" }, verdict),
        totalsChart(match.progress, names, rules.target),
        standings(seats, match.totals, rules.target, you),
        h("h3", {}, wentOut),
        handsLeft(result, names),
      ]
    : [
        h("p", { class: "eyebrow" }, t("Round {number}", { number: match.round_number })),
        h("h2", {}, wentOut),
        handsLeft(result, names),
        standings(seats, match.totals, rules.target, you),
      ];
  return h(
    "section",
    { class: classes("panel ending", fresh && "fresh"), key: "ending" },
    h("div", { class: "ending-body", tabindex: 0, role: "group", "aria-label": t("Result") }, body),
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
  if (!seats.some((seat) => seat.mine)) return button(t("Next round"), () => send({ type: "deal", step }), main);
  if (!seats.some((seat) => seat.mine && seat.ready))
    return button(t("Next round"), () => send({ type: "ready", step }), main);
  const slow = seats.filter((seat) => !seat.bot && !seat.away && !seat.ready).map((seat) => seat.name ?? "");
  return [
    h(
      "p",
      { class: "note waiting", tabindex: -1, "data-focus": true },
      t("Waiting for {names}.", { names: listed(slow) }),
    ),
    button(t("Deal now"), () => send({ type: "deal", step }), { key: "deal" }),
  ];
}
