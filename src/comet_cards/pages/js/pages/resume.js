// The first page's ways back to a match. They are offered before the application is ready, and corrected once it is.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { kept } from "../relay/kept.js";
import { codeAsLeft, forgetAsLeft } from "../table/as-left.js";
import { lastLobby } from "../table/last-lobby.js";

/** @param {Element | null} holder */
export async function offerToResume(holder) {
  const [{ joined }, lobby] = [kept(), lastLobby()];
  if (joined?.isOpen) holder?.append(link(joined.code, t("Back to the family table")));
  if (lobby) holder?.append(link(lobby, joined?.isOpen ? t("Back to your own table") : t("Back to the family table")));
  const left = codeAsLeft();
  const own = link(left ?? "", t("Continue your game"));
  if (left) holder?.append(own);
  const [game] = await get("games?over=false&limit=1").catch(() => []);
  if (game?.code !== left && holder?.isConnected) forgetAsLeft(left);
  if (!game?.summary || game.code === lobby) return own.remove();
  own.setAttribute("href", `#/t/${game.code}`);
  if (!left) holder?.append(own);
}

/**
 * @param {string} code
 * @param {string} label
 */
function link(code, label) {
  return h("a", { class: "button large", href: `#/t/${code}` }, label);
}
