// What the static site says about itself: how far it has loaded, whether it would work offline, and any trouble.

import { h, patch } from "../lib/dom.js";
import { locale, t } from "../lib/text.js";
import { button } from "../lib/widgets.js";

/** The share of the bar that downloading fills. Starting Python takes the rest. */
const DOWNLOAD_SHARE = 0.9;
const FAILURE_SHOWN_MS = 15_000;
const KEPT_SHOWN_MS = 5000;

const loading = h("aside", { class: "loading" });
let shownPercent = -1;
let failureTimer = 0;

const keepingBar = h("aside", { class: "loading keeping" });
let hasShownKeeping = false;
/** Says, at the foot of the first page, whether Comet would start with no network. */
export const offlineNote = h("p", { class: "note", key: "offline" });

/** @param {Offline.Progress | null} progress */
export function showProgress(progress) {
  clearTimeout(failureTimer);
  if (!progress) return loading.remove();
  if (progress.failed) failureTimer = setTimeout(() => loading.remove(), FAILURE_SHOWN_MS);
  const share = (progress.downloaded ?? 0) * DOWNLOAD_SHARE;
  const trouble = progress.failed
    ? t("The stronger bots and the coach could not start. Close other apps to free memory. Comet will try again.")
    : progress.stalled && t("The download has stopped. Check your connection.");
  const percent = trouble ? NaN : Math.round(100 * share);
  if (percent === shownPercent && loading.isConnected) return;
  shownPercent = percent;
  const label = trouble || t("Getting Comet ready");
  const figure = new Intl.NumberFormat(locale(), { style: "percent" }).format(share);
  patch(
    loading,
    h("span", { role: "status" }, label),
    !trouble && [
      h("progress", { max: 100, value: percent, "aria-label": label }),
      h("span", { class: "number", "aria-hidden": true }, figure),
    ],
  );
  if (!loading.isConnected) document.body.append(loading);
}

/**
 * Say how far the site has been kept for offline play. The first fetching of a visit also has a bar, up to its outcome.
 * @param {"fetching" | "ready" | "failed"} state
 */
export function showKeeping(state) {
  const label = {
    fetching: t("Saving Comet for offline play"),
    ready: t("Comet is ready for offline play."),
    failed: t("Comet could not be saved for offline play, so it needs a connection to start."),
  }[state];
  offlineNote.textContent = label;
  patch(
    keepingBar,
    h("span", { role: "status" }, label),
    state === "fetching" && h("progress", { "aria-label": label }),
  );
  if (state !== "fetching") setTimeout(() => keepingBar.remove(), KEPT_SHOWN_MS);
  else if (!hasShownKeeping) document.body.append(keepingBar);
  hasShownKeeping ||= keepingBar.isConnected;
}

/**
 * @param {"full" | "refused" | "lost" | "failed"} trouble
 * @param {(save: boolean) => void} chosen
 */
export function askAboutStorage(trouble, chosen) {
  const causes = {
    full: t("This browser has no room left for Comet. What was saved before is safe. Free some space, then try again."),
    refused: t(
      "This browser does not let Comet store anything. That is usual in a private window, or where cookies are blocked.",
    ),
    failed: t("The browser could not store the last change. What was saved before is safe."),
    lost: t("The browser has lost touch with its storage. Reload to go on from the last move that you saw."),
  };
  insist(
    t("Your games cannot be saved"),
    [causes[trouble], t("You can play on, but what you play will be lost when this page closes.")],
    [
      trouble === "lost" ? [t("Reload"), () => location.reload()] : [t("Try again"), () => chosen(true)],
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
  const advice =
    "WebAssembly" in globalThis
      ? t("Check your connection, and close other apps to free memory. Your saved games have not been touched.")
      : t(
          "This browser has WebAssembly turned off, as Lockdown Mode does. Allow it for this site, or use another browser.",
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
