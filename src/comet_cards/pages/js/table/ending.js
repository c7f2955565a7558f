// The panel that covers the table after a round, and after a match.

import { FRESH_MS, celebrate, resultHead, resultPanel } from "../board/celebration.js";
import { handsLeft, standings, totalsChart } from "../board/scores.js";
import { avatar } from "../board/seats.js";
import { h, s } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { report } from "../lib/notices.js";
import { language, t, tc, tn } from "../lib/text.js";
import { button, details, note } from "../lib/widgets.js";
import { listed } from "../lib/words.js";
import { ownSeats } from "./controls.js";
import { MAIN } from "./curtains.js";

/** @typedef {import("./screen.js").Playing} Playing */
/** @typedef {import("./screen.js").Send} Send */
/** @typedef {import("../lib/dom.js").Attributes} Attributes */

const CUP =
  "M6 2h12v2h4v3a5 5 0 0 1-4.7 5A6 6 0 0 1 13.2 15v3H16l1.5 4h-11L8 18h2.8v-3a6 6 0 0 1-4.1-3A5 5 0 0 1 2 7V4h4ZM3.6 5.6V7A3.4 3.4 0 0 0 6.1 10.3L6 5.6Zm14.4 0-.1 4.7A3.4 3.4 0 0 0 20.4 7V5.6ZM12 4.5l-.9 2.6L8.5 8l2.6.9.9 2.6.9-2.6L15.5 8l-2.6-.9Z";

export class Ending {
  #fresh = false;
  /** The round whose end was watched, by its key. */
  #watched = "";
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

  /**
   * For a round that ends while it is watched.
   * @param {Comet.TableSnapshot} table
   */
  arrive(table) {
    const { match, round } = table;
    if (match && endsMatch(table) && match.winners.some((seat) => isCheered(table, seat))) celebrate("match");
    else if (round?.result && isCheered(table, round.result.winner)) celebrate("round");
    this.#watched = table.round_key;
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
    const over = endsMatch(table);
    const wonRound =
      result.winner === you ? t("You win the round!") : t("{name} wins the round", { name: names[result.winner] });
    const winners = over ? match.winners : [result.winner];
    const won = winners.some((seat) => isCheered(table, seat));
    const head = resultHead({
      emblem:
        over && won
          ? s("svg", { class: "cup", viewBox: "0 0 24 24" }, s("path", { d: CUP, "fill-rule": "evenodd" }))
          : winners.map((seat) => avatar(seats[seat], seat)),
      eyebrow: over
        ? t("Match over")
        : table.practice
          ? t("Practice")
          : t("Round {number}", { number: match.round_number }),
      title: (over && match.verdict) || wonRound,
      gain: over ? "" : tn("+{count} point", "+{count} points", result.points),
      won,
    });
    const body = [
      head,
      table.duplicate && you !== null && this.#kept(table, () => comparison(table, this.#watched === table.round_key)),
      (!table.practice || table.duplicate) && standings(seats, match.totals, rules.target, you),
      over && totalsChart(match.progress, names, rules.target),
      unfolding(t("Cards left"), over && h("h3", {}, wonRound), handsLeft(result, names)),
      over && this.#kept(table, () => luck(table, you)),
    ];
    const send = this.#fresh ? () => {} : this.#send;
    const main = { ...MAIN, "aria-disabled": this.#fresh };
    const review = `#/review/${match.id}/${match.verdict && match.round_number > 1 ? 0 : match.round_number}`;
    const foot = [
      table.may_manage && (match.verdict ? afterMatch : nextRound)(table, send, main),
      join,
      h("a", { class: "button", href: review }, icon("chart"), tc("button", "Review")),
    ];
    return resultPanel([body, challenge(table, you)], foot, this.#fresh);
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
 * Whether a seat is still held by whoever played the round. It can pass to someone else once the round is over.
 * @param {Comet.TableSnapshot} table
 * @param {number} seat
 */
function isStillTheirs({ seats, match }, seat) {
  return seats[seat].name === match?.names[seat];
}

/**
 * The seat that this device played, if there is just one.
 * @param {Playing} table
 */
function ownSeatIn(table) {
  const [seat, ...others] = ownSeats(table);
  return seat !== undefined && !others.length && isStillTheirs(table, seat) ? seat : null;
}

/**
 * Whether the match is over and has a winner to name. Given deals are judged against par or a friend instead.
 * @param {Comet.TableSnapshot} table
 */
function endsMatch({ match, practice, duplicate }) {
  return Boolean(match?.verdict) && !practice && !duplicate;
}

/**
 * Whether this screen celebrates a seat's win. A spectator's celebrates any person's.
 * @param {Comet.TableSnapshot} table
 * @param {number} seat
 */
function isCheered(table, seat) {
  const { mine, bot } = table.seats[seat];
  return isStillTheirs(table, seat) && (ownSeats(table).length ? mine : !bot);
}

/**
 * @param {Playing} table
 * @param {boolean} watched Whether the round has just ended.
 */
function comparison({ code, match }, watched) {
  const holder = h("div");
  import("../duplicate/comparison.js").then(
    (page) => holder.append(page.comparisonPanel(code, match.round_number, watched && match.verdict ? match.id : null)),
    report,
  );
  return holder;
}

const keptInView = new ResizeObserver((grown) =>
  grown.forEach(({ target }) => target.hasAttribute("open") && target.scrollIntoView({ block: "nearest" })),
);

/** Details that would otherwise open behind the sheet's buttons. @type {typeof details} */
function unfolding(summary, ...content) {
  const holder = details(summary, ...content);
  holder.addEventListener("toggle", () => keptInView.observe(holder), { once: true });
  return holder;
}

/**
 * It needs the engine, so it is worked out only if it is opened.
 * @param {Playing} table
 * @param {number | null} seat
 */
function luck({ match }, seat) {
  const holder = unfolding(t("Cards or play?"));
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
  if (match.last_choice < (round ?? 1)) return note(t("There was never a choice to make."));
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
