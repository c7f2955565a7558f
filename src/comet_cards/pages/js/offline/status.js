// What the static site says about itself: how far it has loaded, and trouble with storage or with another tab.

import { h, patch } from "../lib/dom.js";
import { locale, t } from "../lib/text.js";
import { button } from "../lib/widgets.js";

/** The share of the bar that downloading fills. Starting Python takes the rest. */
const DOWNLOAD_SHARE = 0.9;

const loading = h("aside", { class: "loading" });
let shownPercent = -1;

/** @param {Offline.Progress | null} progress */
export function showProgress(progress) {
  if (!progress) return loading.remove();
  const share = (progress.downloaded ?? 0) * DOWNLOAD_SHARE;
  const percent = progress.stalled ? -1 : Math.round(100 * share);
  if (percent === shownPercent && loading.isConnected) return;
  shownPercent = percent;
  const label = progress.stalled ? t("The download has stopped. Check your connection.") : t("Getting Comet ready");
  const figure = new Intl.NumberFormat(locale(), { style: "percent" }).format(share);
  patch(
    loading,
    h("span", { role: "status" }, label),
    !progress.stalled && [
      h("progress", { max: 100, value: percent, "aria-label": label }),
      h("span", { class: "number", "aria-hidden": true }, figure),
    ],
  );
  if (!loading.isConnected) document.body.append(loading);
}

/**
 * @param {"full" | "refused"} trouble
 * @param {(save: boolean) => void} chosen
 */
export function askAboutStorage(trouble, chosen) {
  const causes = {
    full: t("This browser has no room left for Comet. What was saved before is safe. Free some space, then try again."),
    refused: t(
      "This browser does not let Comet store anything. That is usual in a private window, or where cookies are blocked.",
    ),
  };
  insist(
    t("Your games cannot be saved"),
    [causes[trouble], t("You can play on, but what you play will be lost when this page closes.")],
    [
      [t("Try again"), () => chosen(true)],
      [t("Play without saving"), () => chosen(false)],
    ],
  );
}

export function showUnsaved() {
  document.body.prepend(h("aside", { class: "unsaved", "aria-label": t("Not saving") }, t("Not saving")));
}

export function showElsewhere() {
  document.querySelector(".insistent")?.remove();
  insist(
    t("Comet is open in another tab"),
    [t("Your games are safe, and you can go on with them there or here.")],
    [[t("Play here"), () => location.reload()]],
  );
}

/** @param {string} cause For whoever is asked to help. */
export function showFailure(cause) {
  const advice = t(
    "Check your connection, and close other apps to free memory. Your saved games have not been touched.",
  );
  insist(t("Comet could not start"), [advice, cause], [[t("Try again"), () => location.reload()]]);
}

/**
 * A dialog that only its buttons close. While one is open, no other is.
 * @param {string} title
 * @param {string[]} paragraphs
 * @param {Array<[string, () => void]>} choices The first is the usual one.
 */
function insist(title, paragraphs, choices) {
  if (document.querySelector(".insistent")) return;
  const buttons = choices.map(([label, act], at) =>
    button(label, () => [dialog.remove(), act()], { class: at ? "button" : "button primary" }),
  );
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    {
      class: "insistent",
      role: "alertdialog",
      "aria-label": title,
      onclose: () => dialog.isConnected && dialog.showModal(),
    },
    h(
      "div",
      { class: "dialog-body" },
      h("h2", {}, title),
      paragraphs.map((text) => text && h("p", {}, text)),
      h("div", { class: "row" }, buttons),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}
