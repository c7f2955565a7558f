// The score pad: "#/pad" starts one, and "#/pad/CODE" keeps or follows one.

import { get } from "../lib/api.js";
import { h, loadStyles, patch } from "../lib/dom.js";
import { announce, toast } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { keepAwake } from "../lib/wake.js";
import { page } from "../lib/widgets.js";
import { Unanswered } from "../transport/transports.js";
import { Entry } from "./entry.js";
import { PadLink } from "./link.js";
import { overview, situation } from "./overview.js";
import { showStart } from "./start.js";

/** @type {import("../main.js").Page} */
export async function show(root, [code]) {
  const [pad] = await Promise.all([code && firstSight(root, code), loadStyles("pad")]);
  if (!pad) return showStart(root);

  const link = new PadLink(pad, changed);
  const entry = new Entry(link, draw);
  let said = situation(link.pad);
  let wasEntering = false;
  let { successor } = link.pad;

  function changed() {
    if (link.pad.successor && !successor) location.hash = `#/pad/${link.pad.successor}`;
    ({ successor } = link.pad);
    const dropped = entry.dropIfOvertaken();
    if (dropped) toast(dropped);
    if (said !== situation(link.pad)) announce((said = situation(link.pad)));
    draw();
  }

  function travelled() {
    entry.dropIfUntouched();
    draw();
  }

  function draw() {
    if (!root.isConnected) return;
    patch(root, entry.isOpen ? entry.page() : overview(link, entry, draw));
    if (wasEntering === entry.isOpen) return;
    wasEntering = entry.isOpen;
    scrollTo(0, 0);
    root.querySelector("h1")?.focus();
  }

  changed();
  scrollTo(0, 0);
  addEventListener("popstate", travelled);
  const letSleep = keepAwake();
  return () => {
    removeEventListener("popstate", travelled);
    letSleep();
    link.close();
  };
}

/**
 * The pad, once its host answers. A phone that has just sent the link is often still in another app.
 * @param {HTMLElement} root
 * @param {string} code
 */
async function firstSight(root, code) {
  for (;;) {
    try {
      return await get(`pads/${encodeURIComponent(code)}`);
    } catch (error) {
      if (!(error instanceof Unanswered && root.isConnected)) throw error;
      patch(root, page(t("Score pad"), h("p", { class: "note", role: "status" }, error.message)));
    }
  }
}
