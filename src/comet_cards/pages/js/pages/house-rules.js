// The form for house rules, in plain words. Setting up a table and a score pad both use it.

import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { choice, toggle } from "../lib/widgets.js";

/** @type {Comet.Rules} */
export const STANDARD_RULES = {
  players: 4,
  target: 200,
  rounds: null,
  comet_points: 18,
  sequences: 1,
  stock: 0,
  runs: false,
  first_lead: "rotate",
  open_stack: true,
};

/**
 * The same rules for another number of players.
 * @param {Comet.Rules} rules
 * @param {number} players
 * @param {Record<string, number>} usualStock
 * @returns {Comet.Rules}
 */
export function forPlayers(rules, players, usualStock) {
  const stock = rules.stock === usualStock[rules.players] ? usualStock[players] : rules.stock;
  return { ...rules, players, stock, sequences: players < 4 ? 1 : rules.sequences };
}

/**
 * @param {Comet.Rules} rules
 * @param {Record<string, number>} usualStock
 * @param {(changes: Partial<Comet.Rules>) => void} change
 */
export function houseRulesForm(rules, usualStock, change) {
  const byRounds = rules.rounds !== null;
  const toRounds = (/** @type {boolean} */ yes) =>
    change(yes ? { target: null, rounds: 5 } : { target: 200, rounds: null });
  /** @type {Array<[number | null, string]>} */
  const targets = [
    [100, t("Short: {points}", { points: 100 })],
    [200, t("Usual: {points}", { points: 200 })],
    [500, t("Long: {points}", { points: 500 })],
  ];
  return [
    choice(
      t("The match ends"),
      [
        [false, t("At a score")],
        [true, t("After so many rounds")],
      ],
      byRounds,
      toRounds,
    ),
    !byRounds && choice(t("Length"), targets, rules.target, (target) => change({ target })),
    byRounds
      ? number(t("Rounds"), rules.rounds, 1, null, (rounds) => change({ rounds }))
      : number(t("Points to win"), rules.target, 1, null, (target) => change({ target })),
    toggle(
      t("Comet as a penalty card"),
      t("Left in a hand, the Comet counts {penalty} instead of {usual}.", { penalty: 36, usual: 18 }),
      rules.comet_points === 36,
      (on) => change({ comet_points: on ? 36 : 18 }),
    ),
    toggle(
      t("Two piles"),
      t("Two sequences run at once. For four or five players."),
      rules.sequences === 2,
      (on) => change({ sequences: on ? 2 : 1 }),
      rules.players < 4,
    ),
    toggle(t("Draw on a pass"), t("Some cards are set aside, and every pass draws one."), rules.stock > 0, (on) =>
      change({ stock: on ? usualStock[rules.players] : 0 }),
    ),
    rules.stock > 0 && number(t("Cards set aside"), rules.stock, 1, 20, (stock) => change({ stock })),
    toggle(t("Runs"), t("If you hold the next card too, it is your turn again."), rules.runs, (runs) =>
      change({ runs }),
    ),
    toggle(
      t("Cut for every start"),
      t("The lowest card starts each round, instead of the next player."),
      rules.first_lead === "cut",
      (on) => change({ first_lead: on ? "cut" : "rotate" }),
    ),
    toggle(t("Closed stack"), t("Only the latest card can be seen: remember the rest."), !rules.open_stack, (on) =>
      change({ open_stack: !on }),
    ),
  ];
}

/**
 * @param {string} label
 * @param {number | null} value
 * @param {number} min
 * @param {number | null} max
 * @param {(value: number) => void} change
 */
function number(label, value, min, max, change) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    target.validity.valid && change(target.valueAsNumber);
  return h(
    "label",
    { class: "field", key: label },
    h("span", {}, label),
    h("input", { type: "number", inputmode: "numeric", required: true, min, max, value, oninput }),
  );
}
