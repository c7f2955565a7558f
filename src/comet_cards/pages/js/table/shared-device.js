// Whose hand a shared device shows. It is covered here first, so that hiding never waits for the network.

import { clearAnnouncements, clearToast } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { button, note, openDialog } from "../lib/widgets.js";
import { ownSeats } from "./controls.js";

/** @typedef {import("./screen.js").Playing} Playing */

export class SharedDevice {
  /** The seat that was last asked for on this page. @type {number | null} */
  #uncovered = null;
  /** @type {ReturnType<typeof openDialog> | null} */
  #list = null;
  /** The seats that have yet to be offered a look at the new deal, in turn. @type {number[]} */
  #unoffered = [];
  #round = "";
  /** The seat whose hand was last drawn. @type {number | undefined} */
  #drawn;
  #send;
  #redraw;

  /**
   * @param {import("./screen.js").Send} send
   * @param {() => void} redraw
   */
  constructor(send, redraw) {
    this.#send = send;
    this.#redraw = redraw;
  }

  /**
   * The table without any hand that may not be on the screen.
   * @param {Playing} table
   * @returns {Playing}
   */
  covering(table) {
    const { hand } = table.round;
    if (!hand) return table;
    if (table.shared && hand.seat !== this.#uncovered)
      return { ...table, round: { ...table.round, hand: null }, plan: null };
    if (!table.paused) return table;
    return { ...table, round: { ...table.round, hand: { ...hand, cards: [], moves: [], runs: {} } } };
  }

  /**
   * Hints, prompts and refusals name cards, so they leave the page with the hand that they were about.
   * @param {Playing} table As it is drawn.
   */
  wipeAfter({ round, shared }) {
    if (shared && this.#drawn !== undefined && this.#drawn !== round.hand?.seat) {
      clearToast();
      clearAnnouncements();
    }
    this.#drawn = round.hand?.seat;
  }

  /**
   * At a deal, hold play and offer each player their cards. Whoever leads sees theirs last, when they are asked to lead.
   * The hold ends with its connection, so it is asked for whenever it is missing.
   * @param {Comet.TableSnapshot} table
   * @param {import("./screen.js").Send} answer
   */
  follow(table, answer) {
    const isDeal = table.step === `${table.round_key}.0`;
    const isHeld = table.choosing || table.looking !== null;
    if (!isDeal && !isHeld) this.#unoffered = [];
    if (table.round_key !== this.#round)
      [this.#round, this.#uncovered, this.#unoffered] = [table.round_key, null, isDeal ? seatsToOffer(table) : []];
    if (this.offered !== null && !isHeld) answer({ type: "look", choosing: true });
  }

  /** The seat that is being offered a look at the new deal, if one is. */
  get offered() {
    return this.#uncovered === null ? (this.#unoffered[0] ?? null) : null;
  }

  stopOffering() {
    this.#unoffered = [];
    this.#cover();
  }

  /** @param {number} seat */
  uncover(seat) {
    this.#uncovered = seat;
    this.#unoffered = this.#unoffered.filter((other) => other !== seat);
    this.#send({ type: "look", seat });
  }

  hide() {
    if (this.#uncovered !== null || this.#list) this.#cover();
  }

  /**
   * Play waits from this moment, and not only once a name has been picked.
   * @param {Playing} table
   */
  chooseWhoLooks(table) {
    const pick = (/** @type {number} */ seat) => () => {
      this.#closeList();
      this.uncover(seat);
    };
    const warning = note(t("Everyone else, look away. Play waits until the cards are hidden again."));
    const names = ownSeats(table).map((seat) => button(table.seats[seat].name, pick(seat), { class: "button wide" }));
    this.#send({ type: "look", choosing: true });
    const list = (this.#list = openDialog(t("Whose cards?"), () => [warning, names]));
    warning.closest("dialog")?.addEventListener("close", () => list === this.#list && this.hide());
  }

  #cover() {
    this.#closeList();
    this.#uncovered = null;
    this.#send({ type: "look", choosing: this.#unoffered.length > 0 });
    this.#redraw();
  }

  #closeList() {
    this.#list?.close();
    this.#list = null;
  }
}

/**
 * This device's players in turn, without the leader. None if only one plays here.
 * @param {Comet.TableSnapshot} table
 */
function seatsToOffer(table) {
  const players = ownSeats(table).filter((seat) => !table.seats[seat].stand_in);
  if (!table.round || players.length < 2) return [];
  const { turn } = table.round;
  return [...players.filter((seat) => seat > turn), ...players.filter((seat) => seat < turn)];
}
