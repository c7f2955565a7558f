// What the guided round and the puzzles share: a board that plays the server's frames, with the coach's words on it.

import { Board } from "../board/board.js";
import { classes, h, patch } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { onLanguageChange } from "../lib/language.js";
import { announce, clearToast, report, toast } from "../lib/notices.js";
import { prefs } from "../lib/prefs.js";
import { t } from "../lib/text.js";
import { button } from "../lib/widgets.js";

const PACES = { slow: 1.5, steady: 1, normal: 1, fast: 0.5, tap: 1 };
const PATIENCE_MS = 600;

/** @typedef {import("../lib/dom.js").Child} Child */
/**
 * @typedef {object} Dressing What a page adds to a frame.
 * @property {Child} bar
 * @property {string} [mood] A class for the coach's words.
 * @property {() => Child} [actions]
 * @property {Child} [curtain]
 * @property {Record<string, string>} [tags]
 */
/**
 * @template {{reel: Comet.LessonReel}} Reply
 * @typedef {object} Lesson
 * @property {(moves: string[]) => Promise<Reply>} ask
 * @property {(reply: Reply, frame: Comet.LessonFrame, atRest: boolean) => Dressing} dress
 * @property {number} beat Milliseconds for a move that plays itself.
 */

/** @template {{reel: Comet.LessonReel}} Reply */
export class Stage {
  /** The player's moves so far. @type {string[]} */
  moves = [];
  /** @type {Reply | null} */
  #reply = null;
  #at = 0;
  #take = 0;
  #timer = 0;
  #asking = false;
  #slow = false;
  #said = "";
  #board = new Board((move) => this.#play(move));
  #root;
  #lesson;

  /**
   * @param {HTMLElement} root
   * @param {Lesson<Reply>} lesson
   */
  constructor(root, lesson) {
    this.#root = root;
    this.#lesson = lesson;
    this.#board.element.classList.add("lesson");
    onLanguageChange(root, () => this.#ask(this.moves).then(() => this.draw(), report));
  }

  /** @param {string[]} moves Start, or go back to where these moves lead. */
  async open(moves) {
    if (!(await this.#ask(moves))) return;
    this.#take += 1;
    if (moves.length) this.skip();
    else this.#goTo(0);
  }

  /** Go straight to the next choice, or to the end. */
  skip() {
    this.#goTo((this.#reply?.reel.frames.length ?? 1) - 1);
  }

  close() {
    clearTimeout(this.#timer);
    clearToast();
  }

  ledgerButton() {
    return this.#board.ledgerButton();
  }

  draw() {
    if (!this.#reply || !this.#root.isConnected) return;
    const { seats, log, frames } = this.#reply.reel;
    const frame = frames[this.#at];
    const { bar, mood, actions, curtain, tags } = this.#lesson.dress(this.#reply, frame, !frames[this.#at + 1]);
    const moves = frame.round.hand?.moves ?? [];
    const latest = log[frame.events - 1];
    const main = { class: "button primary", key: "main" };
    patch(this.#root, bar, this.#board.element);
    this.#board.show({
      id: String(this.#take),
      round: frame.round,
      seats,
      log: log.slice(0, frame.events),
      you: 0,
      asked: moves.length > 0,
      prompt: this.#slow ? t("One moment: the coach is getting ready…") : frame.prompt,
      advice: () => [
        h("p", { class: classes("story", latest && `log-${latest.kind}`), key: "story" }, latest?.text),
        h("div", { class: classes("coaching", mood), key: "words" }, h("h2", {}, frame.title), h("p", {}, frame.text)),
      ],
      actions: () => [
        frame.waits && button([t("Go on"), icon("forward")], () => this.#goTo(this.#at + 1), main),
        moves.includes("pass") && button(t("Pass"), () => this.#play("pass"), main),
        actions?.(),
      ],
      curtain,
      tags,
      openHands: frame.open_hands ?? undefined,
    });
    if (frame.text !== this.#said) announce(latest?.spoken ?? "", frame.title, frame.text, frame.prompt);
    this.#said = frame.text;
  }

  /** @param {string} move */
  async #play(move) {
    const frame = this.#reply?.reel.frames[this.#at];
    const last = this.#reply?.reel.frames.at(-1);
    if (!frame || !last?.round.hand?.moves.length) return;
    if (frame.waits) return toast(t("choose “Go on” when you are ready"));
    if (!frame.round.hand?.moves.length) return toast(t("one moment: play will stop when the choice is yours"));
    await this.#ask([...this.moves, move]).then((answered) => answered && this.#goTo(0), report);
  }

  /**
   * False if an earlier question is still out, as with a double tap.
   * @param {string[]} moves
   */
  async #ask(moves) {
    if (this.#asking) return false;
    this.#asking = true;
    const patience = setTimeout(() => this.#setSlow(true), PATIENCE_MS);
    const reply = await this.#lesson.ask(moves).finally(() => {
      clearTimeout(patience);
      this.#asking = false;
      if (this.#slow) this.#setSlow(false);
    });
    clearToast();
    [this.#reply, this.moves] = [reply, moves];
    return this.#root.isConnected;
  }

  /** @param {boolean} slow */
  #setSlow(slow) {
    this.#slow = slow;
    this.draw();
  }

  /** @param {number} at */
  #goTo(at) {
    const frames = this.#reply?.reel.frames ?? [];
    clearTimeout(this.#timer);
    this.#at = at;
    this.draw();
    if (frames[at + 1] && !frames[at].waits)
      this.#timer = setTimeout(() => this.#goTo(at + 1), this.#lesson.beat * PACES[prefs.pace]);
    else if (!frames[at].round.hand?.moves.some((move) => move !== "pass"))
      /** @type {HTMLElement | null} */ (this.#root.querySelector(".actions .primary"))?.focus();
  }
}
