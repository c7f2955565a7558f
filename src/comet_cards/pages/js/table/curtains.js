// The panels that cover the table during a round: a pause, and handing a shared device over.

import { avatar } from "../board/seats.js";
import { h, withNodes } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/text.js";
import { button, note } from "../lib/widgets.js";

export const MAIN = { class: "button primary", key: "main", "data-focus": true };

/**
 * @param {import("./screen.js").Playing} table
 * @param {import("./screen.js").Send} send
 * @param {import("./shared-device.js").SharedDevice} device
 */
export function curtain(table, send, device) {
  if (table.paused) {
    const resume =
      table.may_manage && button([icon("play"), t("Play on")], () => send({ type: "pause", paused: false }), MAIN);
    return h("section", { class: "panel cover", key: "paused" }, h("h2", {}, t("Paused")), resume);
  }
  const { offered } = device;
  const seat = offered ?? table.hand_over;
  if (seat === null) return null;
  const name = table.seats[seat].name ?? "";
  const choice = table.round.lead_pile === null ? t("There is a pile to choose.") : t("There is a card to lead.");
  return h(
    "section",
    { class: "panel cover", key: "hand-over" },
    avatar(table.seats[seat], seat),
    h("h2", {}, withNodes(t("Pass the device to {name}"), { name: h("bdi", {}, name) })),
    note(offered === null ? choice : t("The cards are dealt. Look at yours, then hide them.")),
    button(t("Show {name}’s cards", { name }), () => device.uncover(seat), MAIN),
    offered !== null && button(t("Start without looking"), () => device.stopOffering(), { key: "start" }),
  );
}
