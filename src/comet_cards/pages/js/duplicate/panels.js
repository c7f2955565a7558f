// What the pages of a daily deal and of a challenge both show: the way to start, and the result.

import { get, post, postAndOpen } from "../lib/api.js";
import { classes, h } from "../lib/dom.js";
import { options } from "../lib/welcome.js";
import { icon } from "../lib/icons.js";
import { report } from "../lib/notices.js";
import { prefs, remember, tableHabits } from "../lib/prefs.js";
import { t, tc, tn } from "../lib/text.js";
import { button, halves, panel } from "../lib/widgets.js";
import { challengeDialog } from "./challenge.js";
import { isComplete, otherName, sideBySide, total, victory } from "./comparison.js";
import { today } from "./days.js";

/**
 * @param {string} label
 * @returns {Promise<Comet.DealsSnapshot>}
 */
export function loadDeals(label) {
  return get(`deals/${encodeURIComponent(label)}?today=${today()}`);
}

/**
 * @param {Comet.DealsSnapshot} deals
 * @param {string} [name]
 */
function play(deals, name = prefs.name) {
  const setup = { name: name.trim() || t("Player"), ...tableHabits() };
  return postAndOpen(`deals/${deals.code}/tables?today=${today()}`, setup, ({ code }) => {
    if (name.trim()) remember({ name: name.trim() });
    return `#/t/${code}`;
  }).catch(report);
}

/**
 * Until the first try is finished.
 * @param {Comet.DealsSnapshot} deals
 */
export function startControls(deals) {
  const large = { class: "button primary large" };
  if (deals.progress === "playing") return button([icon("play"), t("Continue")], () => play(deals), large);
  if (deals.progress === "lost")
    return [h("p", {}, t("Your first try can no longer be finished, so it has no result.")), practiceButton(deals)];
  const onsubmit = (/** @type {any} */ event) => play(deals, event.target.elements.name.value);
  const name = h("input", {
    name: "name",
    value: prefs.name,
    placeholder: t("Player"),
    maxlength: options().max_name,
    autocomplete: "off",
  });
  return [
    h("p", {}, t("Your first try is the one that counts. It has no hints and no undo.")),
    h(
      "form",
      { class: "ask start", onsubmit },
      h("label", {}, h("span", {}, t("Your name")), name),
      h("button", large, icon("play"), tc("start a game", "Play")),
    ),
  ];
}

/**
 * The two totals, and what can be done next.
 * @param {Comet.DealsSnapshot} deals
 * @param {Comet.Comparison} comparison
 * @param {import("../lib/dom.js").Child} [share]
 */
export function outcome(deals, comparison, share) {
  const said = verdict(comparison);
  const score = (/** @type {string} */ name, /** @type {string | number} */ points) =>
    h("div", { class: "side" }, h("bdi", { class: "eyebrow" }, name), h("strong", {}, points));
  const challenge = () => sendResult(deals);
  return [
    victory(comparison),
    h(
      "div",
      { class: "sides totals" },
      score(t("You"), total(comparison, "own")),
      score(otherName(comparison), said ? total(comparison, "other") : "…"),
    ),
    h("p", { class: "so-far", role: "status" }, said || t("The expert is playing your cards…")),
    halves(share, button(t("Challenge a friend"), challenge), practiceButton(deals)),
  ];
}

/**
 * Make a link with the player's first try in it.
 * @param {Comet.DealsSnapshot} deals
 * @param {string | null} [challenger] Who it goes back to.
 */
export function sendResult(deals, challenger) {
  return challengeDialog((name) => post(`deals/${deals.code}/challenges`, { name }), challenger);
}

/** @param {Comet.Comparison} comparison */
export function roundsPanel(comparison) {
  const round = (/** @type {Comet.RoundComparison} */ { own, other }, /** @type {number} */ index) =>
    h(
      "details",
      { key: index, open: comparison.rounds.length === 1 },
      h(
        "summary",
        {},
        h("span", { class: "grow" }, t("Round {number}", { number: index + 1 })),
        other && h("span", {}, t("{own} against {other}", { own: own.points, other: other.points })),
      ),
      h("div", { class: "comparison" }, sideBySide(comparison, index + 1)),
    );
  return h(
    "section",
    { class: "panel rounds", key: "rounds" },
    h("h2", {}, t("Round by round")),
    h("div", {}, comparison.rounds.map(round)),
  );
}

/** @param {Comet.DealsStanding[]} standings */
export function standingsPanel(standings) {
  const row = (/** @type {Comet.DealsStanding} */ { name, points, assisted, mine, code }) =>
    h(
      "li",
      { class: classes(mine && "mine") },
      h("span", { class: "number" }, 1 + standings.filter((other) => other.points > points).length),
      h(
        "span",
        { class: "grow" },
        h(code ? "a" : "span", { href: code && `#/challenge/${code}` }, h("bdi", {}, name)),
        " ",
        assisted && h("span", { class: "note" }, t("with help")),
      ),
      h("span", { class: "number" }, tn("{count} point", "{count} points", points)),
    );
  return standings.length > 1 && panel(t("On the same cards"), h("ol", { class: "same-cards" }, standings.map(row)));
}

/** @param {Comet.DealsSnapshot} deals */
function practiceButton(deals) {
  return button(t("Play again for practice"), () => play(deals));
}

/**
 * How the player stands over all the rounds, or nothing while par is still being worked out.
 * @param {Comet.Comparison} comparison
 */
function verdict(comparison) {
  if (!isComplete(comparison)) return "";
  const lead = total(comparison, "own") - total(comparison, "other");
  const [gap, name] = [Math.abs(lead), comparison.challenger];
  if (name === null) {
    if (lead > 0) return tn("You are {count} point above par.", "You are {count} points above par.", gap);
    if (lead < 0) return tn("You are {count} point below par.", "You are {count} points below par.", gap);
    return t("You are level with par.");
  }
  if (lead > 0)
    return tn("You are {count} point ahead of {name}.", "You are {count} points ahead of {name}.", gap, { name });
  if (lead < 0)
    return tn("You are {count} point behind {name}.", "You are {count} points behind {name}.", gap, { name });
  return t("You are level with {name}.", { name });
}
