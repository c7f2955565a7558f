// The link, the QR code and the short code by which other devices join.

import { get, post } from "../lib/api.js";
import { copyButton } from "../lib/copy.js";
import { h, patch, withNodes } from "../lib/dom.js";
import { menu, numbered } from "../lib/fields.js";
import { icon } from "../lib/icons.js";
import { explain, report } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { button, note, primary } from "../lib/widgets.js";
import { spacedCode } from "../lib/words.js";
import { REACH_CHANGED, isServed } from "../transport/site.js";

const hosting = () => import("../relay/hosting.js");

/**
 * Open the server to the local network, or this phone's page to guests through the relay.
 * @param {string} page
 */
export function invitePhones(page) {
  const opening = isServed ? post("share") : hosting().then(({ host }) => host(page));
  return opening.then(() => dispatchEvent(new Event(REACH_CHANGED)), report);
}

/**
 * @param {string} page Where the links lead, such as "t/BCDFGH".
 * @returns {Promise<Comet.Invitation>}
 */
export async function invitationTo(page) {
  return isServed ? get(`invitation?page=${page}`) : (await hosting()).invitationTo(page);
}

/**
 * A panel that fills itself in. Keep it, rather than making one at each update.
 * @param {string} page Where the link leads, such as "t/BCDFGH".
 * @param {{code?: string, atOnce?: boolean}} options A server's first page takes the `code`. With `atOnce`, the player
 *   has asked to invite someone, so a phone does not ask again.
 */
export function invitationPanel(page, { code, atOnce }) {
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
      if (atOnce && !isServed) return void invitePhones(page);
      const invite = primary([icon("phone"), t("Invite phones")], () => invitePhones(page));
      const words = isServed
        ? t("Only this computer can reach Comet now. Inviting phones opens it to your local network.")
        : t("Others can join from their own phones, by a link.");
      return patch(panel, note(words), invitation.may_share && invite);
    }
    if (!links.length) return lookAgain(t("This computer is on no network. Join the Wi-Fi, then look again."));
    const link = links[chosen];
    const addresses = numbered(links.map((each) => each.address));
    patch(
      panel,
      h("img", { class: "qr", src: link.qr, alt: t("QR code of the link"), width: 256, height: 256 }),
      h(
        "div",
        { class: "invitation-words" },
        h(
          "p",
          {},
          code && isServed
            ? withNodes(t("Scan this with a phone’s camera, or open {address} and type the code"), {
                address: h("strong", {}, link.address),
              })
            : isServed
              ? t("Scan this with a phone’s camera.")
              : t("Scan this with a phone’s camera, or send the link."),
        ),
        code && isServed && h("p", { class: "code" }, spacedCode(code)),
        h(
          "div",
          { class: "row" },
          h("input", { readonly: true, value: link.url, "aria-label": t("Link") }),
          copyButton(),
          "share" in navigator && button(t("Send…"), () => navigator.share({ url: link.url }).catch(() => {})),
        ),
        !isServed &&
          code &&
          note(t("The phone that opened this table deals, and so holds every hand. Keep Comet open on it.")),
        links.length > 1 &&
          h(
            "div",
            {},
            note(t("If phones cannot open it, try another address:")),
            menu(t("Address"), addresses, String(chosen), (at) => draw(invitation, Number(at))),
          ),
      ),
    );
  }

  addEventListener(REACH_CHANGED, function again() {
    if (panel.isConnected) load();
    else removeEventListener(REACH_CHANGED, again);
  });
  load();
  return panel;
}
