// A table before its first deal.

import { avatar } from "../board/seats.js";
import { askName } from "../forms/players.js";
import { h } from "../lib/dom.js";
import { ask, menu, toggle } from "../lib/fields.js";
import { levels, options } from "../lib/welcome.js";
import { icon, iconButton } from "../lib/icons.js";
import { remember } from "../lib/prefs.js";
import { t, tc } from "../lib/text.js";
import { button, details, note, openDialog, panel } from "../lib/widgets.js";
import { botName, rulesLine, sentence } from "../lib/words.js";
import { houseRulesForm } from "../forms/house-rules.js";
import { isInvitation, isServed } from "../transport/site.js";
import { ownSeats } from "./controls.js";

/** @typedef {import("./screen.js").Send} Send */

/** How long after a change the form shows it, whatever the table says meanwhile. */
const EDITING_MS = 1000;

/**
 * @param {Comet.TableSnapshot} table
 * @param {Element | null} invitation
 * @param {Send} send
 * @param {() => void} openRules
 */
export function lobby(table, invitation, send, openRules) {
  const seated = ownSeats(table).length > 0;
  const hasRoom = options().players.includes(table.seats.length + 1);
  const open = table.seats.filter((seat) => seat.name === null).length;
  const isFull = !hasRoom && table.seats.every((seat) => seat.name !== null && !seat.bot);
  const sit = (/** @type {string} */ name) => {
    if (!seated) remember({ name });
    send({ type: "sit", name, seated: ownSeats(table).length });
  };
  const start = () => send({ type: "start", step: table.step });
  const hints = table.hints ? [t("hints for everyone")] : [];
  const isInviting = !isServed && !isInvitation(table.code); // A phone's own table is there for its link.
  return [
    !seated &&
      h(
        "section",
        { class: "panel", key: "sit" },
        isFull ? h("p", {}, t("Every seat is taken.")) : askName(t("Sit down"), sit),
        note(t("Or just watch: a television can show the table, and no hand.")),
      ),
    isInviting && invitation,
    panel(
      t("At the table"),
      h(
        "div",
        { class: "row" },
        h("p", { class: "note grow" }, sentence(rulesLine([...table.house_rules, ...hints]))),
        table.may_manage && button(t("House rules"), openRules),
      ),
      h(
        "ol",
        { class: "seat-list" },
        table.seats.map((_, number) => seatRow(table, number, send)),
      ),
      table.may_manage &&
        hasRoom &&
        button([icon("plus"), t("Add a seat")], () => send({ type: "add_seat" }), {
          class: "button quiet",
          key: "add",
        }),
      seated &&
        !isFull &&
        details(
          t("Someone shares this device"),
          ask(t("Their name"), t("Seat them"), sit, { maxlength: options().max_name, key: ownSeats(table).length }),
        ),
      table.may_manage && (!open || table.seats.some((seat) => seat.name !== null && !seat.bot))
        ? button(open ? t("Start, with bots filling in") : tc("button", "Start"), start, {
            class: open ? "button wide" : "button primary wide",
            key: "start",
          })
        : note(t("Anyone who sits down can start the match.")),
    ),
    !isInviting && invitation,
  ];
}

/**
 * @param {Comet.TableSnapshot} table
 * @param {number} number
 * @param {Send} send
 */
function seatRow(table, number, send) {
  const seat = table.seats[number];
  const isPerson = seat.name !== null && !seat.bot;
  const set = (/** @type {string} */ bot) => send({ type: "set_seat", seat: number, bot: bot || null });
  const choices = [["", tc("seat", "Open")], ...levels().map((level) => [level, botName(level)])];
  const forOthers = [
    menu(t("Seat {number}", { number: number + 1 }), choices, seat.bot ?? "", set),
    options().players.includes(table.seats.length - 1) &&
      iconButton("close", t("Remove seat {number}", { number: number + 1 }), {
        onclick: () => send({ type: "remove_seat", seat: number }),
      }),
  ];
  const forPerson =
    (seat.mine || seat.away) &&
    button(seat.mine ? t("Stand up") : t("Free the seat"), () => set(""), { class: "button quiet" });
  const reclaim = () => send({ type: "ask_for_seat", seat: number, name: null });
  return h(
    "li",
    { key: number, class: seat.name === null ? "open" : isPerson ? "person" : null },
    avatar(seat, number),
    h(
      "span",
      { class: "grow" },
      h("bdi", {}, seat.name ?? tc("seat", "Empty")),
      " ",
      h("span", { class: "note" }, seat.mine ? t("this device") : seat.away && t("away")),
    ),
    isPerson
      ? h(
          "span",
          { class: "row" },
          !ownSeats(table).length && button(t("This is me"), reclaim, { class: "button quiet", key: "reclaim" }),
          table.may_manage && forPerson,
        )
      : table.may_manage && forOthers,
  );
}

/**
 * Every change goes to the table at once, so that all see the same rules.
 * @param {() => Comet.TableSnapshot | null} current
 * @param {Send} send
 */
export function editRules(current, send) {
  /** @type {{rules: Comet.Rules, hints: boolean} | null} */
  let edited = null;
  let timer = 0;
  const edit = (/** @type {Comet.Rules} */ rules, /** @type {boolean} */ hints) => {
    edited = { rules, hints };
    send({ type: "set_rules", rules, hints });
    clearTimeout(timer);
    timer = setTimeout(() => {
      edited = null;
      dialog.redraw();
    }, EDITING_MS);
    dialog.redraw();
  };
  const dialog = openDialog(
    () => t("House rules"),
    () => {
      const shown = edited ?? current();
      if (!shown) return null;
      const { rules, hints } = shown;
      return [
        houseRulesForm(rules, (changes) => edit({ ...rules, ...changes }, hints)),
        toggle(t("Hints"), t("We agree that anyone may ask the coach."), hints, (agreed) => edit(rules, agreed)),
      ];
    },
  );
  return dialog;
}
