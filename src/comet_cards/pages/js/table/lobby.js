// A table before its first deal.

import { avatar } from "../board/seats.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { prefs, remember } from "../lib/prefs.js";
import { ask, button, menu, toggle } from "../lib/widgets.js";
import { capital, sentence } from "../lib/words.js";
import { houseRulesForm } from "../pages/house-rules.js";
import { ownSeats } from "./controls.js";
import { requestBanners } from "./people.js";

/** @typedef {import("./screen.js").Send} Send */

/**
 * @param {Comet.TableSnapshot} table
 * @param {string[]} levels
 * @param {Element} invitation
 * @param {Send} send
 * @param {() => void} editRules
 */
export function lobby(table, levels, invitation, send, editRules) {
  const seated = ownSeats(table).length > 0;
  const open = table.seats.filter((seat) => seat.name === null).length;
  const sit = (/** @type {string} */ name) => {
    if (!seated) remember({ name });
    send({ type: "sit", name, seated: ownSeats(table).length });
  };
  const start = () => send({ type: "start", step: table.step });
  const hints = table.hints ? ["hints for everyone"] : [];
  return [
    requestBanners(table, send),
    !seated &&
      h(
        "section",
        { class: "panel", key: "sit" },
        ask("Your name", "Sit down", sit, { value: prefs.name, maxlength: 32 }),
        h("p", { class: "note" }, "Or just watch: a television can show the table, and no hand."),
      ),
    h(
      "section",
      { class: "panel", key: "seats" },
      h("h2", {}, "At the table"),
      h(
        "div",
        { class: "row" },
        h("p", { class: "note grow" }, sentence([...table.house_rules, ...hints].join(", "))),
        table.may_manage && button("House rules", editRules),
      ),
      h(
        "ol",
        { class: "seat-list" },
        table.seats.map((_, number) => seatRow(table, number, levels, send)),
      ),
      table.may_manage &&
        table.seats.length < 5 &&
        button([icon("plus"), "Add a seat"], () => send({ type: "add_seat" }), { class: "button quiet", key: "add" }),
      seated &&
        h(
          "details",
          { key: "share" },
          h("summary", {}, "Someone shares this device"),
          ask("Their name", "Seat them", sit, { maxlength: 32, key: ownSeats(table).length }),
        ),
      table.may_manage && (!open || table.seats.some((seat) => seat.name !== null && !seat.bot))
        ? button(open ? "Start, with bots filling in" : "Start", start, {
            class: open ? "button wide" : "button primary wide",
            key: "start",
          })
        : h("p", { class: "note" }, "Anyone who sits down can start the match."),
    ),
    invitation,
  ];
}

/**
 * @param {Comet.TableSnapshot} table
 * @param {number} number
 * @param {string[]} levels
 * @param {Send} send
 */
function seatRow(table, number, levels, send) {
  const seat = table.seats[number];
  const isPerson = seat.name !== null && !seat.bot;
  const set = (/** @type {string} */ bot) => send({ type: "set_seat", seat: number, bot: bot || null });
  /** @type {Array<[string, string]>} */
  const options = [
    ["", "Open"],
    ...levels.map((level) => /** @type {[string, string]} */ ([level, `${capital(level)} bot`])),
  ];
  const forOthers = [
    menu(`Seat ${number + 1}`, options, seat.bot ?? "", set),
    table.seats.length > 2 &&
      iconButton("close", `Remove seat ${number + 1}`, { onclick: () => send({ type: "remove_seat", seat: number }) }),
  ];
  const forPerson =
    (seat.mine || seat.away) &&
    button(seat.mine ? "Stand up" : "Free the seat", () => set(""), { class: "button quiet" });
  return h(
    "li",
    { key: number, class: seat.name === null ? "open" : null },
    avatar(seat, number),
    h(
      "span",
      { class: "grow" },
      h("bdi", {}, seat.name ?? "Empty"),
      h("span", { class: "note" }, seat.mine ? " this device" : seat.away && " away"),
    ),
    table.may_manage && (isPerson ? forPerson : forOthers),
  );
}

/**
 * Every change goes to the table at once, so that all see the same rules.
 * @param {Comet.TableSnapshot} table
 * @param {Record<string, number>} usualStock
 * @param {Send} send
 */
export function rulesEditor({ rules, hints }, usualStock, send) {
  return [
    houseRulesForm(rules, usualStock, (changes) => send({ type: "set_rules", rules: { ...rules, ...changes }, hints })),
    toggle("Hints", "We agree that anyone may ask the coach.", hints, (agreed) =>
      send({ type: "set_rules", rules, hints: agreed }),
    ),
  ];
}
