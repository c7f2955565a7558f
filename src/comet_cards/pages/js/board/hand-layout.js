// Where the cards of a hand lie: in rows that keep each suit together, and each card easy to read and to tap.

import { COMET, suitOf } from "../cards/names.js";

const LEAST_TAP = 44;
/** So that the largest hand can take four rows, even on a phone too narrow to give each card a full tap. */
const LEAST_IN_ROW = 7;
/** In card widths: a card's height, how far down its index reaches, and how far it rises when it is raised. */
const [HEIGHT, INDEX, LIFT] = [1.4, 0.72, 0.12];
/** The widest tag, in its own heights. Tags that might meet are stacked. */
const TAG_WIDTH = 6;
/** How far the ends of a fanned hand drop. */
const SAG = 12;
/** A hand that needs the room may shrink its cards to this share of their width. */
const LEAST_SCALE = 0.83;

/**
 * @typedef {object} Space In pixels.
 * @property {number} width
 * @property {number} height What the hand should keep within. Too many cards for it are still laid out.
 * @property {number} card The width wanted for a card.
 * @property {number} tag The height of a tag.
 */

/**
 * The hand's height, and each card's style. A raised card or a tag has room of its own, above its row.
 * @param {string[]} cards In the order in which they are held.
 * @param {string[]} tagged
 * @param {Space} space
 */
export function layOut(cards, tagged, space) {
  const { card, rows } = fitted(cards, space);
  const span = space.width - card;
  const longest = Math.max(...rows.map((row) => row.length));
  const step = Math.min(card > 80 ? card * 0.62 : card + 3, span / Math.max(1, longest - 1));
  const isFanned = rows.length === 1 && space.width > 500 && step > card * 0.45;
  let top = -rowHeight(card);
  const styles = rows.flatMap((row) => {
    const tags = row.filter((each) => tagged.includes(each));
    const meet = tags.some(
      (tag, at) => at && (row.indexOf(tag) - row.indexOf(tags[at - 1])) * step < TAG_WIDTH * space.tag,
    );
    top += rowHeight(card) + (meet ? tags.length : Math.sign(tags.length)) * space.tag;
    const suits = [...new Set(row.map(groupOf))];
    const gap = Math.min(card * 0.14, (span - (row.length - 1) * step) / Math.max(1, suits.length - 1));
    return row.map((each, at) => {
      const fromMiddle =
        (at - (row.length - 1) / 2) * step + (suits.indexOf(groupOf(each)) - (suits.length - 1) / 2) * gap;
      const turn = isFanned ? fromMiddle / Math.max(space.width, 700) : 0;
      return {
        "--card": `${card}px`,
        "--x": `${span / 2 + fromMiddle}px`,
        "--y": `${top + turn * turn * 3 * SAG}px`,
        "--turn": `${turn * 13}deg`,
        "--lift": `${card * LIFT}px`,
        "--tag-rise": `${meet ? Math.max(0, tags.indexOf(each)) * space.tag : 0}px`,
        "--across": `${(50 + (100 * fromMiddle) / span).toFixed()}%`,
      };
    });
  });
  return { height: Math.max(0, top) + card * HEIGHT + (isFanned ? SAG : 0), styles };
}

/**
 * The largest cards with which every suit can be kept together, or else the smallest, in the rows that there is room for.
 * @param {string[]} cards
 * @param {Space} space
 */
function fitted(cards, { width, height, card: wanted }) {
  for (let card = wanted; ; card -= 2) {
    const tap = card > 80 && width > 700 ? card * 0.38 : Math.min(LEAST_TAP, (width - card) / (LEAST_IN_ROW - 1));
    const perRow = Math.max(1, Math.floor((width - card) / tap + 1e-6) + 1) || 1;
    const room = Math.floor((height - card * HEIGHT) / rowHeight(card)) + 1;
    const rows = inRows(cards, perRow, cards.length);
    if (rows.length <= room) return { card, rows };
    if (card - 2 < Math.max(wanted * LEAST_SCALE, LEAST_TAP + 2))
      return { card, rows: inRows(cards, perRow, Math.max(room, Math.ceil(cards.length / perRow))) };
  }
}

/**
 * Break a hand into rows. Best of all no suit is parted, then the rows are few, and then they are even.
 * @param {string[]} cards
 * @param {number} perRow
 * @param {number} mostRows
 */
function inRows(cards, perRow, mostRows) {
  /** @typedef {{cost: number, rows: string[][]}} Plan */
  /** The best plan for the first so many cards, in the number of rows tried so far. @type {Plan[]} */
  let plans = [{ cost: 0, rows: [] }];
  for (let count = 0; count < mostRows; count++) {
    const longer = [...plans];
    plans.forEach(({ cost, rows }, from) => {
      for (let to = from + 1; to <= Math.min(cards.length, from + perRow); to++) {
        const parts = to < cards.length && groupOf(cards[to - 1]) === groupOf(cards[to]);
        const total = cost + (parts ? 100 : 0) + 10 + ((to - from) / perRow) ** 2;
        if (!longer[to] || total < longer[to].cost)
          longer[to] = { cost: total, rows: [...rows, cards.slice(from, to)] };
      }
    });
    plans = longer;
  }
  return plans[cards.length].rows;
}

/** @param {number} card */
function rowHeight(card) {
  return Math.max(LEAST_TAP, card * (INDEX + LIFT));
}

/** @param {string} card */
function groupOf(card) {
  return card === COMET ? card : suitOf(card);
}
