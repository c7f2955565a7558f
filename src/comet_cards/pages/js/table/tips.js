// Tips that each explain one part of the table, once. One comes with each of a player's first leads, while play waits.

import { h, loadStyles, withNodes } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { report } from "../lib/notices.js";
import { markSaid, wasSaid } from "../lib/once.js";
import { t } from "../lib/text.js";
import { isAsked } from "./controls.js";

/** @typedef {import("./screen.js").Playing} Playing */
/** @typedef {"lead" | "tools" | "grid"} Topic */

const TIPS = { lead, tools, grid };
const TOPICS = /** @type {Topic[]} */ (Object.keys(TIPS));

export class Tips {
  #step = "";
  /** @type {Topic | undefined} */
  #topic;

  constructor() {
    if (!TOPICS.every(wasSaid)) loadStyles("tips").catch(report);
  }

  /**
   * What draws the tip for this moment, if there is one. It stays until the player has led.
   * @param {Playing} table
   */
  at(table) {
    if (!isAsked(table) || !Object.keys(table.round.hand?.runs ?? {}).length) return null;
    if (this.#step !== table.step) {
      this.#step = table.step;
      this.#topic = TOPICS.find((topic) => !wasSaid(topic) && TIPS[topic](table));
      if (this.#topic) markSaid(this.#topic);
    }
    const topic = this.#topic;
    return topic && (() => h("div", { class: `tip about-${topic}`, key: "tip", role: "note" }, TIPS[topic](table)));
  }
}

function lead() {
  return matchMedia("(pointer: coarse)").matches
    ? t("Tap a card to see how far its run can go. Tap it again to lead it.")
    : t("Point at a card to see how far its run can go. Click to lead it.");
}

/**
 * A key to the icons that stand above the hand.
 * @param {Playing} table
 */
function tools(table) {
  const key = [
    table.private && table.pace !== "tap" && h("li", {}, icon("auto"), t("Play forced cards for me")),
    table.may_undo && h("li", {}, icon("undo"), t("Undo")),
    table.may_hint && h("li", {}, icon("hint"), t("Hint")),
  ];
  return key.some(Boolean) && h("ul", {}, key);
}

/** @param {Playing} table */
function grid({ round }) {
  if (!round.gone?.length) return null;
  const isShown = [...document.querySelectorAll(".played")].some((each) => each.clientHeight > 0);
  return isShown
    ? t("In the grid, played cards are struck out and yours are gold. A run stops before a played card.")
    : withNodes(t("Press {button} for a grid of the played cards. A run stops before any of them."), {
        button: h("span", { role: "img", "aria-label": t("Played cards and log") }, icon("log")),
      });
}
