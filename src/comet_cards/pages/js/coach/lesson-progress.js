// Which puzzles this browser has solved. Where storage is blocked, that lasts until the page is closed.

import { readStored, store } from "../lib/storage.js";

const KEY = "comet-puzzles-1";

/** @typedef {"tried" | "solved" | "clean"} Mark Clean is solved at the first try, with no hint. */

/** The worst first. @type {Mark[]} */
const MARKS = ["tried", "solved", "clean"];

/** @type {Record<string, Mark>} */
const marks = {};

/**
 * Marks by puzzle id.
 * @returns {Record<string, Mark | undefined>}
 */
export function progress() {
  return Object.assign(marks, readStored(KEY));
}

/** @param {unknown} restored From a backup. Each puzzle keeps the better of its two marks. */
export function mergeProgress(restored) {
  const rank = (/** @type {any} */ earned) => MARKS.indexOf(earned);
  progress();
  for (const [id, earned] of Object.entries(restored ?? {}))
    if (/^[0-9a-f]{8}$/.test(id) && rank(earned) > rank(marks[id])) marks[id] = earned;
  store(KEY, marks);
}

/** @param {Comet.ListedPuzzle} puzzle */
export function isSolved(puzzle) {
  return marks[puzzle.id] === "solved" || marks[puzzle.id] === "clean";
}

/** @param {Comet.ListedPuzzle} puzzle After a wrong move or a hint. */
export function markTried(puzzle) {
  mark(puzzle, progress()[puzzle.id] ?? "tried");
}

/** @param {Comet.ListedPuzzle} puzzle */
export function markSolved(puzzle) {
  mark(puzzle, (progress()[puzzle.id] ?? "clean") === "clean" ? "clean" : "solved");
}

/**
 * The first unsolved puzzle after a number, going round to the start.
 * @param {Comet.ListedPuzzle[]} puzzles
 * @param {number} number
 */
export function nextUnsolved(puzzles, number) {
  progress();
  return [...puzzles.slice(number), ...puzzles.slice(0, number)].find((puzzle) => !isSolved(puzzle));
}

/**
 * @param {Comet.ListedPuzzle} puzzle
 * @param {Mark} earned
 */
function mark(puzzle, earned) {
  marks[puzzle.id] = earned;
  store(KEY, marks);
}
