// What opens over a pad: a round in full, the starter, the names and rules, and the link to follow it.

import { handsLeft } from "../board/scores.js";
import { nameLabel } from "../board/seats.js";
import { nameFields } from "../forms/players.js";
import { h, withNodes } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { store } from "../lib/storage.js";
import { toast } from "../lib/notices.js";
import { t, tc } from "../lib/text.js";
import { button, confirm, halves, note, openDialog, primary } from "../lib/widgets.js";
import { houseRulesForm } from "../forms/house-rules.js";
import { invitationPanel } from "../table/invitation.js";
import { draftKey } from "./draft.js";

/** @typedef {import("./link.js").PadLink} PadLink */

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
  const remove = () => link.change(`rounds/${index}/remove`, {}, { revision });
  const consequence = t("{name} loses its points, and any later round moves up.", { name: names[round.winner] });
  const askToRemove = () =>
    confirm(t("Remove round {number}?", { number: index + 1 }), consequence, t("Remove"), remove);
  const dialog = openDialog(t("Round {number}", { number: index + 1 }), () => [
    h("p", {}, withNodes(t("{name} went out."), { name: h("strong", {}, h("bdi", {}, names[round.winner])) })),
    handsLeft(round, names),
    link.editable &&
      halves(button(t("Remove"), then(askToRemove)), primary([icon("pad"), tc("button", "Correct")], then(correct))),
  ]);
}

/** @param {PadLink} link */
export function chooseStarter(link) {
  const choose = (/** @type {number | null} */ starter) => link.change("starter", { starter }, { made: dialog.close });
  const dialog = openDialog(t("Who starts this round?"), () => [
    note(t("If you have cut with your own cards, choose who won.")),
    h(
      "div",
      { class: "pick-player" },
      link.pad.names.map((name, seat) => button(nameLabel(name), () => choose(seat))),
    ),
    primary(t("Cut for us"), () => choose(null)),
  ]);
}

/**
 * Only what is edited here is changed, so that whatever another tab changes meanwhile stays.
 * @param {PadLink} link
 */
export function changeSetup(link) {
  /** @type {{names: Record<number, string>, rules: Partial<Comet.Rules>}} */
  const edits = { names: {}, rules: {} };
  const setup = () => ({
    names: link.pad.names.map((name, seat) => edits.names[seat] ?? name),
    rules: { ...link.pad.rules, ...edits.rules },
  });
  const edit = (/** @type {keyof typeof edits} */ part, /** @type {object} */ changes) => {
    Object.assign(edits[part], changes);
    dialog.redraw();
  };
  const onsubmit = () => {
    const sent = JSON.stringify(edits);
    const made = () =>
      JSON.stringify(edits) === sent
        ? dialog.close()
        : toast(t("That was saved without your last edit. Save again to add it."));
    return link.change("setup", setup(), { made });
  };
  const dialog = openDialog(t("Names and rules"), () =>
    h(
      "form",
      { class: "pad-setup", onsubmit },
      nameFields(setup().names, (seat, name) => edit("names", { [seat]: name })),
      houseRulesForm(setup().rules, (changes) => edit("rules", changes)),
      note(t("Every round is added up again under these rules. A typed total stays as it is.")),
      h("button", { class: "button primary wide" }, t("Save")),
    ),
  );
}

/** @param {string} code */
export function share(code) {
  const panel = invitationPanel(`pad/${code}`, { atOnce: true });
  openDialog(t("Follow on other phones"), () => [
    h(
      "p",
      {},
      t("Anyone with the link sees the scores as they change. Only the device that started the pad keeps them."),
    ),
    panel,
  ]);
}

/** @param {PadLink} link */
export function deletePad(link) {
  const made = () => {
    store(draftKey(link.pad.code), null);
    location.hash = "#/pad";
  };
  confirm(t("Delete this pad?"), t("Its rounds will be gone for good, for those who follow it too."), t("Delete"), () =>
    link.change("delete", {}, { made }),
  );
}
