// Hands a file to the player.

import { copyButton } from "./copy.js";
import { h } from "./dom.js";
import { report } from "./notices.js";
import { t } from "./text.js";
import { button, note, openDialog, primary } from "./widgets.js";

/** More than this would freeze a text box. */
const MAX_COPIED_BYTES = 1_000_000;

/**
 * Download a file of text. A browser inside another app may drop a download with no sign, so there the player chooses
 * among the ways that might work.
 * @param {File} file
 */
export async function saveFile(file) {
  if (!isInsideAnApp()) return download(file);
  const files = [file];
  const share = () => navigator.share({ files }).catch((error) => error.name === "AbortError" || report(error));
  const text = file.size <= MAX_COPIED_BYTES && (await file.text());
  openDialog(t("Save the file"), () => [
    h("p", {}, t("A browser inside an app may not save downloads, so check that {file} arrives.", { file: file.name })),
    navigator.canShare?.({ files }) && primary(t("Share"), share),
    button(t("Download"), () => download(file)),
    text && [
      note(t("If it does not, copy its text, and paste that into a file or a message to yourself.")),
      h("textarea", { readonly: true, rows: 3, "aria-label": file.name }, text),
      copyButton(),
    ],
  ]);
}

/** Android marks its web views, Apple's leave out "Safari", and some apps that put it back add their own name. */
function isInsideAnApp() {
  const agent = navigator.userAgent;
  return /; wv\)|FBAN|FBAV|Instagram|Line\/|Snapchat/.test(agent) || /AppleWebKit(?!.*Safari)/.test(agent);
}

/** @param {File} file */
function download(file) {
  const link = h("a", { download: file.name, href: URL.createObjectURL(file) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
