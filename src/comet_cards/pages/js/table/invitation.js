// The link, the QR code and the short code by which other devices join.

import { get, post } from "../lib/api.js";
import { copyButton } from "../lib/copy.js";
import { h, patch, withNodes } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { explain, report } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { button, menu } from "../lib/widgets.js";
import { spacedCode } from "../lib/words.js";

/** Fired on the window once the server has been opened to the local network. */
export const SHARED = "comet-shared";

/** Open the server to the local network. */
export function invitePhones() {
  return post("share").then(() => dispatchEvent(new Event(SHARED)), report);
}

/**
 * @param {string} page Where the links lead, such as "t/BCDFGH".
 * @returns {Promise<Comet.Invitation>}
 */
export function invitationTo(page) {
  return get(`invitation?page=${page}`);
}

/**
 * A panel that fills itself in. Keep it, rather than making one at each update.
 * @param {string} page Where the link leads, such as "t/BCDFGH".
 * @param {string} [code] A code that can be typed on the first page.
 */
export function invitationPanel(page, code) {
  const panel = h("div", { class: "invitation", key: "invitation" });
  /** @returns {Promise<void>} */
  const load = () =>
    invitationTo(page).then(
      (invitation) => draw(invitation, 0),
      (error) => lookAgain(explain(error)),
    );
  const lookAgain = (/** @type {string} */ why) => patch(panel, h("p", {}, why), button(t("Look again"), load));

  /**
   * @param {Comet.Invitation} invitation
   * @param {number} chosen
   * @returns {void}
   */
  function draw(invitation, chosen) {
    const { links } = invitation;
    if (!invitation.shared) {
      const invite = button([icon("phone"), t("Invite phones")], invitePhones, {
        class: "button primary",
      });
      const note = t("Only this computer can reach Comet now. Inviting phones opens it to your local network.");
      return patch(panel, h("p", { class: "note" }, note), invitation.may_share && invite);
    }
    if (!links.length) return lookAgain(t("This computer is on no network. Join the Wi-Fi, then look again."));
    const link = links[chosen];
    const addresses = links.map((each, at) => /** @type {[string, string]} */ ([String(at), each.address]));
    patch(
      panel,
      h("img", { class: "qr", src: link.qr, alt: t("QR code of the link"), width: 200, height: 200 }),
      h(
        "div",
        { class: "invitation-words" },
        h(
          "p",
          {},
          code
            ? withNodes(t("Scan this with a phone’s camera, or open {address} and type the code"), {
                address: h("strong", {}, link.address),
              })
            : t("Scan this with a phone’s camera."),
        ),
        code && h("p", { class: "code" }, spacedCode(code)),
        h(
          "div",
          { class: "row" },
          h("input", { readonly: true, value: link.url, "aria-label": t("Link") }),
          copyButton(),
        ),
        links.length > 1 &&
          h(
            "div",
            {},
            h("p", { class: "note" }, t("If phones cannot open it, try another address:")),
            menu(t("Address"), addresses, String(chosen), (at) => draw(invitation, Number(at))),
          ),
      ),
    );
  }

  addEventListener(SHARED, load, { once: true });
  load();
  return panel;
}
