// Tells the player what was lost when a damaged database was repaired.

import { get, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { report } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { openDialog, primary } from "../lib/widgets.js";

/**
 * Opens a dialog if there is anything to tell, each time until the player has pressed OK.
 * @param {HTMLElement} root The page, which may have been left by the time the answer comes.
 */
export async function tellLosses(root) {
  const losses = await get("losses").catch(() => []);
  if (!losses.length || !root.isConnected) return;
  const dismiss = () => post("losses/dismiss").then(() => dialog.close(), report);
  const dialog = openDialog(t("Your saved games were damaged"), () => [
    h("p", {}, t("Comet has kept everything that could be read.")),
    losses.map((loss) => h("p", {}, h("strong", {}, loss))),
    h("p", {}, t("If you have saved a copy, restore it in Your games to bring back what is missing.")),
    primary(t("OK"), dismiss),
  ]);
}
