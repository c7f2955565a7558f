// Saving all that this browser has as one file, and restoring it.

import { mergeProgress, progress } from "../coach/lesson-progress.js";
import { download, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { explain, report } from "../lib/notices.js";
import { adoptPrefs, prefs } from "../lib/prefs.js";
import { t, tn } from "../lib/text.js";
import { button, fileButton } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";

/**
 * Returns what draws the panel.
 * @param {() => Promise<unknown>} redraw Called after each try at restoring.
 */
export function backupPanel(redraw) {
  /** @type {string[]} */
  let outcome = [];
  const save = () => {
    const browser = { preferences: JSON.stringify(prefs), puzzles: JSON.stringify(progress()) };
    return download("backup", { browser }).catch(report);
  };
  const take = async (/** @type {File} */ file) => {
    const failed = (/** @type {unknown} */ error) => [
      t("{file} was not restored. {reason}", { file: file.name, reason: explain(error) }),
    ];
    outcome = await restore(file).catch(failed);
    await redraw().catch(report);
  };
  return () =>
    h(
      "section",
      { class: "panel", key: "backup" },
      h("h2", {}, t("Keep a copy")),
      h(
        "p",
        { class: "note" },
        t(
          "One file holds your games, score pads, daily deals, puzzles and settings. Restore it here or on any other device.",
        ),
      ),
      h(
        "div",
        { class: "row halves" },
        button([icon("download"), t("Save everything")], save),
        fileButton(t("Restore from a file"), "", take),
      ),
      h(
        "div",
        { class: "prose", role: "status" },
        outcome.map((line) => h("p", {}, line)),
      ),
    );
}

/**
 * Returns what happened, as sentences.
 * @param {File} file
 */
async function restore(file) {
  /** @type {Comet.Restored} */
  const { matches, pads, tries, problems, browser } = await post("restore", file);
  adoptPrefs(parsed(browser.preferences));
  mergeProgress(parsed(browser.puzzles));
  const added = [
    matches && tn("{count} game was restored.", "{count} games were restored.", matches),
    pads && tn("{count} score pad was restored.", "{count} score pads were restored.", pads),
    tries &&
      tn("{count} daily deal or challenge was restored.", "{count} daily deals and challenges were restored.", tries),
  ].flatMap((line) => line || []);
  const nothing = t("The file has no game or score pad that is not here already.");
  return [...(added.length || problems.length ? added : [nothing]), ...problems.map((problem) => sentence(problem))];
}

/**
 * @param {string | undefined} text
 * @returns {Record<string, unknown>}
 */
function parsed(text) {
  try {
    return Object(JSON.parse(text ?? ""));
  } catch {
    return {};
  }
}
