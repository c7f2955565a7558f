// A round on the table. It knows no rule and no server: it shows a scene, and reports the moves that are chosen.

import { cardChip } from "../cards/art.js";
import { COMET, cardOf } from "../cards/names.js";
import { classes, h, keepingNames, patch } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { announce } from "../lib/notices.js";
import { sound } from "../lib/sound.js";
import { t } from "../lib/text.js";
import { button, openDialog } from "../lib/widgets.js";
import { Hand } from "./hand.js";
import { ledger, playedCards } from "./ledger.js";
import { arrive, draw, fly, placeOf } from "./motion.js";
import { piles } from "./piles.js";
import { isPass, others, plate } from "./seats.js";

/** @typedef {import("../lib/dom.js").Child} Child */
/** @typedef {(() => Child) | false | null | ""} Part It is drawn more than once, and drawing uses nodes up. */
/**
 * @typedef {object} Scene
 * @property {string} id Changes when this is no longer the same round going forward.
 * @property {Comet.RoundSnapshot} round
 * @property {Comet.SeatSnapshot[]} seats
 * @property {Comet.LogEntry[]} log
 * @property {number | null} you The seat at the near edge.
 * @property {boolean} [shared] Whether several people take turns at the near edge, so that it needs a name.
 * @property {string} prompt What is wanted now.
 * @property {boolean} [asked] Whether play waits for the viewer.
 * @property {boolean} [silent] Whether the page tells screen readers of the play itself.
 * @property {number[]} [totals]
 * @property {number} [beat] Seconds until this turn plays itself.
 * @property {Part} [actions] Buttons above the hand.
 * @property {Part} [advice] Shown in place of the latest event.
 * @property {Part} [tip] Shown below the latest event, until a card is picked up.
 * @property {Child} [curtain] A panel that covers the table. Its `data-focus` element takes the focus.
 * @property {Part} [side] Shown above the played cards and the log.
 * @property {Record<string, string>} [tags] Words to pin on cards in the hand.
 * @property {string[][]} [openHands] Everyone's cards, for a replay.
 */

