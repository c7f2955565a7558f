// What is said to a player only once. Where storage is blocked, that is once in each visit.

import { readStored, store } from "./storage.js";

const KEY = "comet-said-1";

/** @typedef {"welcome" | "lead" | "tools" | "grid"} Topic */

/** @type {Partial<Record<Topic, true>>} */
const said = {};

/** @param {Topic} topic */
export function wasSaid(topic) {
  return topic in Object.assign(said, readStored(KEY));
}

/** @param {Topic} topic */
export function markSaid(topic) {
  if (!wasSaid(topic)) store(KEY, Object.assign(said, { [topic]: true }));
}
