// The form for house rules, in plain words. Setting up a table and a score pad both use it.

import { h } from "../lib/dom.js";
import { choice, toggle } from "../lib/fields.js";
import { options, usualStock } from "../lib/welcome.js";
import { locale, t } from "../lib/text.js";

/**
 * The same rules for another number of players.
 * @param {Comet.Rules} rules
 * @param {number} players
 * @returns {Comet.Rules}
 */
export function forPlayers(rules, players) {
  const stock = rules.stock === usualStock(rules.players) ? usualStock(players) : rules.stock;
  return { ...rules, players, stock, sequences: players < options().two_piles_from ? 1 : rules.sequences };
}

/**
 * @param {Comet.Rules} rules
 * @param {(changes: Partial<Comet.Rules>) => void} change
 */
export function houseRulesForm(rules, change) {
  const { standard, targets, usual_rounds, penalty_comet_points: penalty, ...limits } = options();
  const byRounds = rules.rounds !== null;
  const setRounds = (/** @type {number} */ rounds) => change({ target: null, rounds });
  const setTarget = (/** @type {number | null} */ target) => change({ target, rounds: null });
  const toRounds = (/** @type {boolean} */ yes) => (yes ? setRounds(usual_rounds) : setTarget(standard.target));
  const [short, usual, long] = targets;
  /** @type {Array<[number | null, string]>} */
  const lengths = [
    [short, t("Short: {points}", { points: short })],
    [usual, t("Usual: {points}", { points: usual })],
    [long, t("Long: {points}", { points: long })],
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
    !byRounds && choice(t("Length"), lengths, rules.target, setTarget),
    byRounds
      ? number(t("Rounds"), rules.rounds, limits.max_rounds, setRounds)
      : number(t("Points to win"), rules.target, limits.max_target, setTarget),
    toggle(
      t("Comet as a penalty card"),
      t("Left in a hand, the Comet counts {penalty} instead of {usual}.", { penalty, usual: standard.comet_points }),
      rules.comet_points === penalty,
      (on) => change({ comet_points: on ? penalty : standard.comet_points }),
    ),
    toggle(
      t("Two piles"),
      t("Two sequences run at once. For four or five players."),
      rules.sequences === 2,
      (on) => change({ sequences: on ? 2 : 1 }),
      rules.players < limits.two_piles_from,
    ),
    toggle(t("Draw on a pass"), t("Some cards are set aside, and every pass draws one."), rules.stock > 0, (on) =>
      change({ stock: on ? usualStock(rules.players) : 0 }),
    ),
    rules.stock > 0 && number(t("Cards set aside"), rules.stock, limits.max_stock, (stock) => change({ stock })),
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
 * @param {number} limit A stored number that is past it may stay.
 * @param {(value: number) => void} change
 */
function number(label, value, limit, change) {
  const max = Math.max(limit, value ?? 0);
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const { rangeUnderflow, rangeOverflow, stepMismatch, valueMissing } = target.validity;
    const isWrong = rangeUnderflow || rangeOverflow || stepMismatch || valueMissing;
    target.setCustomValidity(
      isWrong ? t("Type a whole number from 1 to {most}.", { most: max.toLocaleString(locale()) }) : "",
    );
    if (!isWrong) change(target.valueAsNumber);
    else if (!valueMissing) target.reportValidity();
  };
  return h(
    "label",
    { class: "field", key: label },
    h("span", {}, label),
    h("input", { type: "number", inputmode: "numeric", required: true, min: 1, max, value, oninput }),
  );
}
