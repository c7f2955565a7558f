// Importing a score sheet, and reading it again in an encoding that the player names.

import { post, postAndOpen } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { menu } from "../lib/fields.js";
import { report } from "../lib/notices.js";
import { locale, t } from "../lib/text.js";
import { button } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";

/** @typedef {{file: File, rules: Comet.Rules, encoding?: string}} Sheet */

/** The languages that each of Windows's code pages is known by, from cp1250 on. */
const CODE_PAGES = ["pl cs hu", "ru uk", "fr de es", "el", "tr", "he", "ar", "lv lt", "vi"];

/** Each sheet that was imported, by its pad's code, until its notes are read. @type {Map<string, Comet.ImportedPad & {sheet: Sheet}>} */
const imports = new Map();

/**
 * Make a pad of the sheet, and open it.
 * @param {Sheet} sheet
 * @param {string} [replaced] The code of a pad that Back should pass over.
 */
export function importSheet(sheet, replaced) {
  const query = new URLSearchParams({ rules: JSON.stringify(sheet.rules), encoding: sheet.encoding ?? "" });
  return postAndOpen(`pads/import?${query}`, sheet.file, (imported) => {
    imports.set(imported.code, { ...imported, sheet });
    if (location.hash === `#/pad/${replaced}`) location.replace(`#/pad/${imported.code}`);
    return `#/pad/${imported.code}`;
  });
}

/**
 * @param {Sheet} sheet
 * @param {(sheet: Sheet) => unknown} read
 * @param {boolean} [open]
 */
export function encodingChoice(sheet, read, open = false) {
  const names = new Intl.DisplayNames(locale(), { type: "language" });
  const spoken = (/** @type {string} */ tags) => tags.split(" ").map((tag) => names.of(tag));
  const pages = CODE_PAGES.map((tags, last) => [`cp125${last}`, `cp125${last}: ${spoken(tags).join(", ")}`]);
  const chosen = () => sheet.encoding ?? pages[0][0];
  const choose = (/** @type {string} */ name) => (sheet.encoding = name);
  const choices = menu(t("Encoding"), [...pages, ["mac_roman", "Mac Roman"]], chosen(), choose);
  const again = button(t("Read again"), () => read({ ...sheet, encoding: chosen() }));
  const summary = h("summary", {}, t("Read it in another encoding"));
  return h("details", { open }, summary, h("div", { class: "ask" }, choices, again));
}

/**
 * What was assumed or doubtful in the import that made a pad.
 * @param {Comet.PadSnapshot} pad
 * @param {() => void} redraw
 */
export function importNotes(pad, redraw) {
  const notes = imports.get(pad.code);
  if (!notes || !(notes.rules_assumed || notes.warnings.length || notes.sheet.encoding)) return null;
  const assumed = t("The sheet states no house rules, so these were assumed: {rules}.", {
    rules: pad.house_rules.join(", "),
  });
  const lines = [...(notes.rules_assumed ? [assumed] : []), ...notes.warnings];
  const dismiss = () => {
    imports.delete(pad.code);
    redraw();
  };
  // The new pad replaces this one, unless this one has been changed.
  const replace = (/** @type {Sheet} */ sheet) =>
    importSheet(sheet, pad.code)
      .then(() => pad.revision === 1 && post(`pads/${pad.code}/delete?revision=1`))
      .catch(report);
  return h(
    "section",
    { class: "panel caution", key: "imported" },
    h("h2", {}, t("Check this import")),
    lines.map((line) => h("p", {}, sentence(line))),
    (notes.may_be_misspelt || notes.sheet.encoding) && encodingChoice(notes.sheet, replace, notes.may_be_misspelt),
    button(t("Understood"), dismiss),
  );
}