export class Board {
  element = h("main", { class: "board-layout", key: "board" });
  #felt = h("div", { class: "felt" });
  #hand = new Hand(
    (card, byTouch) => this.#press(card, byTouch),
    (card) => this.#point(card),
  );
  /** @type {Scene | null} */
  #scene = null;
  /** @type {string | null} */
  #pointed = null;
  /** The card that a first tap has picked up. @type {string | null} */
  #picked = null;
  /** @type {ReturnType<typeof openDialog> | null} */
  #ledgerDialog = null;
  #play;
  #intercept;

  /**
   * @param {(move: string) => void} play Also called for a card that cannot be played, so that the referee can say why.
   * @param {(card: string) => boolean} [intercept] Returns true if it has dealt with a pressed card itself.
   */
  constructor(play, intercept = () => false) {
    this.#play = play;
    this.#intercept = intercept;
  }

  /** @param {Scene} scene Put `element` in the page first. */
  show(scene) {
    const before = this.#scene;
    const continues = before?.id === scene.id;
    const seen = continues ? (before.log.at(-1)?.number ?? -1) : Infinity;
    const news = scene.log.filter((entry) => entry.number > seen).slice(-3);
    const origins = news.map((entry) => placeOf(this.#hand.find(entry.card ?? "") ?? this.#plateOf(entry.seat)));
    const hadFocus = this.element.contains(document.activeElement);
    if (!continues || news.length || (scene.advice && !before.advice)) this.#picked = this.#pointed = null;
    this.#scene = scene;
    patch(this.element, this.#felt, h("aside", { class: "ledger", "aria-label": t("This round") }, this.#ledger()));
    this.#draw(scene.curtain ? h("div", { class: "curtain", key: "curtain" }, scene.curtain) : null);
    this.#ledgerDialog?.redraw();
    if (hadFocus || document.activeElement === document.body)
      this.#keepFocus(Boolean(scene.curtain) && !before?.curtain, hadFocus);
    news.forEach((entry, at) => this.#perform(entry, origins[at]));
    if (!continues && !scene.log.length) this.#deal();
    const newlyAsked = scene.asked && (news.length > 0 || !continues || !before.asked);
    if (newlyAsked && !before?.asked) sound("turn");
    const plays = news.filter((entry) => !isPass(entry)).map((entry) => entry.spoken);
    if (!scene.silent) announce(...(newlyAsked ? [scene.prompt] : []), ...plays);
  }

  /** For the bar: opens the played cards and the log, where the screen has no room for them. */
  ledgerButton() {
    const content = () => h("div", { class: "ledger" }, this.#ledger());
    const onclick = () => (this.#ledgerDialog = openDialog(t("This round"), content));
    return iconButton("log", t("Played cards and log"), { onclick, class: "icon-button narrow-only" });
  }

  #ledger() {
    return this.#scene && [drawn(this.#scene.side), ledger(this.#scene)];
  }

  /** @param {Child} curtain */
  #draw(curtain = this.#felt.querySelector(".curtain")) {
    const scene = this.#scene;
    if (!scene) return;
    const { round, you } = scene;
    const latest = scene.log.filter((entry) => !isPass(entry)).at(-1);
    const covered = Boolean(scene.curtain);
    const run = round.hand?.runs[this.#picked ?? this.#pointed ?? ""];
    const pileChoices = this.#movesWith(this.#picked);
    const story = h(
      "p",
      { class: classes("story", latest && `log-${latest.kind}`), key: "story" },
      latest && keepingNames(latest.text, scene.seats),
    );
    const tip = !this.#picked && drawn(scene.tip);
    const arena = h(
      "div",
      { class: "arena", key: "arena", inert: covered },
      others(scene),
      h(
        "div",
        { class: "middle" },
        piles(round),
        h("div", { class: "telling" }, run ? this.#preview(run) : drawn(scene.advice) || story, tip),
      ),
      round.gone && h("div", { class: "glance", key: "glance", "aria-hidden": true }, playedCards(round)),
    );
    const dock = h(
      "div",
      { class: classes("dock", scene.asked && "asked"), key: "dock", inert: covered },
      you !== null && plate(scene, you),
      h(
        "p",
        { class: "prompt", tabindex: -1 },
        pileChoices.length > 1 ? t("Play the Comet on which pile?") : keepingNames(scene.prompt, scene.seats),
      ),
      h(
        "div",
        { class: "actions", key: "actions" },
        pileChoices.length > 1 ? this.#pileButtons(pileChoices) : drawn(scene.actions),
      ),
    );
    patch(this.#felt, arena, dock, this.#hand.element, curtain);
    this.#felt.classList.toggle("handless", !round.hand);
    this.#hand.element.inert = covered;
    const needed = round.piles.flatMap((pile) => pile.needed ?? []);
    this.#hand.show({
      hand: round.hand,
      asked: Boolean(scene.asked),
      lit: run?.own ?? needed,
      raised: this.#picked,
      tags: scene.tags ?? {},
    });
  }

  /** @param {Comet.RunSnapshot} run */
  #preview(run) {
    return h(
      "div",
      { class: "preview", key: "preview" },
      h(
        "div",
        { class: "chips" },
        run.cards.map((card) => cardChip(card, run.own.includes(card) ? "own" : "others")),
      ),
      h("p", {}, run.text, this.#picked && [" ", h("strong", {}, t("Tap again to lead it."))]),
    );
  }

  /** @param {string[]} moves */
  #pileButtons(moves) {
    return [
      moves.map((move, at) =>
        button(t("Pile {number}", { number: at + 1 }), () => this.#choose(move), {
          class: "button primary",
          key: move,
        }),
      ),
      button(t("Not now"), () => this.#pick(null), { key: "not-now" }),
    ];
  }

  /**
   * @param {string} card
   * @param {boolean} byTouch
   */
  #press(card, byTouch) {
    if (this.#intercept(card)) return;
    const moves = this.#movesWith(card);
    const leadsBlind = byTouch && this.#scene?.round.hand?.runs[card] && this.#picked !== card;
    if (moves.length > 1) {
      this.#pick(card);
      /** @type {HTMLElement | null} */ (this.element.querySelector(".actions button"))?.focus();
    } else if (leadsBlind) this.#pick(card);
    else this.#choose(moves[0] ?? card);
  }

  /** @param {string} move */
  #choose(move) {
    this.#pick(null);
    this.#play(move);
  }

  /** @param {string | null} card */
  #pick(card) {
    if (card === this.#picked) return;
    const hadFocus = this.element.contains(document.activeElement);
    this.#picked = card;
    this.#draw();
    this.#keepFocus(false, hadFocus);
  }

  /** @param {string | null} card */
  #point(card) {
    if (card === this.#pointed) return;
    this.#pointed = card;
    this.#draw();
  }

  /** @param {string | null} card */
  #movesWith(card) {
    return this.#scene?.round.hand?.moves.filter((move) => cardOf(move) === card) ?? [];
  }

  /**
   * @param {boolean} curtainFell
   * @param {boolean} hadFocus
   */
  #keepFocus(curtainFell, hadFocus) {
    const lost = () =>
      !this.element.contains(document.activeElement) || Boolean(document.activeElement?.closest("[inert], [hidden]"));
    const focus = (/** @type {string} */ selector) =>
      /** @type {HTMLElement | null} */ (this.element.querySelector(selector))?.focus({ preventScroll: true });
    if (!curtainFell && !(hadFocus && lost())) return;
    focus(".curtain [data-focus]");
    if (lost()) this.#hand.focus();
    if (lost()) focus(".prompt");
  }

  /**
   * @param {Comet.LogEntry} entry
   * @param {DOMRect | undefined} origin
   */
  #perform(entry, origin) {
    sound(entry.card === COMET ? "comet" : entry.kind);
    if (entry.kind === "drew") draw(this.element.querySelector(".stock > span"), origin);
    const bring = entry.card === COMET ? fly : arrive;
    if (entry.kind === "played") bring(this.element.querySelector(`.laid [data-key="${entry.card}"]`), origin);
  }

  #deal() {
    const middle = placeOf(this.element.querySelector(".pile"));
    this.#hand.element.querySelectorAll(".card").forEach((card, at) => arrive(card, middle, 1 + at * 22));
  }

  /** @param {number} seat */
  #plateOf(seat) {
    return this.element.querySelector(`[data-seat="${seat}"]`);
  }
}

/** @param {Part | undefined} part */
function drawn(part) {
  return part && part();
}
