// Text to send to someone else.

import { get } from "../lib/api.js";
import { copyButton } from "../lib/copy.js";
import { h } from "../lib/dom.js";
import { linkTo } from "../lib/links.js";
import { t } from "../lib/text.js";
import { button, halves } from "../lib/widgets.js";
import { isServed } from "../transport/site.js";

/** The address at which others can open this Comet, up to the "#", or null if only this computer can. */
export async function sharedAddress() {
  if (!isServed || !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname)) return linkTo();
  const invitation = await get("invitation?page=daily/today");
  return (invitation.shared && invitation.links[0]?.url.split("#")[0]) || null;
}

/**
 * The text itself, with buttons to copy it and, where the browser can, to pass it to another app.
 * @param {string} label
 * @param {string} text
 */
export function shareBox(label, text) {
  const send = () => navigator.share({ text }).catch(() => {});
  return h(
    "div",
    { class: "share-box", key: text },
    h("textarea", { readonly: true, rows: 4, "aria-label": label }, text),
    halves(copyButton({ class: "button primary" }), "share" in navigator && button(t("Send…"), send)),
  );
}
