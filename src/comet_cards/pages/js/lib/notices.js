// Short messages: a toast for everyone, and announcements for screen readers.

import { h, keepingNames } from "./dom.js";
import { t } from "./text.js";
import { sentence } from "./words.js";

const region = /** @type {HTMLElement} */ (document.getElementById("toast"));
let toastTimer = 0;

/**
 * @param {string} text
 * @param {Array<{name: string | null}>} [seats] Those whom it may name.
 */
export function toast(text, seats = []) {
  // An open dialog covers, and silences, everything outside itself.
  const home = document.querySelector("dialog[open]") ?? document.body;
  if (region.parentNode !== home) home.append(region);
  region.replaceChildren(h("p", {}, keepingNames(sentence(text), seats)));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, 2500 + 45 * text.length);
}

export function clearToast() {
  region.replaceChildren();
}

/** @param {unknown} error */
export function report(error) {
  toast(explain(error));
}

/**
 * Refusals are plain `Error`s, worded for players. Any other kind is a fault, whose own words go to the console.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof Error && error.name === "Error") return sentence(error.message);
  console.error(error);
  return t("Something went wrong on this page. Reloading it may help.");
}

export function clearAnnouncements() {
  document.getElementById("announcer")?.replaceChildren();
}

/** @param {string[]} lines */
export function announce(...lines) {
  if (lines.length) document.getElementById("announcer")?.replaceChildren(...lines.map((line) => h("p", {}, line)));
}
