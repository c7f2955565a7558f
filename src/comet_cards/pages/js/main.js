// Shows the page that the address names. Pages live after the "#", so any sub-path serves them all.

import { welcome } from "./lib/api.js";
import { h, patch } from "./lib/dom.js";
import "./lib/prefs.js";
import { button, page } from "./lib/widgets.js";
import { sentence } from "./lib/words.js";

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
  learn: () => import("./coach/tutorial.js"),
  puzzles: () => import("./coach/puzzles.js"),
  review: () => import("./coach/review.js"),
  results: () => import("./coach/results.js"),
  pad: () => import("./pad/screen.js"),
  settle: () => import("./pad/settle.js"),
};

/** @type {Promise<void | (() => void)>} */
let shown = Promise.resolve();

function route() {
  const [name = "", ...parts] = location.hash.split("/").slice(1);
  const root = h("div", { id: "app" });
  shown.then((leave) => leave?.());
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  document.getElementById("app")?.replaceWith(root);
  shown = open(root, name, parts);
}

/**
 * @param {HTMLElement} root
 * @param {string} name
 * @param {string[]} parts
 */
async function open(root, name, parts) {
  try {
    const [module] = await Promise.all([PAGES[Object.hasOwn(PAGES, name) ? name : ""](), welcome()]);
    const leave = await module.show(root, parts);
    if (document.activeElement === document.body) root.querySelector("h1")?.focus();
    return leave;
  } catch (error) {
    const cause = sentence(error instanceof Error ? error.message : String(error));
    patch(
      root,
      page(
        "That did not work",
        h(
          "section",
          { class: "panel" },
          h("p", { role: "alert" }, cause),
          button("Try again", () => location.reload()),
        ),
      ),
    );
  }
}

addEventListener("hashchange", route);
route();
