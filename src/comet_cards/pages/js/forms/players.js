// Asking who plays, as a table and a score pad both do.

import { h } from "../lib/dom.js";
import { ask, labelledMenu, numbered } from "../lib/fields.js";
import { prefs } from "../lib/prefs.js";
import { t } from "../lib/text.js";
import { options } from "../lib/welcome.js";

/** The choices of how many play. @returns {Array<[number, string]>} */
export function tableSizes() {
  return options().players.map((count) => [count, String(count)]);
}

/** @param {number} seat */
export function seatNumber(seat) {
  return h("span", { class: `avatar seat-${seat}`, "aria-hidden": true, "data-text": seat + 1 });
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(name: string) => void} change
 */
export function nameBox(label, value, change) {
  const limits = { required: true, maxlength: options().max_name, autocomplete: "off" };
  const oninput = (/** @type {any} */ event) => change(event.target.value);
  return h("input", { "aria-label": label, placeholder: t("Name"), value, oninput, ...limits });
}

/**
 * @param {string[]} names
 * @param {(seat: number, name: string) => void} change
 */
export function nameFields(names, change) {
  const box = (/** @type {number} */ seat) =>
    nameBox(t("Name of player {number}", { number: seat + 1 }), names[seat], (name) => change(seat, name));
  const rows = names.map((_, seat) => h("li", { key: seat }, seatNumber(seat), box(seat)));
  return h("ol", { class: "seat-list setup-seats" }, rows);
}

/**
 * @param {string[]} names
 * @param {number | null} starter Null for a cut.
 * @param {(starter: number | null) => void} choose
 */
export function starterMenu(names, starter, choose) {
  const choices = [["", t("Cut for it")], ...numbered(names)];
  return labelledMenu(t("Who starts"), choices, String(starter ?? ""), (seat) => choose(seat ? Number(seat) : null));
}

/**
 * A form for the reader's own name.
 * @param {string} action
 * @param {(name: string) => unknown} submit
 */
export function askName(action, submit) {
  return ask(t("Your name"), action, submit, { value: prefs.name, maxlength: options().max_name });
}
