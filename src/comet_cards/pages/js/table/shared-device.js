// Whose hand a shared device shows. It is covered here first, so that hiding never waits for the network.

import { h } from "../lib/dom.js";
import { clearToast } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { button, openDialog } from "../lib/widgets.js";
import { ownSeats } from "./controls.js";

/** @typedef {import("./screen.js").Playing} Playing */

export class SharedDevice {
  /** The seat that was last asked for on this page. @type {number | null} */
  #uncovered = null;
  /** @type {ReturnType<typeof openDialog> | null} */
  #list = null;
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

  /** @param {number} seat */
  uncover(seat) {
    this.#uncovered = seat;
    this.#send({ type: "look", seat });
  }

  hide() {
    if (this.#uncovered === null && !this.#list) return;
    this.#closeList();
    this.#uncovered = null;
    clearToast(); // A refusal can name a card in the hand.
    this.#send({ type: "look" });
    this.#redraw();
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
    const note = h("p", { class: "note" }, t("Everyone else, look away. Play waits until the cards are hidden again."));
    const names = ownSeats(table).map((seat) => button(table.seats[seat].name, pick(seat), { class: "button wide" }));
    this.#send({ type: "look", choosing: true });
    const list = (this.#list = openDialog(t("Whose cards?"), () => [note, names]));
    note.closest("dialog")?.addEventListener("close", () => list === this.#list && this.hide());
  }

  #closeList() {
    this.#list?.close();
    this.#list = null;
  }
}
