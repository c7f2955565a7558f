// Cards arrive in notation, such as "10H".

import { tc } from "../lib/text.js";

export const COMET = "9D";
export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

/** @type {Record<string, string>} */
export const SUITS = { C: "♣", D: "♦", S: "♠", H: "♥" };

/** @param {string} card */
export const rankOf = (card) => card.slice(0, -1);

/** @param {string} card */
export const suitOf = (card) => card.slice(-1);

/** @param {string} move */
export const cardOf = (move) => move.split("@")[0];

/** @param {string} move */
export const pileOf = (move) => Number(move.split("@")[1] ?? 1);

/**
 * The rank as it is printed in a card's corner.
 * @param {string} rank
 */
export function rankLetter(rank) {
  /** @type {Record<string, string>} */
  const letters = {
    A: tc("court letter", "A"),
    J: tc("court letter", "J"),
    Q: tc("court letter", "Q"),
    K: tc("court letter", "K"),
  };
  return letters[rank] ?? rank;
}

/** @param {string} suit */
export function suitName(suit) {
  /** @type {Record<string, string>} */
  const names = { C: tc("suit", "clubs"), D: tc("suit", "diamonds"), S: tc("suit", "spades"), H: tc("suit", "hearts") };
  return names[suit] ?? suit;
}

/**
 * As a screen reader says it: "7 of hearts".
 * @param {string} card
 */
export function cardName(card) {
  if (card === COMET) return tc("card name", "Comet");
  /** @type {Record<string, string>} */
  const courts = { A: tc("rank", "ace"), J: tc("rank", "jack"), Q: tc("rank", "queen"), K: tc("rank", "king") };
  const rank = rankOf(card);
  return tc("card name", "{rank} of {suit}", { rank: courts[rank] ?? rank, suit: suitName(suitOf(card)) });
}

/**
 * As players write it: "7♥".
 * @param {string} card
 */
export function cardSymbol(card) {
  if (card === COMET) return cardName(card);
  return tc("card symbol", "{rank}{suit}", { rank: rankLetter(rankOf(card)), suit: SUITS[suitOf(card)] });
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
