// Who is at the table once play has begun: absent players, latecomers, and seats that move.

import { avatar } from "../board/seats.js";
import { askName } from "../forms/players.js";
import { h } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { remember } from "../lib/prefs.js";
import { t, tn } from "../lib/text.js";
import { button, note, openDialog } from "../lib/widgets.js";
import { botName } from "../lib/words.js";
import { standInButton } from "./controls.js";

/** @typedef {import("./screen.js").Send} Send */

/**
 * @param {Comet.TableSnapshot} table
 * @param {Send} send
 * @param {() => void} done Called when a seat has been asked for.
 */
export function people(table, send, done) {
  const row = (/** @type {Comet.SeatSnapshot} */ seat, /** @type {number} */ number) => {
    const askFor = (/** @type {string | null} */ name) => send({ type: "ask_for_seat", seat: number, name });
    const takeOver = () => {
      done();
      const submit = (/** @type {string} */ name) => {
        remember({ name });
        askFor(name);
        dialog.close();
      };
      const dialog = openDialog(t("Take over from {name}", { name: seat.name ?? "" }), () =>
        askName(t("Ask the table"), submit),
      );
    };
    const reclaim = () => {
      done();
      askFor(null);
    };
    return h(
      "li",
      { key: number },
      avatar(seat, number),
      h("span", { class: "grow" }, h("bdi", {}, seat.name), " ", h("span", { class: "note" }, whereabouts(seat))),
      table.may_manage && seat.away && !seat.stand_in && standInButton(number, send),
      !seat.bot && !seat.mine && button(t("This is me"), reclaim, { key: "reclaim" }),
      (seat.bot || (seat.stand_in && !seat.mine && table.phase !== "playing")) &&
        button(t("Take over"), takeOver, { key: "take" }),
    );
  };
  return [
    h("ol", { class: "seat-list people" }, table.seats.map(row)),
    !table.seats.some((seat) => seat.mine || seat.bot) &&
      h("p", {}, t("Every seat is taken. Stay here: when the table plays again, you can sit down first.")),
    note(
      table.spectators > 0 && [tn("{count} spectator.", "{count} spectators.", table.spectators), " "],
      t("To move a seat to another device, open the link there and choose “This is me”."),
    ),
  ];
}

/**
 * A request ends with its connection, as in a restart. So a new connection makes it again, if the seat is as it was.
 * @param {Comet.TableSnapshot} before
 * @param {Comet.TableSnapshot} now
 * @param {Send} send
 */
export function askAgain(before, now, send) {
  const request = before.requests.find(({ mine }) => mine);
  if (!request || now.requests.some(({ mine }) => mine)) return;
  const { seat, name } = request;
  if (now.seats[seat]?.mine) return;
  if (now.seats[seat]?.name === before.seats[seat].name) send({ type: "ask_for_seat", seat, name });
  else toast(t("the seats have changed, so ask again"));
}

/** @param {Comet.SeatSnapshot} seat */
function whereabouts(seat) {
  if (seat.bot) return botName(seat.bot);
  if (seat.stand_in) return seat.away ? t("away, and a bot stands in") : t("a bot stands in");
  if (seat.mine) return t("this device");
  return seat.away ? t("away") : t("here");
}
