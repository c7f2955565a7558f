// One seat's review of a match: its calls and its addresses, which all of the review's screens share.

import { get, postAndOpen } from "../lib/api.js";
import { iconButton } from "../lib/icons.js";
import { explain } from "../lib/notices.js";
import { SOON_MS, poll } from "../lib/poll.js";
import { tableHabits } from "../lib/prefs.js";
import { t } from "../lib/text.js";
import { bar } from "../lib/widgets.js";

export class Review {
  /** By round from 1, as far as they are worked out. @type {Map<number, Comet.ReviewSnapshot>} */
  rounds = new Map();
  /** Whether the coach is still getting ready. */
  warming = false;
  /** Why the review has stopped. @type {string | null} */
  trouble = null;
  #closing = new AbortController();
  #root;

  /**
   * @param {HTMLElement} root
   * @param {string} id
   * @param {Comet.MatchToReview} match
   * @param {number} seat
   */
  constructor(root, id, match, seat) {
    this.#root = root;
    this.id = id;
    this.match = match;
    this.seat = seat;
  }

  /**
   * Who had a seat in a round. For the whole match it is the reader, if they played that seat, or else its last player.
   * @param {number} round 0 is the whole match.
   */
  nameIn(round, seat = this.seat) {
    const { round_names, own_seats } = this.match;
    return round_names.at(round ? round - 1 : own_seats.lastIndexOf(seat))?.[seat] ?? "";
  }

  /**
   * The rounds, from 1, in which the seat had the same player as in this one.
   * @param {number} round 0 is the whole match.
   */
  roundsLike(round) {
    const name = this.nameIn(round);
    return this.match.round_names.flatMap((names, at) => ((names[this.seat] ?? "") === name ? [at + 1] : []));
  }

  /** For listeners that must end with the page. */
  get signal() {
    return this.#closing.signal;
  }

  close() {
    this.#closing.abort();
  }

  /**
   * @param {number} round 0 is the whole match.
   * @param {...(number | string)} rest
   */
  address(round, ...rest) {
    return ["#/review", this.id, round, this.seat, ...rest].join("/");
  }

  /**
   * Note the place in the address, with no new entry in the history.
   * @param {number} round
   * @param {...(number | string)} rest
   */
  remember(round, ...rest) {
    try {
      if (this.#root.isConnected) history.replaceState(null, "", this.address(round, ...rest));
    } catch {
      // Safari refuses more than 100 changes in a few seconds, as when the slider is dragged.
    }
  }

  /**
   * @template {string} W
   * @param {number} round
   * @param {W} what
   * @returns {`reviews/${string}/rounds/${number}/seats/${number}/${W}`}
   */
  path(round, what) {
    return `reviews/${encodeURIComponent(this.id)}/rounds/${round}/seats/${this.seat}/${what}`;
  }

  /**
   * Have these rounds reviewed, one by one, until the page is left.
   * @param {number[]} wanted
   * @param {() => void} changed
   */
  async load(wanted, changed) {
    this.trouble = null;
    await poll(this.#root, async () => {
      const round = !this.trouble && wanted.find((round) => !this.rounds.has(round));
      if (!round) return null;
      try {
        const found = await get(this.path(round, "review"));
        this.warming = !found;
        if (found) this.rounds.set(round, found);
      } catch (error) {
        this.trouble = explain(error);
      }
      if (this.#root.isConnected) changed();
      return this.warming ? SOON_MS : 0;
    });
  }

  /** @param {number} round Its marked decisions, in the order of play. */
  mistakes(round) {
    return this.rounds.get(round)?.decisions.filter((decision) => decision.points_lost) ?? [];
  }

  /**
   * Names the decision made after so many moves, or only its round until that has been reviewed.
   * @param {number} round
   * @param {number} moves
   */
  place(round, moves) {
    const number = this.rounds.get(round)?.decisions.find((one) => one.after_moves === moves)?.number;
    return number ? t("Round {round}, decision {number}", { round, number }) : t("Round {number}", { number: round });
  }

  /**
   * Open a table at which the round goes on against bots.
   * @param {number} round
   * @param {number} moves
   */
  practise(round, moves) {
    const start = { after_moves: moves, ...tableHabits() };
    return postAndOpen(this.path(round, "practice"), start, ({ code }) => `#/t/${code}`);
  }

  /**
   * The bar of a screen with a board, which leads to the summary and back to the table.
   * @param {number} round
   * @param {string} title
   * @param {string} subtitle
   * @param {...import("../lib/dom.js").Child} tools
   */
  bar(round, title, subtitle, ...tools) {
    const { table } = this.match;
    return bar(
      title,
      subtitle,
      tools,
      iconButton("chart", t("Summary"), { href: this.address(round) }),
      table && iconButton("people", t("Back to the table"), { href: `#/t/${table}` }),
    );
  }
}

/**
 * What the board needs to show a replay after so many of its frames.
 * @param {Comet.Replay} replay
 * @param {number} at
 * @param {number} seat
 */
export function sceneOf(replay, at, seat) {
  const { round, told, hands } = replay.frames[at];
  const { result } = round;
  const mover = replay.seats[round.turn].name ?? "";
  const turn = round.turn === seat ? t("Your turn") : t("{name}’s turn", { name: mover });
  return {
    round,
    seats: replay.seats,
    log: replay.log.slice(0, told),
    you: seat,
    totals: replay.totals.map((total, other) => total + (result?.winner === other ? result.points : 0)),
    prompt: result ? t("The round is over.") : turn,
    openHands: result ? hands : undefined,
  };
}
