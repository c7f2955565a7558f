// A half-entered round, which this browser keeps through a reload.

/**
 * @typedef {object} Draft
 * @property {number} index The round, from 0.
 * @property {string} basis What the pad held there when the entry began.
 * @property {number} winner
 * @property {number} seat Whose cards are being tapped.
 * @property {boolean} typing Whether totals are being typed instead.
 * @property {Array<{cards: string[], total: string}>} hands A total stands in place of the cards.
 */

/** Where a pad's draft is stored. */
export const draftKey = (/** @type {string} */ code) => `comet-pad-draft-1-${code}`;

/**
 * @param {Comet.PadSnapshot} pad
 * @param {number} index
 */
export function basisOf(pad, index) {
  return JSON.stringify([pad.rounds.length, pad.rounds[index]]);
}

/**
 * A draft of the round as the pad has it, or of a new one that is entered as the last was.
 * @param {Comet.PadSnapshot} pad
 * @param {number} index
 * @param {number} winner
 * @returns {Draft}
 */
export function newDraft(pad, index, winner) {
  const hands = pad.names.map((_, seat) => {
    const { cards = [], points = 0 } = pad.rounds[index]?.hands[seat] ?? {};
    return { cards: [...cards], total: points && !cards.length ? String(points) : "" };
  });
  const model = pad.rounds[index] ?? pad.rounds.at(-1);
  const typing = model?.hands.every((hand) => !hand.cards.length) ?? false;
  return { index, basis: basisOf(pad, index), winner, seat: winner ? 0 : 1, typing, hands };
}
