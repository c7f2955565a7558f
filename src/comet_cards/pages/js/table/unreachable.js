// What is shown in place of a table that cannot be joined.

import { h } from "../lib/dom.js";
import { explain } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { page } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";
import { carryOnButton } from "../relay/rounds.js";
import { invitationTo } from "./invitation.js";

/** @param {string | null} trouble Why it has not been found yet, if that is known. */
export function findingTable(trouble) {
  const status = h("p", { role: "status" }, trouble || t("Finding the table…"));
  return page(
    t("Comet"),
    h("section", { class: "panel" }, status, trouble && carryOnButton(location.hash.split("/")[2])),
  );
}

/** @param {string} reason */
export function noTable(reason) {
  return notice(t("No table"), sentence(reason));
}

/**
 * For a socket that has never opened. If a plain call gets through, the fault lies in the browser or on the way.
 * @param {string} code
 */
export async function noConnection(code) {
  const title = t("No connection to the table");
  try {
    const { links } = await invitationTo(`t/${code}`);
    const named = links.map((link) => new URL(link.url)).find((url) => url.hostname.endsWith(".local"));
    return notice(
      title,
      t("This browser reaches Comet, but cannot open the live connection that a table needs."),
      named &&
        named.hostname !== location.hostname && [
          h("p", {}, t("Some browsers need the computer’s name instead of its address.")),
          h("a", { class: "button primary", href: named.href }, t("Try {address}", { address: named.hostname })),
        ],
      h(
        "p",
        {},
        t("Try another browser, or switch off any VPN. A proxy in front of Comet must let WebSockets through."),
      ),
    );
  } catch (error) {
    return notice(title, explain(error));
  }
}

/**
 * @param {string} title
 * @param {string} cause
 * @param {...import("../lib/dom.js").Child} advice
 */
function notice(title, cause, ...advice) {
  const home = h("a", { class: "button", href: "#/" }, t("Back to the start"));
  return page(title, h("section", { class: "panel" }, h("p", { role: "alert" }, cause), advice, home));
}
