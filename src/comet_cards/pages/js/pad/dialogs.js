// What opens over a pad: a round in full, the starter, the names and rules, and the link to follow it.

import { handsLeft } from "../board/scores.js";
import { welcome } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { report } from "../lib/notices.js";
import { button, openDialog } from "../lib/widgets.js";
import { houseRulesForm } from "../pages/house-rules.js";
import { invitationPanel } from "../table/invitation.js";
import { storeDraft } from "./draft.js";
import { nameFields } from "./names.js";

/** @typedef {import("./link.js").PadLink} PadLink */

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} action
 * @param {() => unknown} act
 */
export function confirm(question, consequence, action, act) {
  const agree = () => {
    dialog.close();
    act();
  };
  const dialog = openDialog(question, () => [
    h("p", {}, consequence),
    h(
      "div",
      { class: "row halves" },
      button("Keep it", () => dialog.close()),
      button(action, agree, { class: "button primary" }),
    ),
  ]);
}

/**
 * @param {PadLink} link
 * @param {number} index
 * @param {() => void} correct
 */
export function showRound(link, index, correct) {
  const { names, rounds, revision } = link.pad;
  const round = rounds[index];
  const then = (/** @type {() => unknown} */ act) => () => {
    dialog.close();
    act();
  };
  const remove = () => link.change(`rounds/${index}/remove`, {}, { revision }).catch(report);
  const consequence = `${names[round.winner]} loses its points, and any later round moves up.`;
  const askToRemove = () => confirm(`Remove round ${index + 1}?`, consequence, "Remove", remove);
  const dialog = openDialog(`Round ${index + 1}`, () => [
    h("p", {}, h("strong", {}, h("bdi", {}, names[round.winner])), " went out."),
    handsLeft(round, names),
    link.editable &&
      h(
        "div",
        { class: "row halves" },
        button("Remove", then(askToRemove)),
        button([icon("pad"), "Correct"], then(correct), { class: "button primary" }),
      ),
  ]);
}

/** @param {PadLink} link */
export function chooseStarter(link) {
  const choose = (/** @type {number | null} */ starter) =>
    link.change("starter", { starter }, { made: dialog.close }).catch(report);
  const dialog = openDialog("Who starts this round?", () => [
    h("p", { class: "note" }, "If you have cut with your own cards, choose who won."),
    h(
      "div",
      { class: "pick-player" },
      link.pad.names.map((name, seat) => button(h("bdi", {}, name), () => choose(seat))),
    ),
    button("Cut for us", () => choose(null), { class: "button primary" }),
  ]);
}

/** @param {PadLink} link */
export async function changeSetup(link) {
  const { usual_stock } = await welcome();
  let setup = { names: link.pad.names, rules: link.pad.rules };
  const change = (/** @type {Partial<typeof setup>} */ changes) => {
    setup = { ...setup, ...changes };
    dialog.redraw();
  };
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    link.change("setup", setup, { made: dialog.close }).catch(report);
  };
  const dialog = openDialog("Names and rules", () =>
    h(
      "form",
      { class: "pad-setup", onsubmit },
      nameFields(setup.names, (names) => change({ names })),
      houseRulesForm(setup.rules, usual_stock, (changes) => change({ rules: { ...setup.rules, ...changes } })),
      h("p", { class: "note" }, "Every round is added up again under these rules. A typed total stays as it is."),
      h("button", { class: "button primary wide" }, "Save"),
    ),
  );
}

/** @param {string} code */
export function share(code) {
  const panel = invitationPanel(`pad/${code}`);
  openDialog("Follow on other phones", () => [
    h("p", {}, "Anyone with the link sees the scores as they change. Only the device that started the pad keeps them."),
    panel,
  ]);
}

/** @param {PadLink} link */
export function deletePad(link) {
  const made = () => {
    storeDraft(link.pad.code, null);
    location.hash = "#/pad";
  };
  confirm("Delete this pad?", "Its rounds will be gone for good, for those who follow it too.", "Delete", () =>
    link.change("delete", {}, { made }).catch(report),
  );
}
