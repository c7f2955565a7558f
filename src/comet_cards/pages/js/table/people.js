// Who is at the table once play has begun: absent players, latecomers, and seats that move.

import { avatar } from "../board/seats.js";
import { h } from "../lib/dom.js";
import { prefs, remember } from "../lib/prefs.js";
import { ask, button, openDialog } from "../lib/widgets.js";
import { counted } from "../lib/words.js";

/** @typedef {import("./screen.js").Send} Send */

/**
 * @param {string} key
 * @param {string} text
 * @param {...import("../lib/dom.js").Child} buttons
 */
export function banner(key, text, ...buttons) {
  return h("div", { class: "banner", key }, h("p", { role: "alert" }, text), buttons);
}

/**
 * @param {Comet.TableSnapshot} table
 * @param {Send} send
 */
export function requestBanners(table, send) {
  return table.requests.map(({ id, text, mine, to_answer }) => {
    const answer = (/** @type {boolean} */ agree) => () => send({ type: "answer", request: id, agree });
    if (to_answer)
      return banner(
        `request-${id}`,
        text,
        button("Agree", answer(true), { class: "button primary" }),
        button("No", answer(false)),
      );
    return mine && banner(`request-${id}`, text, button("Cancel", answer(false)));
  });
}

/**
 * What the others can do about someone who holds up play.
 * @param {import("./screen.js").Playing} table
 * @param {Send} send
 */
export function unblock(table, send) {
  const { round, seats, waiting, looking } = table;
  if (!table.may_manage) return null;
  if (waiting === "person" && seats[round.turn].away) return standInButton(round.turn, send);
  const othersLook = waiting === "held" && looking !== null && !seats[looking].mine;
  return othersLook && button("Play on", () => send({ type: "pause", paused: false }), { key: "play-on" });
}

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
      const dialog = openDialog(`Take over from ${seat.name}`, () =>
        ask("Your name", "Ask the table", submit, { value: prefs.name, maxlength: 32 }),
      );
    };
    const reclaim = () => {
      done();
      askFor(null);
    };
    const state = seat.bot
      ? `${seat.bot} bot`
      : seat.mine
        ? "this device"
        : seat.stand_in
          ? "away, and a bot stands in"
          : seat.away
            ? "away"
            : "here";
    return h(
      "li",
      { key: number },
      avatar(seat, number),
      h("span", { class: "grow" }, h("bdi", {}, seat.name), h("span", { class: "note" }, ` ${state}`)),
      table.may_manage && seat.away && !seat.stand_in && standInButton(number, send),
      !seat.bot && !seat.mine && button("This is me", reclaim, { key: "reclaim" }),
      (seat.bot || (seat.stand_in && table.phase !== "playing")) && button("Take over", takeOver, { key: "take" }),
    );
  };
  return [
    h("ol", { class: "seat-list people" }, table.seats.map(row)),
    h(
      "p",
      { class: "note" },
      table.spectators > 0 && `${counted(table.spectators, "spectator")}. `,
      "To move a seat to another device, open the link there and choose “This is me”.",
    ),
  ];
}

/**
 * @param {number} seat
 * @param {Send} send
 */
function standInButton(seat, send) {
  return button("Let a bot stand in", () => send({ type: "stand_in", seat }), { key: "stand-in" });
}
