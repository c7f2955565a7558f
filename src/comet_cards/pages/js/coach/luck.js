// After a match: how much of each player's result was the cards, and how much the play.

import { get } from "../lib/api.js";
import { classes, h, loadStyles, patch } from "../lib/dom.js";
import { explain } from "../lib/notices.js";
import { SOON_MS, poll } from "../lib/poll.js";
import { t, tc } from "../lib/text.js";
import { button, details, note } from "../lib/widgets.js";
import { signed } from "../lib/words.js";

/**
 * A panel that fills itself in. Make it once for a match, and put the same element into every redraw.
 * @param {string} matchId
 * @param {number | null} seat The seat to speak of. With none, each seat gets its sentence.
 * @param {boolean} [isOwn] Whether that seat is the reader's.
 */
export function luckPanel(matchId, seat, isOwn = false) {
  const panel = h("section", { class: "luck", key: `luck ${matchId} ${seat}` });
  const draw = (/** @type {import("../lib/dom.js").Child[]} */ ...content) =>
    patch(panel, h("h2", { key: "title" }, t("Cards or play?")), content);
  const weigh = async () => {
    const [seats] = await Promise.all([
      seat === null ? get(`reviews/${matchId}/luck`) : get(`reviews/${matchId}/luck?seat=${seat}`),
      loadStyles("luck"),
    ]);
    if (seats) draw(account(seats, seat, isOwn ? seat : null));
    return seats ? null : SOON_MS;
  };
  const load = () => {
    draw(h("p", { class: "note", role: "status" }, t("Weighing every choice…")));
    poll(panel, weigh).catch((error) => draw(h("p", { role: "alert" }, explain(error)), button(t("Try again"), load)));
  };
  load();
  return panel;
}

/**
 * @param {Comet.SeatLuck[]} seats
 * @param {number | null} first
 * @param {number | null} you
 */
function account(seats, first, you) {
  const most = Math.max(
    1,
    ...seats.flatMap(({ cards, own_play, others_play }) => [cards, own_play, others_play]).map(Math.abs),
  );
  const part = (/** @type {string} */ label, /** @type {number} */ points) => [
    h("dt", {}, label),
    h("dd", { class: classes(points < 0 && "below"), style: { "--size": Math.abs(points) / most } }, signed(points)),
  ];
  const isYou = (/** @type {number} */ seat) => seat === you && !seats[seat].changed_hands;
  const verdictOf = (/** @type {Comet.SeatLuck} */ { name, verdict }, /** @type {number} */ seat) =>
    h("p", {}, h("strong", {}, h("bdi", {}, isYou(seat) ? t("You") : name)), " ", verdict);
  const rows = seats.map((luck, seat) =>
    h(
      "li",
      {},
      verdictOf(luck, seat),
      h(
        "dl",
        {},
        part(tc("luck of the deal", "Cards"), luck.cards),
        part(isYou(seat) ? t("Your play") : t("Own play"), luck.own_play),
        part(t("Others’ play"), luck.others_play),
      ),
    ),
  );
  return [
    first === null ? seats.map(verdictOf) : h("p", { class: "own" }, seats[first].verdict),
    details(
      t("The figures"),
      h("ul", {}, rows.splice(first ?? 0, 1), rows),
      note(
        t(
          "The figures add up to a player’s margin: the points won, less a share of the other winners’. The coach estimates what the choices cost, going by what each player could see. The rest is the cards.",
        ),
      ),
    ),
  ];
}
