// What a player is asked during a round, and the buttons that answer.

import { COMET, cardOf, cardSymbol } from "../cards/names.js";
import { icon, iconButton } from "../lib/icons.js";
import { h } from "../lib/dom.js";
import { remember } from "../lib/prefs.js";
import { button, menu } from "../lib/widgets.js";

/** @typedef {import("./screen.js").Playing} Playing */
/** @typedef {import("./screen.js").Send} Send */

const DOUBLE_TAP_MS = 250;
let tappedAt = -Infinity;

/**
 * False for the second half of a double tap, which would otherwise take the turn after.
 * @param {MouseEvent} event
 */
function isNewTap(event) {
  if (event.detail > 0 && event.timeStamp - tappedAt < DOUBLE_TAP_MS) return false;
  tappedAt = event.timeStamp;
  return true;
}

/** @param {Comet.TableSnapshot} table */
export function ownSeats(table) {
  return table.seats.flatMap((seat, number) => (seat.mine ? [number] : []));
}

/** @param {Playing} table */
export function isAsked(table) {
  return table.waiting === "person" && Boolean(table.round.hand?.moves.length);
}

/** @param {Playing} table */
export function prompt(table) {
  const { round } = table;
  const name = table.seats[round.turn].name;
  const where = round.piles.length > 1 && round.lead_pile !== null ? ` on pile ${round.lead_pile + 1}` : "";
  if (round.result) return "The round is over.";
  if (table.waiting === "warming") return `${name} is warming up. The first time takes up to a minute.`;
  if (table.waiting === "held" && table.looking !== null)
    return `Play waits while ${table.seats[table.looking].name} looks.`;
  if (table.waiting === "held") return table.paused ? "Paused." : "Waiting for the players to come back.";
  if (table.waiting === "person" && table.seats[round.turn].away) return `Waiting for ${name}, who is away.`;
  const moves = round.hand?.moves ?? [];
  if (!moves.length) return round.lead_pile === null ? `${name}’s turn` : `${name} to lead${where}`;
  if (round.lead_pile !== null) return `Your lead${where}: play any card`;
  const cards = [...new Set(moves.map(cardOf))]
    .filter((card) => card !== "pass")
    .map((card) => `the ${cardSymbol(card)}`);
  if (isAsked(table))
    return cards.length ? `Play ${cards.join(" or ")}${moves.includes("pass") ? ", or pass" : ""}` : "You must pass";
  return table.plan?.comet === "play" ? "Here comes your Comet" : "Your turn";
}

/**
 * Tapping the Comet plays it when play waits for that, and otherwise arms it for the next turn.
 * @param {Playing} table
 */
export function tapArmsComet(table) {
  return (
    Boolean(table.plan?.comet) &&
    table.pace !== "tap" &&
    !isAsked(table) &&
    !(table.private && table.round.hand?.moves.length)
  );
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
 * @param {() => void} chooseWhoLooks
 */
export function actions(table, send, chooseWhoLooks) {
  const { round, plan, step } = table;
  const shared = ownSeats(table).length > 1;
  if (!round.hand || !plan) {
    return [
      goOn(table, send),
      shared && button("Comet!", () => send({ type: "call_comet" }), { class: "button comet-call", key: "call" }),
      shared && button("See my cards", chooseWhoLooks, { key: "look" }),
    ];
  }
  const seat = round.hand.seat;
  const hasChoice = round.hand.moves.length > 1;
  const toggleAutoplay = () => {
    remember({ autoplay: !plan.autoplay });
    send({ type: "plan", seat, autoplay: !plan.autoplay });
  };
  /** @type {Array<[string, string]>} */
  const pilePlans = [
    ["0", "Prefer pile 1"],
    ["1", "Prefer pile 2"],
    ["ask", "Stop and ask"],
  ];
  const planPile = (/** @type {string} */ pile) =>
    send({ type: "plan", seat, pile: pile === "ask" ? pile : pile === "1" ? 1 : 0 });
  return [
    goOn(table, send),
    cometButton(table, plan, send),
    round.piles.length > 1 &&
      !table.private &&
      table.pace !== "tap" &&
      menu("When both piles are open to you", pilePlans, String(plan.pile), planPile),
    shared && button("Hide", () => send({ type: "look" }), { key: "hide" }),
    h(
      "span",
      { class: "tools", key: "tools" },
      table.private &&
        table.pace !== "tap" &&
        iconButton("auto", "Play forced cards for me", { onclick: toggleAutoplay, "aria-pressed": plan.autoplay }),
      table.may_undo && iconButton("undo", "Undo", { onclick: () => send({ type: "undo", step }) }),
      table.may_hint &&
        iconButton("hint", "Hint", { onclick: () => send({ type: "hint", step }), "aria-disabled": !hasChoice }),
    ),
  ];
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
    return button("Pass", (event) => isNewTap(event) && send({ type: "play", step, move: "pass" }), style);
  if (table.pace !== "tap" || !table.may_manage) return null;
  const forced = round.hand ? round.hand.moves.length === 1 : table.seats[round.turn].mine;
  const due = table.waiting === "tap" || (table.waiting === "person" && forced);
  return button(["Next", icon("forward")], (event) => due && isNewTap(event) && send({ type: "next", step }), {
    ...style,
    "aria-disabled": !due,
  });
}

/**
 * @param {Playing} table
 * @param {Comet.PlanSnapshot} plan
 * @param {Send} send
 */
function cometButton(table, plan, send) {
  if (!plan.comet || table.pace === "tap") return null;
  if (!table.private || plan.comet === "play") {
    const armed = plan.comet === "play";
    return button(armed ? "Comet armed" : "Arm the Comet", () => toggleComet(table, send), {
      class: "button comet-call",
      key: "comet",
      "aria-pressed": armed,
    });
  }
  const saving = plan.comet === "save";
  if (!saving && !(isAsked(table) && table.round.lead_pile === null)) return null;
  const onclick = () => send({ type: "plan", seat: table.round.hand?.seat ?? 0, comet: saving ? "ask" : "save" });
  return button(saving ? "Saving the Comet" : "Keep saving it", onclick, {
    key: "comet",
    "aria-pressed": saving,
    title: "Do not stop to ask about the Comet",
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
  if (table.plan?.comet === "play" && table.pace !== "tap") words[COMET] = "Armed";
  if (table.plan?.move) words[cardOf(table.plan.move)] = "Chosen";
  return words;
}
