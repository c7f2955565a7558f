// The buttons above the hand.

import { COMET, cardOf } from "../cards/names.js";
import { menu } from "../lib/fields.js";
import { icon, iconButton } from "../lib/icons.js";
import { h } from "../lib/dom.js";
import { remember } from "../lib/prefs.js";
import { t, tc } from "../lib/text.js";
import { button } from "../lib/widgets.js";

/** @typedef {import("./screen.js").Playing} Playing */
/** @typedef {import("./screen.js").Send} Send */

/** @param {Comet.TableSnapshot} table */
export function ownSeats(table) {
  return table.seats.flatMap((seat, number) => (seat.mine ? [number] : []));
}

/** @param {Playing} table */
export function isAsked(table) {
  return table.waiting === "person" && Boolean(table.round.hand?.moves.length);
}

/**
 * The moves that the player is asked to choose among. The Comet may always replace a forced card, but is not put forward.
 * @param {Playing} table
 */
export function offeredMoves({ round, plan, pace }) {
  const moves = round.hand?.moves ?? [];
  const isQuiet = plan?.comet === "ask" && pace !== "tap" && round.lead_pile === null && !moves.includes("pass");
  return isQuiet ? moves.filter((move) => cardOf(move) !== COMET) : moves;
}

/**
 * Tapping the Comet plays it when play waits for that, and otherwise arms it for the next turn.
 * @param {Playing} table
 */
export function tapArmsComet(table) {
  return Boolean(table.plan?.comet) && table.pace !== "tap" && !isAsked(table);
}

/**
 * @param {Playing} table
 * @param {Send} send
 */
export function toggleComet(table, send) {
  send({ type: "plan", seat: table.round.hand?.seat ?? 0, comet: table.plan?.comet === "play" ? "ask" : "play" });
}

/**
 * @param {Playing} table
 * @param {Send} send
 * @param {import("./shared-device.js").SharedDevice} device
 */
export function actions(table, send, device) {
  const { round, plan, step, shared } = table;
  if (!round.hand || !plan) {
    return [
      unblock(table, send),
      goOn(table, send),
      shared && button(t("Comet!"), () => send({ type: "call_comet" }), { class: "button comet-call", key: "call" }),
      shared && button(t("See my cards"), () => device.chooseWhoLooks(table), { key: "look" }),
    ];
  }
  const seat = round.hand.seat;
  const hasChoice = round.hand.moves.length > 1;
  const toggleAutoplay = () => {
    remember({ autoplay: !plan.autoplay });
    send({ type: "plan", seat, autoplay: !plan.autoplay });
  };
  const pilePlans = [
    ["0", t("Prefer pile {pile}", { pile: 1 })],
    ["1", t("Prefer pile {pile}", { pile: 2 })],
    ["ask", t("Stop and ask")],
  ];
  const planPile = (/** @type {string} */ pile) =>
    send({ type: "plan", seat, pile: pile === "ask" ? pile : pile === "1" ? 1 : 0 });
  return [
    unblock(table, send),
    goOn(table, send),
    cometButton(table, plan, send),
    round.piles.length > 1 &&
      !table.private &&
      table.pace !== "tap" &&
      menu(t("When both piles are open to you"), pilePlans, String(plan.pile), planPile),
    shared && button(t("Hide"), () => device.hide(), { key: "hide" }),
    h(
      "span",
      { class: "tools", key: "tools" },
      skipButton(table, send),
      table.private &&
        table.pace !== "tap" &&
        iconButton("auto", t("Play forced cards for me"), { onclick: toggleAutoplay, "aria-pressed": plan.autoplay }),
      table.may_undo && iconButton("undo", t("Undo"), { onclick: () => send({ type: "undo", step }) }),
      table.may_hint &&
        iconButton("hint", t("Hint"), { onclick: () => send({ type: "hint", step }), "aria-disabled": !hasChoice }),
    ),
  ];
}

/**
 * What the others can do about someone who holds up play.
 * @param {Playing} table
 * @param {Send} send
 */
function unblock(table, send) {
  const { round, seats, waiting, looking, step } = table;
  if (!table.may_manage) return null;
  if (waiting === "person" && seats[round.turn].away) return standInButton(round.turn, send);
  if (table.delay !== "none" && !seats[round.turn].mine)
    return button(t("Nudge"), () => send({ type: "nudge", step }), { key: "nudge" });
  const othersLook =
    looking === null ? table.choosing && !document.querySelector("dialog[open]") : looking !== round.hand?.seat;
  if (waiting !== "held" || !othersLook) return null;
  return button(t("Play on"), () => send({ type: "pause", paused: false }), { key: "play-on" });
}

/**
 * @param {number} seat
 * @param {Send} send
 */
export function standInButton(seat, send) {
  return button(t("Let a bot stand in"), () => send({ type: "stand_in", seat }), { key: "stand-in" });
}

/**
 * Pass, or with "tap every turn", take a turn that offers no choice. There it stays put, so that it keeps the focus.
 * @param {Playing} table
 * @param {Send} send
 */
function goOn(table, send) {
  const { round, step } = table;
  const style = { class: "button primary", key: "go" };
  if (isAsked(table) && round.hand?.moves.includes("pass"))
    return button(tc("move", "Pass"), () => send({ type: "play", step, move: "pass" }), style);
  if (table.pace !== "tap" || !table.may_manage) return null;
  const forced = round.hand ? round.hand.moves.length === 1 : table.seats[round.turn].mine;
  const due = table.waiting === "tap" || (table.waiting === "person" && forced);
  return button([tc("turn", "Next"), icon("forward")], () => due && send({ type: "next", step }), {
    ...style,
    "aria-disabled": !due,
    "data-repeats": true,
  });
}

/**
 * It stands apart from Pass, which may appear just as a finger comes down.
 * @param {Playing} table
 * @param {Send} send
 */
function skipButton(table, send) {
  const hasChoice = isAsked(table) && offeredMoves(table).length > 1;
  if (!table.private || table.pace === "tap" || table.phase !== "playing" || hasChoice) return null;
  return button(tc("to the next choice", "Skip"), () => send({ type: "skip", step: table.step }), {
    key: "skip",
    title: t("Skip to my next choice"),
  });
}

/**
 * @param {Playing} table
 * @param {Comet.PlanSnapshot} plan
 * @param {Send} send
 */
function cometButton(table, plan, send) {
  const armed = plan.comet === "play";
  if (!plan.comet || table.pace === "tap" || (table.private && !armed)) return null;
  return button(armed ? t("Comet armed") : t("Arm the Comet"), () => toggleComet(table, send), {
    class: "button comet-call",
    key: "comet",
    "aria-pressed": armed,
  });
}

/**
 * Words for the cards on which something is planned.
 * @param {Playing} table
 */
export function tags(table) {
  /** @type {Record<string, string>} */
  const words = {};
  if (tapArmsComet(table)) words[COMET] = "";
  if (table.plan?.comet === "play" && table.pace !== "tap") words[COMET] = tc("tag on a card", "Armed");
  if (table.plan?.move) words[cardOf(table.plan.move)] = tc("tag on a card", "Chosen");
  return words;
}
