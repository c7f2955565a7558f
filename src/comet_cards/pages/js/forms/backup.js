// Saving all that this browser has as a file, and restoring it. The outcome is told in a dialog.

import { mergeProgress, progress } from "../coach/lesson-progress.js";
import { download, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { fileButton } from "../lib/fields.js";
import { icon } from "../lib/icons.js";
import { explain, report } from "../lib/notices.js";
import { adoptPrefs, prefs } from "../lib/prefs.js";
import { t, tn } from "../lib/text.js";
import { button, halves, note, openDialog, panel, primary } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";

/** @typedef {{unreadable: number, in_play: number, rest: [number, string] | null}} LeftOut From a backup's header. */

const MAX_HEADER_BYTES = 3_000_000;

/**
 * Returns what draws the panel.
 * @param {() => Promise<unknown>} redraw Called after each try at restoring.
 */
export function backupPanel(redraw) {
  const take = async (/** @type {File} */ file) => {
    const outcome = await restore(file).catch((error) => [
      t("{file} was not restored. {reason}", { file: file.name, reason: explain(error) }),
    ]);
    await redraw().catch(report);
    tell(t("Restore from a file"), outcome);
  };
  return () =>
    panel(
      t("Keep a copy"),
      note(
        t(
          "One file holds your games, score pads, daily deals, puzzles and settings. Restore it here or on any other device.",
        ),
      ),
      halves(
        button([icon("download"), t("Save everything")], () => save(null).catch(report)),
        fileButton(t("Restore from a file"), "", take),
      ),
    );
}

/**
 * Saves one file, and says what it lacks.
 * @param {LeftOut["rest"]} start
 * @returns {Promise<void>}
 */
async function save(start) {
  const browser = { preferences: JSON.stringify(prefs), puzzles: JSON.stringify(progress()) };
  const file = await download("backup", { browser, start });
  const [header] = (await file.slice(0, MAX_HEADER_BYTES).text()).split("\n", 1);
  /** @type {LeftOut} */
  const { unreadable, in_play, rest } = JSON.parse(header).left_out;
  const lacking = [
    unreadable &&
      tn(
        "{count} game, score pad or result is damaged, so the file lacks all or part of it.",
        "{count} games, score pads or results are damaged, so the file lacks all or part of them.",
        unreadable,
      ),
    in_play &&
      tn(
        "The file lacks the round in play of {count} game with other people, since it would show their cards.",
        "The file lacks the rounds in play of {count} games with other people, since it would show their cards.",
        in_play,
      ),
    rest && t("The file is full, so your older games need another one."),
  ].flatMap((line) => line || []);
  if (lacking.length) tell(t("Save everything"), lacking, rest ? () => save(rest) : undefined);
}

/**
 * Returns what happened, as sentences.
 * @param {File} file
 */
async function restore(file) {
  const { matches, pads, tries, parted, problems, browser } = await post("restore", file);
  adoptPrefs(parsed(browser.preferences));
  mergeProgress(parsed(browser.puzzles));
  const outcome = [
    matches && tn("{count} game was restored.", "{count} games were restored.", matches),
    parted.matches &&
      tn(
        "{count} game has two copies that differ, so both are kept.",
        "{count} games have copies that differ, so all are kept.",
        parted.matches,
      ),
    pads && tn("{count} score pad was restored.", "{count} score pads were restored.", pads),
    parted.pads &&
      tn(
        "{count} score pad has two copies that differ, so both are kept.",
        "{count} score pads have copies that differ, so all are kept.",
        parted.pads,
      ),
    tries &&
      tn("{count} daily deal or challenge was restored.", "{count} daily deals and challenges were restored.", tries),
    parted.tries &&
      tn(
        "{count} daily deal or challenge was finished twice. Both results are kept, and one counts.",
        "{count} daily deals and challenges were finished twice. All results are kept, and one counts for each.",
        parted.tries,
      ),
    ...problems.map((problem) => sentence(problem)),
  ].flatMap((line) => line || []);
  return outcome.length ? outcome : [t("The file has no game or score pad that is not here already.")];
}

/**
 * @param {string} title
 * @param {string[]} sentences
 * @param {() => Promise<void>} [saveRest]
 */
function tell(title, sentences, saveRest) {
  const close = () => dialog.close();
  const dialog = openDialog(title, () => [
    sentences.map((line) => h("p", {}, line)),
    saveRest
      ? primary([icon("download"), t("Save the rest")], () => saveRest().then(close, report))
      : primary(t("OK"), close),
  ]);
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
