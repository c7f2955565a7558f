// The language, the look, the sound and the pace.

import { h } from "../lib/dom.js";
import { choice, menu, toggle } from "../lib/fields.js";
import { changeLanguage, languages } from "../lib/language.js";
import { report } from "../lib/notices.js";
import { prefs, remember } from "../lib/prefs.js";
import { t } from "../lib/text.js";
import { openDialog } from "../lib/widgets.js";

/**
 * @param {Comet.Pace} pace
 * @param {(pace: Comet.Pace) => void} choose
 */
export function paceChoice(pace, choose) {
  /** @type {Array<[Comet.Pace, string]>} */
  const paces = [
    ["slow", t("Slow")],
    ["steady", t("Steady")],
    ["normal", t("Normal")],
    ["fast", t("Fast")],
    ["tap", t("Tap every turn")],
  ];
  const beats = t("Turns that offer no choice play themselves after a beat.");
  const flows = t("Alone with bots, a run goes down in one motion. Among people, each turn takes a beat.");
  const notes = {
    slow: beats,
    steady: beats,
    normal: flows,
    fast: flows,
    tap: t("Nothing happens until someone taps."),
  };
  return choice(t("Pace"), paces, pace, choose, notes[pace]);
}

/** @param {{pace: () => Comet.Pace, setPace: (pace: Comet.Pace) => void}} [table] A table whose pace can be set. */
export function showSettings(table) {
  const change = (/** @type {Parameters<typeof remember>[0]} */ changes) => {
    remember(changes);
    if (changes.pace && table) table.setPace(changes.pace);
    else dialog.redraw();
  };
  /** @returns {Array<[typeof prefs.theme, string]>} */
  const themes = () => [
    ["auto", t("Automatic")],
    ["light", t("Light")],
    ["dark", t("Dark")],
  ];
  /** @type {string[][]} */
  let offered = [];
  const title = () => t("Settings");
  const dialog = openDialog(title, () => [
    languageField(offered, (tag) => changeLanguage(tag).catch(report).then(dialog.redraw)),
    paceChoice(table?.pace() ?? prefs.pace, (pace) => change({ pace })),
    choice(t("Theme"), themes(), prefs.theme, (theme) => change({ theme })),
    toggle(t("Large cards"), t("Bigger cards, with bold numbers."), prefs.largeCards, (largeCards) =>
      change({ largeCards }),
    ),
    toggle(t("Four-colour pack"), t("Green clubs and blue diamonds."), prefs.fourColours, (fourColours) =>
      change({ fourColours }),
    ),
    toggle(t("Sound"), t("A soft note for each card, and when it is your turn."), prefs.sound, (sound) =>
      change({ sound }),
    ),
    "vibrate" in navigator &&
      toggle(t("Vibration"), t("A short buzz when it is your turn."), prefs.vibration, (vibration) =>
        change({ vibration }),
      ),
  ]);
  languages().then(
    (names) => {
      offered = Object.entries(names);
      dialog.redraw();
    },
    () => {},
  );
  return dialog;
}

/**
 * @param {string[][]} offered
 * @param {(tag: string) => void} choose
 */
function languageField(offered, choose) {
  const options = menu(t("Language"), [["", t("Automatic")], ...offered], prefs.language, choose);
  options.dataset.key = "language"; // It keeps the focus when its label changes.
  return h("div", { class: "field", key: "language" }, h("span", {}, t("Language")), options);
}
