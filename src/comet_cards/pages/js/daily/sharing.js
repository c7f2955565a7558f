// Text to send to someone else.

import { get, welcome } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { button } from "../lib/widgets.js";

/** The address at which others can open this Comet, up to the "#", or null if only this computer can. */
export async function sharedAddress() {
  const here = location.href.split("#")[0];
  if (!["localhost", "127.0.0.1", "[::1]"].includes(location.hostname)) return here;
  if (!(await welcome()).offers.includes("network")) return here;
  /** @type {Comet.Invitation} */
  const invitation = await get("invitation?page=daily/today");
  return (invitation.shared && invitation.links[0]?.url.split("#")[0]) || null;
}

/**
 * The text itself, with buttons to copy it and, where the browser can, to pass it to another app.
 * @param {string} label
 * @param {string} text
 */
export function shareBox(label, text) {
  /** Over plain HTTP there is no clipboard API, but a selection can still be copied. */
  const copy = (/** @type {MouseEvent} */ event) => {
    /** @type {Element} */ (event.target).closest(".share-box")?.querySelector("textarea")?.select();
    toast(document.execCommand("copy") ? t("Copied") : t("The text is selected: copy it from there"));
  };
  const send = () => navigator.share({ text }).catch(() => {});
  return h(
    "div",
    { class: "share-box", key: text },
    h("textarea", { readonly: true, rows: 4, "aria-label": label }, text),
    h(
      "div",
      { class: "row halves" },
      button(t("Copy"), copy, { class: "button primary" }),
      "share" in navigator && button(t("Send…"), send),
    ),
  );
}
