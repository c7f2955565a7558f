// The reader's language: the one chosen in Settings, or else the browser's. Only its catalogue is loaded.

import { prefs, remember } from "./prefs.js";
import { t, useCatalogue } from "./text.js";

/** Sent to the page's root when the language has changed, and cancelled by a page that redraws itself. */
export const LANGUAGE_CHANGED = "comet-language";

/** @type {Record<string, string> | undefined} */
let known;

/** Each language's tag, and its name in itself. */
export async function languages() {
  return (known ??= /** @type {Record<string, string>} */ (await fetched("index")));
}

/** At the start of a visit. English serves if the language cannot be loaded. */
export function loadLanguage() {
  return speak(prefs.language).catch(() => {});
}

/** @param {string} tag Empty for the browser's own. */
export async function changeLanguage(tag) {
  if (!(await speak(tag))) return;
  remember({ language: tag });
  document.getElementById("app")?.dispatchEvent(new Event(LANGUAGE_CHANGED, { bubbles: true, cancelable: true }));
}

/**
 * When the language changes, the page is shown afresh. A page with live state calls this, and redraws itself instead.
 * @param {HTMLElement} root
 * @param {() => void} redraw
 */
export function onLanguageChange(root, redraw) {
  root.addEventListener(LANGUAGE_CHANGED, (event) => {
    event.preventDefault();
    redraw();
  });
}

let latestChoice = "";

/**
 * False if another choice was made while this one loaded.
 * @param {string} choice
 */
async function speak(choice) {
  latestChoice = choice;
  const tag = await bestOf([...(choice ? [choice] : []), ...navigator.languages]);
  const catalogue = tag === "en" ? {} : await fetched(tag);
  if (choice !== latestChoice) return false;
  useCatalogue(tag, catalogue);
  document.documentElement.lang = tag;
  document.getElementById("announcer")?.setAttribute("aria-label", t("Announcements"));
  return true;
}

/** @param {string[]} wanted In order of preference. A region falls back to its language. */
async function bestOf(wanted) {
  for (const tag of wanted.flatMap((tag) => [tag, tag.split("-")[0]]))
    if (/^en\b/.test(tag)) break;
    else if (Object.hasOwn(await languages(), tag)) return tag;
  return "en";
}

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(`locales/${name}.json`).catch(() => null);
  if (!response?.ok) throw new Error(t("That language could not be loaded."));
  return response.json();
}
