// Cards arrive in notation, such as "10H".

export const COMET = "9D";
export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

/** @type {Record<string, {name: string, symbol: string}>} */
export const SUITS = {
  C: { name: "clubs", symbol: "♣" },
  D: { name: "diamonds", symbol: "♦" },
  S: { name: "spades", symbol: "♠" },
  H: { name: "hearts", symbol: "♥" },
};

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", J: "jack", Q: "queen", K: "king" };

/** @param {string} card */
export const rankOf = (card) => card.slice(0, -1);

/** @param {string} card */
export const suitOf = (card) => card.slice(-1);

/** @param {string} move */
export const cardOf = (move) => move.split("@")[0];

/**
 * As a screen reader says it: "7 of hearts".
 * @param {string} card
 */
export function cardName(card) {
  return card === COMET ? "Comet" : `${RANK_NAMES[rankOf(card)] ?? rankOf(card)} of ${SUITS[suitOf(card)].name}`;
}

/**
 * As players write it: "7♥".
 * @param {string} card
 */
export function cardSymbol(card) {
  return card === COMET ? "Comet" : rankOf(card) + SUITS[suitOf(card)].symbol;
}

/**
 * A hand as it is held: black and red suits in turn, and the Comet last.
 * @param {string[]} cards
 */
export function arranged(cards) {
  const place = (/** @type {string} */ card) =>
    card === COMET ? 99 : Object.keys(SUITS).indexOf(suitOf(card)) * 13 + RANKS.indexOf(rankOf(card));
  return [...cards].sort((a, b) => place(a) - place(b));
}
