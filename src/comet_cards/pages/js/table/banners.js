// News that stays above the table until it is answered, or is no longer true.

import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { button } from "../lib/widgets.js";

/** @typedef {import("./screen.js").Send} Send */

/**
 * @param {string} key
 * @param {string} text
 * @param {...import("../lib/dom.js").Child} buttons
 */
export function banner(key, text, ...buttons) {
  return h("div", { class: "banner", key }, h("p", { role: "alert" }, text), buttons);
}

/**
 * @param {Comet.TableSnapshot} table
 * @param {Send} send
 */
export function requestBanners(table, send) {
  return table.requests.map(({ id, text, mine, to_answer }) => {
    const answer = (/** @type {boolean} */ agree) => () => send({ type: "answer", request: id, agree });
    const buttons = to_answer
      ? [button(t("Agree"), answer(true), { class: "button primary" }), button(t("No"), answer(false))]
      : mine && button(t("Cancel"), answer(false));
    return buttons && banner(`request-${id}`, text, buttons);
  });
}
