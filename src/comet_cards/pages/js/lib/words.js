// Wording that many pages share.

import { locale, t, tc } from "./text.js";

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * One of the application's reasons as a sentence.
 * @param {string} text
 */
export function sentence(text) {
  return capital(text) + (/[.?!…]$/.test(text) ? "" : ".");
}

/** @param {string[]} words */
export function listed(words) {
  return new Intl.ListFormat(locale()).format(words);
}

/**
 * A number with its sign.
 * @param {number} number
 * @param {Intl.NumberFormatOptions} [options]
 */
export function signed(number, options) {
  return number.toLocaleString(locale(), { signDisplay: "exceptZero", ...options }).replace("-", "−");
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return share.toLocaleString(locale(), { style: "percent" });
}

/** @param {number} seconds Since 1970. */
export function dateAndTime(seconds) {
  return new Date(seconds * 1000).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
}

/**
 * House rules as a line of their own: "First to 200, runs".
 * @param {string[]} phrases
 */
export function rulesLine(phrases) {
  return capital(phrases.join(", "));
}

/**
 * A bot's level, as in "plays like medium". A user's own bot has no name but its own.
 * @param {string} level
 */
export function levelName(level) {
  /** @type {Record<string, string>} */
  const names = {
    random: tc("bot level", "random"),
    easy: tc("bot level", "easy"),
    medium: tc("bot level", "medium"),
    hard: tc("bot level", "hard"),
    expert: tc("bot level", "expert"),
  };
  return Object.hasOwn(names, level) ? names[level] : level;
}

/** @param {string} level */
export function botName(level) {
  return capital(t("{level} bot", { level: levelName(level) }));
}

/**
 * A code in two halves, which is easier to read out.
 * @param {string} code
 */
export function spacedCode(code) {
  return `${code.slice(0, 3)} ${code.slice(3)}`;
}
