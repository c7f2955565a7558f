// The link, the QR code and the short code by which other devices join.

import { get, post } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { report, toast } from "../lib/notices.js";
import { button, menu } from "../lib/widgets.js";
import { spacedCode } from "../lib/words.js";

/** Fired on the window once the server has been opened to the local network. */
export const SHARED = "comet-shared";

/** Open the server to the local network. */
export function invitePhones() {
  return post("share").then(() => dispatchEvent(new Event(SHARED)), report);
}

/**
 * A panel that fills itself in. Keep it, rather than making one at each update.
 * @param {string} page Where the link leads, such as "t/BCDFGH".
 * @param {string} [code] A code that can be typed on the first page.
 */
export function invitationPanel(page, code) {
  const panel = h("div", { class: "invitation", key: "invitation" });
  const load = () => get(`invitation?page=${page}`).then((invitation) => draw(invitation, 0), report);

  /**
   * @param {Comet.Invitation} invitation
   * @param {number} chosen
   * @returns {void}
   */
  function draw(invitation, chosen) {
    const { links } = invitation;
    if (!invitation.shared) {
      const invite = button([icon("phone"), "Invite phones"], invitePhones, {
        class: "button primary",
      });
      const note =
        "Only this computer can reach Comet now. Inviting phones opens it to your local network until Comet stops.";
      return patch(panel, h("p", { class: "note" }, note), invitation.may_share && invite);
    }
    if (!links.length)
      return patch(
        panel,
        h("p", {}, "This computer is on no network. Join the Wi-Fi, then look again."),
        button("Look again", load),
      );
    const link = links[chosen];
    const addresses = links.map((each, at) => /** @type {[string, string]} */ ([String(at), each.address]));
    patch(
      panel,
      h("img", { class: "qr", src: link.qr, alt: "QR code of the link", width: 200, height: 200 }),
      h(
        "div",
        { class: "invitation-words" },
        h(
          "p",
          {},
          "Scan this with a phone’s camera",
          code ? [", or open ", h("strong", {}, link.address), " and type the code"] : ".",
        ),
        code && h("p", { class: "code" }, spacedCode(code)),
        h(
          "div",
          { class: "row" },
          h("input", { readonly: true, value: link.url, "aria-label": "Link" }),
          button("Copy", copy),
        ),
        links.length > 1 &&
          h(
            "div",
            {},
            h("p", { class: "note" }, "If phones cannot open it, try another address:"),
            menu("Address", addresses, String(chosen), (at) => draw(invitation, Number(at))),
          ),
      ),
    );
  }

  /** Over plain HTTP there is no clipboard API, but a selection can still be copied. */
  function copy() {
    panel.querySelector("input")?.select();
    toast(document.execCommand("copy") ? "Link copied" : "The link is selected: copy it from there");
  }

  addEventListener(SHARED, load, { once: true });
  load();
  return panel;
}
