// The dialog that turns finished rounds into a link for a friend.

import { askName } from "../forms/players.js";
import { post } from "../lib/api.js";
import { h, loadStyles } from "../lib/dom.js";
import { linkTo } from "../lib/links.js";
import { report } from "../lib/notices.js";
import { remember } from "../lib/prefs.js";
import { t } from "../lib/text.js";
import { note, openDialog } from "../lib/widgets.js";
import { shareBox, sharedAddress } from "./sharing.js";

/**
 * @param {string} matchId
 * @param {number} seat
 * @param {number | null} round From 1, or null for the whole match.
 */
export function openChallenge(matchId, seat, round) {
  return challengeDialog((name) => post(`games/${matchId}/challenges`, { name, seat, round }));
}

/**
 * @param {(name: string) => Promise<Comet.NewChallenge>} make
 * @param {string | null} [challenger] Who is being answered, if the link takes a result back to them.
 */
export function challengeDialog(make, challenger) {
  let link = "";
  let isDaily = false;

  /** @param {string} name */
  async function makeLink(name) {
    const [{ code, day }, address] = await Promise.all([make(name), sharedAddress()]);
    remember({ name: name.trim() });
    link = `${address ?? linkTo()}#/challenge/${code}`;
    isDaily = day !== null;
  }

  return loadStyles("duplicate").then(() => {
    const dialog = openDialog(challenger ? t("Send your result back") : t("Challenge a friend"), () => [
      h(
        "p",
        {},
        challenger
          ? t("Send this link to {name}, who then sees both results.", { name: challenger })
          : t("Your friend gets your cards, your seat and your opponents, and then sees both results."),
      ),
      isDaily &&
        !challenger &&
        h("p", {}, t("This is a daily deal, so the link holds all five rounds of your first try.")),
      link
        ? [
            shareBox(t("Link"), link),
            note(
              t(
                "If your friend cannot open this address, they can paste the link into the daily deal’s page in any other Comet.",
              ),
            ),
          ]
        : askName(t("Make the link"), (name) => makeLink(name).then(dialog.redraw, report)),
    ]);
  }, report);
}
