// The line above the hand, which says what the table is waiting for.

import { COMET, cardOf, cardSymbol } from "../cards/names.js";
import { t } from "../lib/text.js";
import { isAsked, offeredMoves } from "./controls.js";

/** @typedef {import("./screen.js").Playing} Playing */

/** @param {Playing} table */
export function prompt(table) {
  const { round, seats, waiting, looking } = table;
  const name = seats[round.turn].name ?? "";
  if (round.result) return t("The round is over.");
  if (waiting === "warming") return t("{name} is warming up. The first time takes up to a minute.", { name });
  if (waiting === "held" && looking !== null)
    return t("Play waits while {name} looks.", { name: seats[looking].name ?? "" });
  if (waiting === "held" && table.choosing) return t("Play waits while someone looks.");
  if (waiting === "held") return table.paused ? t("Paused.") : t("Waiting for the players to come back.");
  if (waiting === "person" && seats[round.turn].away) return t("Waiting for {name}, who is away.", { name });
  const moves = offeredMoves(table);
  if (round.lead_pile !== null) return lead(moves.length ? null : name, round.piles.length > 1 && round.lead_pile + 1);
  if (table.flowing) return table.plan?.comet === "play" ? t("Here comes your Comet") : t("The run goes on…");
  if (!moves.length) return t("{name}’s turn", { name });
  if (isAsked(table)) return choice(moves);
  return table.plan?.comet === "play" ? t("Here comes your Comet") : t("Your turn");
}

/**
 * @param {string | null} name With null, the lead is the reader's.
 * @param {number | false} pile
 */
function lead(name, pile) {
  if (name === null)
    return pile ? t("Your lead on pile {pile}: play any card", { pile }) : t("Your lead: play any card");
  return pile ? t("{name} to lead on pile {pile}", { name, pile }) : t("{name} to lead", { name });
}

/** @param {string[]} moves */
function choice(moves) {
  const cards = moves.map(cardOf);
  const [card, other_card] = cards.filter((each) => each !== COMET && each !== "pass").map(cardSymbol);
  if (!cards.includes(COMET)) {
    if (!card) return t("You must pass");
    return other_card ? t("Play the {card} or the {other_card}", { card, other_card }) : t("Play the {card}", { card });
  }
  if (!card) return t("Play the Comet, or pass");
  if (!other_card) return t("Play the {card} or the Comet", { card });
  return t("Play the {card}, the {other_card} or the Comet", { card, other_card });
}
