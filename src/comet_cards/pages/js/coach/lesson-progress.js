// Which puzzles and lessons' positions this browser has solved. Where storage is blocked, that lasts for the visit.

import { readStored, store } from "../lib/storage.js";

const KEY = "comet-puzzles-1";

/** @typedef {"tried" | "solved" | "clean"} Mark Clean is solved at the first try, with no hint. */

/** @typedef {{id: string}} Task A puzzle, a lesson's position, or the guided round. */

export const GUIDED_ROUND = { id: "00000000" };

/** The worst first. @type {Mark[]} */
const MARKS = ["tried", "solved", "clean"];

/** @type {Record<string, Mark>} */
const marks = {};

/**
 * Marks by a task's id.
 * @returns {Record<string, Mark | undefined>}
 */
export function progress() {
  return Object.assign(marks, readStored(KEY));
}

/** @param {unknown} restored From a backup. Each task keeps the better of its two marks. */
export function mergeProgress(restored) {
  const rank = (/** @type {any} */ earned) => MARKS.indexOf(earned);
  progress();
  for (const [id, earned] of Object.entries(restored ?? {}))
    if (/^[0-9a-f]{8}$/.test(id) && rank(earned) > rank(marks[id])) marks[id] = earned;
  store(KEY, marks);
}

/** @param {Task} task */
export function isSolved({ id }) {
  return (progress()[id] ?? "tried") !== "tried";
}

/** @param {Task} task After a wrong move or a hint. */
export function markTried(task) {
  mark(task, progress()[task.id] ?? "tried");
}

/** @param {Task} task */
export function markSolved(task) {
  mark(task, (progress()[task.id] ?? "clean") === "clean" ? "clean" : "solved");
}

/**
 * Marks a task by the reply to a move, and hands the reply on.
 * @param {Task} task
 * @param {Comet.PuzzleReply} reply
 */
export function markOutcome(task, reply) {
  if (reply.outcome === "refuted") markTried(task);
  if (reply.outcome === "solved") markSolved(task);
  return reply;
}

/**
 * The first unsolved task after one of them, going round to the start.
 * @template {Task} T
 * @param {T[]} tasks
 * @param {T} [after]
 */
export function nextUnsolved(tasks, after) {
  const start = after ? tasks.indexOf(after) + 1 : 0;
  return [...tasks.slice(start), ...tasks.slice(0, start)].find((task) => !isSolved(task));
}

/**
 * @param {Task} task
 * @param {Mark} earned
 */
function mark({ id }, earned) {
  marks[id] = earned;
  store(KEY, marks);
}
