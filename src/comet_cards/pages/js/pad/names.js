// The names of the players, as starting a pad and changing one both ask for them.

import { h } from "../lib/dom.js";
import { options } from "../lib/welcome.js";
import { t } from "../lib/text.js";

/**
 * @param {string[]} names
 * @param {(seat: number, name: string) => void} change
 */
export function nameFields(names, change) {
  const field = (/** @type {string} */ name, /** @type {number} */ seat) =>
    h(
      "li",
      { key: seat },
      h("span", { class: `avatar seat-${seat}`, "aria-hidden": true, "data-text": seat + 1 }),
      h("input", {
        "aria-label": t("Name of player {number}", { number: seat + 1 }),
        placeholder: t("Name"),
        required: true,
        maxlength: options().max_name,
        autocomplete: "off",
        value: name,
        oninput: (event) => change(seat, event.target.value),
      }),
    );
  return h("ol", { class: "seat-list setup-seats" }, names.map(field));
}
