// What this browser remembers. Where storage is blocked, choices last until the page is closed.

import { readStored, store } from "./storage.js";

const KEY = "comet-preferences-1";

const DEFAULTS = {
  theme: /** @type {"auto" | "light" | "dark"} */ ("auto"),
  /** Empty for the browser's own. */
  language: "",
  fourColours: false,
  largeCards: false,
  sound: false,
  vibration: false,
  autoplay: false,
  finishedRound: false,
  pace: /** @type {Comet.Pace} */ ("normal"),
  name: "",
  setup: /** @type {Comet.TableSetup | null} */ (null),
};

export const prefs = { ...DEFAULTS, ...stored() };

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
darkScheme.addEventListener("change", applyLook);
applyLook();

/** @param {Partial<typeof DEFAULTS>} changes */
export function remember(changes) {
  Object.assign(prefs, changes);
  applyLook();
  store(KEY, { ...stored(), ...changes });
}

/** After a player's first round their forced cards play themselves, unless they have said otherwise. */
export function noteFinishedRound() {
  remember({ finishedRound: true, autoplay: stored().autoplay ?? true });
}

/**
 * Take the choices from a backup that have not been made in this browser. The language and the last set-up stay.
 * @param {Record<string, unknown>} restored Anything may be in it.
 */
export function adoptPrefs(restored) {
  /** @type {Record<string, unknown[]>} */
  const choices = { theme: ["light", "dark"], pace: ["slow", "steady", "fast", "tap"], language: [], setup: [] };
  const isNews = (/** @type {[string, unknown]} */ [name, value]) =>
    Object.hasOwn(DEFAULTS, name) &&
    !(name in stored()) &&
    (choices[name]?.includes(value) ?? typeof value === typeof Reflect.get(DEFAULTS, name));
  remember(Object.fromEntries(Object.entries(restored).filter(isNews)));
}

/** @returns {Partial<typeof DEFAULTS>} */
function stored() {
  return Object(readStored(KEY));
}

function applyLook() {
  const root = document.documentElement;
  root.dataset.theme = prefs.theme === "auto" ? (darkScheme.matches ? "dark" : "light") : prefs.theme;
  root.classList.toggle("four-colours", prefs.fourColours);
  root.classList.toggle("large-cards", prefs.largeCards);
}

/** What every new table is told of how this player likes to play. */
export function tableHabits() {
  return { pace: prefs.pace, autoplay: prefs.autoplay };
}
