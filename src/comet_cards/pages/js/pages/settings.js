// The look, the sound and the pace.

import { prefs, remember } from "../lib/prefs.js";
import { choice, openDialog, toggle } from "../lib/widgets.js";

/**
 * @param {Comet.Pace} pace
 * @param {(pace: Comet.Pace) => void} choose
 */
export function paceChoice(pace, choose) {
  /** @type {Array<[Comet.Pace, string]>} */
  const paces = [
    ["slow", "Slow"],
    ["normal", "Normal"],
    ["fast", "Fast"],
    ["tap", "Tap every turn"],
  ];
  return choice(
    "Pace",
    paces,
    pace,
    choose,
    pace === "tap" ? "Nothing happens until someone taps." : "Turns that offer no choice play themselves after a beat.",
  );
}

/** @param {{pace: () => Comet.Pace, setPace: (pace: Comet.Pace) => void}} [table] A table whose pace can be set. */
export function showSettings(table) {
  const change = (/** @type {Parameters<typeof remember>[0]} */ changes) => {
    remember(changes);
    if (changes.pace && table) table.setPace(changes.pace);
    else dialog.redraw();
  };
  /** @type {Array<[typeof prefs.theme, string]>} */
  const themes = [
    ["auto", "Automatic"],
    ["light", "Light"],
    ["dark", "Dark"],
  ];
  const dialog = openDialog("Settings", () => [
    paceChoice(table?.pace() ?? prefs.pace, (pace) => change({ pace })),
    choice("Theme", themes, prefs.theme, (theme) => change({ theme })),
    toggle("Four-colour pack", "Green clubs and blue diamonds.", prefs.fourColours, (fourColours) =>
      change({ fourColours }),
    ),
    toggle("Sound", "A soft note for each card, and when it is your turn.", prefs.sound, (sound) => change({ sound })),
  ]);
  return dialog;
}
