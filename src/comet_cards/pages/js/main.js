// Shows the page that the address names. Pages live after the "#", so any sub-path serves them all.

import { post, ready } from "./lib/api.js";
import { h, notLoaded, patch } from "./lib/dom.js";
import { greetHost } from "./lib/welcome.js";
import { LANGUAGE_CHANGED, loadLanguage } from "./lib/language.js";
import { addressIn } from "./lib/links.js";
import { clearAnnouncements, explain, report } from "./lib/notices.js";
import { markSaid } from "./lib/once.js";
import { t } from "./lib/text.js";
import { button, page } from "./lib/widgets.js";
import { tableAsLeft } from "./table/as-left.js";

/**
 * Fills `root`, given the parts of the address after the page's name. It may return what to do on leaving.
 * @typedef {(root: HTMLElement, parts: string[]) => Promise<void | (() => void)>} Page
 */

/** @type {Record<string, () => Promise<{show: Page}>>} */
const PAGES = {
  "": () => import("./pages/home.js"),
  setup: () => import("./pages/setup.js"),
  games: () => import("./pages/games.js"),
  t: () => import("./table/screen.js"),
  daily: () => import("./duplicate/daily.js"),
  deals: () => import("./duplicate/deals.js"),
  challenge: () => import("./duplicate/deals.js"),
  learn: () => import("./coach/tutorial.js"),
  lessons: () => import("./coach/lessons.js"),
  puzzles: () => import("./coach/puzzles.js"),
  review: () => import("./coach/review.js"),
  results: () => import("./coach/results.js"),
  pad: () => import("./pad/screen.js"),
  settle: () => import("./pad/settle.js"),
};

const languageLoaded = loadLanguage();
/** @type {Promise<void | (() => void)>} */
let shown = Promise.resolve();

function route() {
  const address = addressIn(location.hash);
  if (address && address !== location.hash) history.replaceState(null, "", address);
  const [name = "", ...parts] = (address ?? "").split("/").slice(1);
  if (name) markSaid("welcome");
  const root = h("div", { id: "app" });
  shown.then((leave) => leave?.());
  clearAnnouncements();
  document.getElementById("app")?.replaceWith(root);
  shown = open(root, Object.hasOwn(PAGES, name) ? name : "", parts);
}

/**
 * @param {HTMLElement} root
 * @param {string} name
 * @param {string[]} parts
 */
async function open(root, name, parts) {
  try {
    const loading = PAGES[name]().catch(() => null);
    await languageLoaded;
    const isShownAtOnce = !name || (name === "t" && tableAsLeft(parts[0]));
    await Promise.all([greetHost(), isShownAtOnce || ready(parts[0])]);
    const module = await loading;
    if (!module) throw notLoaded();
    if (!root.isConnected) return;
    const leave = await module.show(root, parts);
    if (document.activeElement === document.body) root.querySelector("h1")?.focus();
    return leave;
  } catch (error) {
    // Only a reload fetches a script again, but with nothing to load it would leave the browser's own error page.
    const tryAgain = () => post("welcome").then(() => location.reload(), report);
    const cause = h("p", { role: "alert" }, explain(error));
    patch(
      root,
      page(t("That did not work"), h("section", { class: "panel" }, cause, button(t("Try again"), tryAgain))),
    );
  }
}

addEventListener("hashchange", () => {
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  route();
});
addEventListener(LANGUAGE_CHANGED, (event) => event.defaultPrevented || route());
route();
