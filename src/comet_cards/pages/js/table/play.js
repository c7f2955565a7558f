// Play at a live table: the board, with the buttons, advice, tips and curtains that go on it.

import { Board } from "../board/board.js";
import { standings } from "../board/scores.js";
import { COMET, cardOf } from "../cards/names.js";
import { h } from "../lib/dom.js";
import { t, tc } from "../lib/text.js";
import { button } from "../lib/widgets.js";
import { advicePanel } from "./advice.js";
import { actions, isAsked, ownSeats, tags, tapArmsComet, toggleComet } from "./controls.js";
import { curtain } from "./curtains.js";
import { Ending } from "./ending.js";
import { prompt } from "./prompt.js";
import { Tips } from "./tips.js";

/** @typedef {import("./screen.js").Playing} Playing */

export class Play {
  board = new Board(
    (move) => this.#drawn && this.#send({ type: "play", step: this.#drawn.step, move }),
    (card) => this.#intercept(card),
  );
  /** The latest hint. It is shown only at its own step. @type {Comet.Advice | null} */
  advice = null;
  /** @type {Playing | null} */
  #drawn = null;
  /** @type {Comet.LogEntry[]} */
  #log = [];
  /** What the last skip passed over. It is shown until play moves on. */
  #missed = { step: "", text: "" };
  #tips = new Tips();
  #ending;
  #send;
  #device;
  #showPeople;

  /**
   * @param {import("./screen.js").Send} send
   * @param {import("./shared-device.js").SharedDevice} device
   * @param {() => void} redraw
   * @param {() => void} showPeople
   */
  constructor(send, device, redraw, showPeople) {
    this.#send = send;
    this.#device = device;
    this.#showPeople = showPeople;
    this.#ending = new Ending(send, redraw);
  }

  /**
   * @param {Comet.TableSnapshot | null} before
   * @param {Comet.Update} update
   */
  follow(before, { table, log, fresh_log, missed }) {
    this.#log = fresh_log ? log : [...this.#log, ...log];
    if (missed) this.#missed = { step: table.step, text: missed };
    if (before?.phase === "playing" && table.round?.result) this.#ending.arrive(table);
  }

  /**
   * @param {Playing} table Without any hand that may not be on the screen.
   * @param {string} news What the page has to say of the player's habits, if anything.
   */
  draw(table, news) {
    const { round, match, rules } = (this.#drawn = table);
    const own = ownSeats(table);
    const advice = this.advice?.step === table.step && round.hand?.seat === round.turn ? this.advice : null;
    const join = () => !own.length && !table.duplicate && button(t("Take a seat"), this.#showPeople, { key: "join" });
    const note = this.#missed.step === table.step ? this.#missed.text : news;
    const latest = this.#log.filter((entry) => entry.card).at(-1);
    this.#device.wipeAfter(table);
    this.board.element.classList.toggle("flowing", table.flowing);
    this.board.show({
      id: table.round_key,
      round: table.flowing && latest ? { ...round, turn: latest.seat } : round, // The light follows the cards.
      silent: true,
      seats: table.seats,
      log: this.#log,
      you: round.hand?.seat ?? null,
      shared: table.shared,
      totals: match.totals,
      asked: isAsked(table),
      prompt: prompt(table),
      beat: table.waiting === "beat" && round.lead_pile === null && !table.flowing ? table.beat : 0,
      actions: () => [actions(table, this.#send, this.#device), join()],
      tags: { ...tags(table), ...(advice ? { [cardOf(advice.moves[0].move)]: tc("tag on a card", "Best") } : {}) },
      advice: advice ? () => advicePanel(advice) : note && (() => h("p", { class: "story aside", key: "aside" }, note)),
      tip: !advice && !news && this.#tips.at(table),
      curtain: round.result ? this.#ending.draw(table, round.result, join()) : curtain(table, this.#send, this.#device),
      side: () => [
        h("h2", {}, t("Totals")),
        standings(table.seats, match.totals, rules.target, own.length === 1 ? own[0] : null),
      ],
    });
  }

  /** @param {string} card */
  #intercept(card) {
    if (!this.#drawn || card !== COMET || !tapArmsComet(this.#drawn)) return false;
    toggleComet(this.#drawn, this.#send);
    return true;
  }
}
