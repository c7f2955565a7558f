// The hands of a round that is being entered: as cards to tap or totals to type, and what they come to.

import { avatar, nameLabel } from "../board/seats.js";
import { h, withNodes } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { note } from "../lib/widgets.js";
import { cardPicker } from "./picker.js";

/**
 * @typedef {object} Hands
 * @property {Comet.PadSnapshot} pad
 * @property {import("./draft.js").Draft} draft
 * @property {number[]} losers
 * @property {Comet.RoundSum | null} sum
 */

/**
 * @param {Hands} hands
 * @param {(seat: number) => void} chooseHand
 * @param {(card: string) => unknown} tap
 */
export function tappedHands({ pad, draft, losers, sum }, chooseHand, tap) {
  const { names, seats } = pad;
  const holds = (/** @type {number} */ seat, /** @type {string} */ card) =>
    !draft.hands[seat].total && draft.hands[seat].cards.includes(card);
  const tab = (/** @type {number} */ seat) =>
    h(
      "button",
      {
        type: "button",
        class: `seat-${seat}`,
        key: seat,
        "aria-pressed": seat === draft.seat,
        onclick: () => chooseHand(seat),
      },
      nameLabel(names[seat]),
      h("strong", {}, pointsOf(sum, seat) || "–"),
    );
  const markOf = (/** @type {string} */ card) => {
    const holder = losers.find((seat) => holds(seat, card));
    return {
      picked: holder === draft.seat,
      barred: sum?.barred[card],
      holder: holder !== undefined && avatar(seats[holder], holder),
    };
  };
  const label = t("Cards left in {name}’s hand", { name: names[draft.seat] });
  return [
    h("div", { class: "hand-tabs", key: "tabs", role: "group", "aria-label": t("Hands") }, losers.map(tab)),
    h(
      "p",
      { class: "note entry-hint", key: "hint" },
      withNodes(t("Tap the cards left with {name}"), { name: h("bdi", {}, names[draft.seat]) }),
    ),
    cardPicker(label, markOf, tap),
  ];
}

/**
 * @param {Hands} hands
 * @param {(seat: number, total: string) => void} type
 */
export function typedHands({ pad, draft, losers, sum }, type) {
  const { names, seats } = pad;
  const row = (/** @type {number} */ seat) =>
    h(
      "label",
      { key: seat },
      avatar(seats[seat], seat),
      h("bdi", { class: "grow" }, names[seat]),
      h("input", {
        name: `total-${seat}`,
        inputmode: "numeric",
        autocomplete: "off",
        maxlength: 3,
        placeholder: draft.hands[seat].cards.length ? pointsOf(sum, seat) : null,
        value: draft.hands[seat].total,
        oninput: (event) => type(seat, event.target.value.trim()),
      }),
    );
  return h(
    "div",
    { class: "panel typed-totals", key: "totals" },
    note(t("Type what each hand counts.")),
    losers.map(row),
  );
}

/** @param {Hands} hands */
export function roundScore({ pad, draft, losers, sum }) {
  const parts = losers.map((seat) => pointsOf(sum, seat)).filter(Boolean);
  const working = parts.length > 1 ? parts.join(" + ") : sum?.result.hands[draft.seat].arithmetic;
  return h(
    "p",
    { class: "grow entry-score", role: "status" },
    h(
      "strong",
      {},
      withNodes(t("{name} scores {points}", { points: sum?.result.points ?? 0 }), {
        name: h("bdi", {}, pad.names[draft.winner]),
      }),
    ),
    working?.includes("+") && h("span", { class: "note" }, working),
  );
}

/**
 * @param {Comet.RoundSum | null} sum
 * @param {number} seat
 */
function pointsOf(sum, seat) {
  return sum?.result.hands[seat].points ?? 0;
}
