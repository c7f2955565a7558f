// The panel that covers the table after a round, and after a match.

import { handsLeft, standings, totalsChart } from "../board/scores.js";
import { classes, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { report } from "../lib/notices.js";
import { language, t, tc, tn } from "../lib/text.js";
import { button } from "../lib/widgets.js";
import { listed } from "../lib/words.js";
import { ownSeats } from "./controls.js";
import { MAIN } from "./curtains.js";

/** @typedef {import("./screen.js").Playing} Playing */
/** @typedef {import("./screen.js").Send} Send */
/** @typedef {import("../lib/dom.js").Attributes} Attributes */

/** How long a result is safe from a press that was meant for the last card. */
const FRESH_MS = 1100;

export class Ending {
  #fresh = false;
  /** The part that loads by itself. Its key says what it was made for. @type {HTMLElement | null} */
  #extra = null;
  #send;
  #redraw;

  /**
   * @param {Send} send
   * @param {() => void} redraw
   */
  constructor(send, redraw) {
    this.#send = send;
    this.#redraw = redraw;
  }

  /** For a round that ends while it is watched. */
  arrive() {
    this.#fresh = true;
    setTimeout(() => {
      this.#fresh = false;
      this.#redraw();
    }, FRESH_MS);
  }

  /**
   * @param {Playing} table
   * @param {Comet.ResultSnapshot} result
   * @param {import("../lib/dom.js").Child} join
   */
  draw(table, result, join) {
    const { match, rules } = table;
    const you = ownSeatIn(table);
    const seats = table.seats.map((seat, number) => ({ ...seat, name: match.names[number] }));
    const names = match.names.map((name, number) => (number === you ? t("You") : name));
    const totals = standings(seats, match.totals, rules.target, you);
    const wentOut =
      result.winner === you
        ? tn("You go out: {count} point", "You go out: {count} points", result.points)
        : tn("{name} goes out: {count} point", "{name} goes out: {count} points", result.points, {
            name: names[result.winner],
          });
    const eyebrow = table.practice ? t("Practice") : t("Round {number}", { number: match.round_number });
    const body =
      match.verdict && !table.practice && !table.duplicate
        ? [
            h("p", { class: "eyebrow" }, t("Match over")),
            h("h2", { class: "victory" }, match.verdict),
            totalsChart(match.progress, names, rules.target),
            totals,
            this.#kept(table, () => luck(table, you)),
            h("h3", {}, wentOut),
            handsLeft(result, names),
          ]
        : [
            h("p", { class: "eyebrow" }, eyebrow),
            h("h2", {}, wentOut),
            table.duplicate && you !== null && this.#kept(table, () => comparison(table)),
            handsLeft(result, names),
            (!table.practice || table.duplicate) && totals,
          ];
    const send = this.#fresh ? () => {} : this.#send;
    const main = { ...MAIN, "aria-disabled": this.#fresh };
    const review = `#/review/${match.id}/${match.verdict && match.round_number > 1 ? 0 : match.round_number}`;
    return h(
      "section",
      { class: classes("panel ending", this.#fresh && "fresh"), key: "ending" },
      h(
        "div",
        { class: "ending-body", tabindex: 0, role: "group", "aria-label": t("Result") },
        body,
        challenge(table, you),
      ),
      h(
        "div",
        { class: "ending-foot" },
        table.may_manage && (match.verdict ? afterMatch : nextRound)(table, send, main),
        join,
        h("a", { class: "button", href: review }, icon("chart"), tc("button", "Review")),
      ),
    );
  }

  /**
   * @param {Playing} table
   * @param {() => HTMLElement} make
   */
  #kept(table, make) {
    const key = `${table.round_key} ${language()}`;
    if (this.#extra?.dataset.key !== key) {
      this.#extra = make();
      this.#extra.dataset.key = key;
    }
    return this.#extra;
  }
}

/**
 * The seat that this device played, if there is just one. It can pass to someone else once the round is over.
 * @param {Playing} table
 */
function ownSeatIn(table) {
  const [seat, ...others] = ownSeats(table);
  return seat !== undefined && !others.length && table.seats[seat].name === table.match.names[seat] ? seat : null;
}

/** @param {Playing} table */
function comparison({ code, match }) {
  const holder = h("div");
  import("../duplicate/comparison.js").then(
    (page) => holder.append(page.comparisonPanel(code, match.round_number)),
    report,
  );
  return holder;
}

/**
 * It needs the engine, so it is worked out only if it is opened.
 * @param {Playing} table
 * @param {number | null} seat
 */
function luck({ match }, seat) {
  const holder = h("details", {}, h("summary", {}, t("Cards or play?")));
  const load = () =>
    import("../coach/luck.js").then((page) => holder.append(page.luckPanel(match.id, seat, true)), report);
  holder.addEventListener("toggle", load, { once: true });
  return holder;
}

/**
 * @param {Playing} table
 * @param {number | null} seat
 */
function challenge({ match, seats, duplicate, practice }, seat) {
  if (seat === null || duplicate || practice) return null;
  const round = match.verdict && seats.every((each) => each.mine || each.bot) ? null : match.round_number;
  const open = () =>
    import("../duplicate/challenge.js").then((page) => page.openChallenge(match.id, seat, round), report);
  return button(t("Challenge a friend"), open, { class: "button quiet", key: "challenge" });
}

/**
 * @param {Playing} table
 * @param {Send} send
 * @param {Attributes} main
 */
function afterMatch(table, send, main) {
  const { duplicate, practice, step } = table;
  if (duplicate) return h("a", { ...main, href: `#/deals/${duplicate}` }, t("See your result"));
  if (practice) return button(t("Try again"), () => send({ type: "again", step }), main);
  return goOn(table, send, main, { type: "again", label: t("Play again"), now: t("Play again now") });
}

/**
 * @param {Playing} table
 * @param {Send} send
 * @param {Attributes} main
 */
function nextRound(table, send, main) {
  return goOn(table, send, main, { type: "deal", label: t("Next round"), now: t("Deal now") });
}

/**
 * A result stays until everyone who is there is ready, or until one of them will wait no longer.
 * @param {Playing} table
 * @param {Send} send
 * @param {Attributes} main
 * @param {{type: "deal" | "again", label: string, now: string}} next
 */
function goOn({ seats, step }, send, main, { type, label, now }) {
  const force = () => send({ type, step });
  if (seats.some((seat) => seat.mine && !seat.ready)) return button(label, () => send({ type: "ready", step }), main);
  const slow = seats.filter((seat) => !seat.bot && !seat.stand_in && !seat.ready);
  const here = slow.filter((seat) => !seat.away);
  if (!slow.length) return button(label, force, main);
  const names = listed((here.length ? here : slow).map((seat) => seat.name ?? ""));
  return [
    h("p", { class: "note waiting", tabindex: -1, "data-focus": true }, t("Waiting for {names}.", { names })),
    button(now, force, { key: "now" }),
  ];
}
