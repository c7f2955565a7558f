// The player's own cards: buttons, in as many rows as keep each one easy to tap.

import { cardFace } from "../cards/art.js";
import { arranged, cardName, cardOf } from "../cards/names.js";
import { classes, copyOf, h, patch } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { layOut } from "./hand-layout.js";

/**
 * @typedef {object} HandScene
 * @property {Comet.HandSnapshot | null} hand
 * @property {boolean} asked Whether play is waiting for one of these cards.
 * @property {string[]} lit Cards to pick out, such as those of a run.
 * @property {string | null} raised
 * @property {Record<string, string>} tags Words to pin on cards. A tagged card can always be pressed.
 */

export class Hand {
  element = h("div", {
    class: "hand",
    role: "toolbar",
    key: "hand",
    onkeydown: (event) => this.#steer(event),
  });
  /** The style sheets make it as wide as a card, as tall as the hand may be, and give it a tag's line height. */
  #ruler = h("span", { class: "ruler", key: "ruler" });
  /** @type {HandScene} */
  #scene = { hand: null, asked: false, lit: [], raised: null, tags: {} };
  /** Measuring lays the whole page out, so the last measure serves until a size changes. */
  #space = { width: 0, height: 0, card: 0, tag: 0 };
  #touched = false;
  #press;
  #point;

  /**
   * @param {(card: string, byTouch: boolean) => void} press
   * @param {(card: string | null) => void} point
   */
  constructor(press, point) {
    this.#press = press;
    this.#point = point;
    this.element.append(this.#ruler);
    const sizes = new ResizeObserver(() => {
      const before = JSON.stringify(this.#space);
      this.#measure();
      if (JSON.stringify(this.#space) !== before) requestAnimationFrame(() => this.show(this.#scene));
    });
    for (const each of [this.element, this.#ruler]) sizes.observe(each);
  }

  /** @param {HandScene} scene */
  show(scene) {
    this.#scene = scene;
    const cards = arranged(scene.hand?.cards ?? []);
    const legal = new Set(scene.hand?.moves.map(cardOf));
    const focused = this.#buttons().findIndex((button) => button === document.activeElement);
    const stop =
      focused >= 0 ? this.#buttons()[focused].dataset.card : (cards.find((card) => legal.has(card)) ?? cards[0]);
    const tabStop = stop && cards.includes(stop) ? stop : cards[Math.min(focused, cards.length - 1)];
    this.element.hidden = !scene.hand;
    this.element.setAttribute("aria-label", t("Your cards"));
    const tagged = cards.filter((card) => scene.tags[card]);
    if (tagged.length || (scene.hand && !this.#space.width)) this.#measure();
    const { height, styles } = layOut(cards, tagged, this.#space);
    this.element.style.height = `${height}px`;
    patch(
      this.element,
      this.#ruler,
      cards.map((card, at) => this.#button(card, legal.has(card), card === tabStop, styles[at])),
    );
    if (focused >= 0 && tabStop !== stop) this.focus();
  }

  focus() {
    this.#buttons()
      .find((button) => button.tabIndex === 0)
      ?.focus({ preventScroll: true });
  }

  /** @param {string} card */
  find(card) {
    return this.#buttons().find((button) => button.dataset.card === card);
  }

  /**
   * @param {string} card
   * @param {boolean} legal
   * @param {boolean} isTabStop
   * @param {Record<string, string>} style
   */
  #button(card, legal, isTabStop, style) {
    const { asked, lit, raised, tags, hand } = this.#scene;
    const free = hand?.moves.length === hand?.cards.length && Object.keys(hand?.runs ?? {}).length > 0;
    return h(
      "button",
      {
        type: "button",
        key: card,
        "data-card": card,
        class: classes(
          "held",
          legal && !free && "legal",
          asked && !legal && "idle",
          lit.includes(card) && "lit",
          raised === card && "raised",
        ),
        style,
        tabindex: isTabStop ? 0 : -1,
        "aria-label": cardName(card),
        "aria-description": [tags[card], hand?.runs[card]?.text].filter(Boolean).join(". ") || null,
        "aria-disabled": !legal && !(card in tags),
        "data-repeats": raised === card,
        onpointerdown: (event) => (this.#touched = event.pointerType !== "mouse"),
        onclick: (event) => this.#press(card, event.detail > 0 && this.#touched),
        onpointermove: (event) => event.pointerType === "mouse" && this.#point(card),
        onpointerleave: (event) => event.pointerType === "mouse" && this.#point(null),
        onfocus: (event) => event.target.matches(":focus-visible") && queueMicrotask(() => this.#point(card)),
      },
      copyOf(cardFace, card, { "aria-hidden": true }),
      tags[card] && h("span", { class: "tag", "aria-hidden": true, "data-text": tags[card] }),
    );
  }

  #measure() {
    const { offsetWidth: card, offsetHeight: height } = this.#ruler;
    const tag = parseFloat(getComputedStyle(this.#ruler).lineHeight) || 0;
    this.#space = { width: this.element.clientWidth, height, card, tag };
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    const buttons = this.#buttons();
    const at = buttons.findIndex((button) => button === event.target);
    const onward = [...buttons.slice(at + 1), ...buttons.slice(0, at + 1)];
    const backward = [...onward.slice(0, -1).reverse(), buttons[at]];
    const playable = (/** @type {HTMLElement} */ button) => button.getAttribute("aria-disabled") === "false";
    /** @type {Record<string, HTMLElement | undefined>} */
    const targets = {
      ArrowRight: onward[0],
      ArrowLeft: backward[0],
      ArrowUp: onward.find(playable),
      ArrowDown: backward.find(playable),
      Home: buttons[0],
      End: buttons.at(-1),
    };
    if (!(event.key in targets)) return;
    event.preventDefault();
    targets[event.key]?.focus();
    this.show(this.#scene);
  }

  #buttons() {
    return [...this.element.querySelectorAll("button")];
  }
}
