// What a family can do on a site that has no relay.

import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { note, openDialog, tile } from "../lib/widgets.js";

export function showFamilyWays() {
  /** @type {Array<[import("../lib/icons.js").IconName, string, string, string]>} */
  const ways = [
    ["people", t("Share this phone"), t("Pass it round, and each hand stays covered"), "#/setup/family"],
    ["calendar", t("Race on the same cards"), t("Each plays the daily deal on their own phone"), "#/daily"],
    ["pad", t("Score pad"), t("For a game with real cards"), "#/pad"],
  ];
  openDialog(t("Play with family"), () => [
    ways.map(([name, title, note, href]) => h("a", { class: "tile", href }, tile(name, title, note))),
    note(t("For a live table on several phones, whoever publishes this site must name a relay.")),
  ]);
}
