// News that stays above the table until it is answered, or is no longer true.

import { h, keepingNames } from "../lib/dom.js";
import { explain } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { button, primary } from "../lib/widgets.js";
import { listed, sentence } from "../lib/words.js";
import { kept } from "../relay/kept.js";
import { carryOnButton } from "../relay/rounds.js";
import { canInvite, isInvitation, isServed } from "../transport/site.js";
import { ownSeats, standInButton } from "./controls.js";
import { invitationTo, invitePhones } from "./invitation.js";

/** @typedef {import("./screen.js").Send} Send */

export class Banners {
  #unshared = false;
  #unreachable = "";
  #knowsOfVisitor = false;
  #send;
  #redraw;
  #showPeople;

  /**
   * @param {Send} send
   * @param {() => void} redraw
   * @param {(toInvite: boolean) => void} showPeople
   */
  constructor(send, redraw, showPeople) {
    this.#send = send;
    this.#redraw = redraw;
    this.#showPeople = showPeople;
  }

  /**
   * Learn whether guests can come. After a restart a server may listen on its machine alone, and a relay may be down.
   * @param {string} code
   */
  async checkSharing(code) {
    this.#unreachable = "";
    this.#unshared = canInvite && !isServed && !isInvitation(code) && !kept().invited[`t/${code}`];
    if (!isServed && !kept().invited[`t/${code}`]) return;
    const invitation = await invitationTo(`t/${code}`).catch((error) => void (this.#unreachable = explain(error)));
    this.#unshared = Boolean(invitation?.may_share && !invitation.shared);
    this.#redraw();
  }

  /**
   * @param {Comet.TableSnapshot} table
   * @param {string | null} lost Null while connected, and else the cause, if one is known.
   */
  draw(table, lost) {
    const shutOut = this.#unshared && table.match && table.seats.some((seat) => seat.away && !seat.stand_in);
    return h(
      "section",
      { class: "banners", key: "banners", "aria-label": t("Notices") },
      shutOut &&
        banner(
          table,
          "unshared",
          t("Phones cannot reach this table."),
          button(t("Invite phones"), () => invitePhones(`t/${table.code}`).then(() => this.#showPeople(true))),
        ),
      !isServed && table.match && this.#unreachable && banner(table, "relay", this.#unreachable),
      lost !== null &&
        banner(table, "offline", lost || t("Reconnecting… Your seat is kept."), carryOnButton(table.code)),
      table.trouble && banner(table, "trouble", sentence(table.trouble)),
      this.#lostSeats(table),
      this.#standIn(table),
      this.#delay(table),
      !table.requests.length && this.#visitor(table),
      requestBanners(table, this.#send),
    );
  }

  /** @param {Comet.TableSnapshot} table */
  #lostSeats(table) {
    if (!table.unseated.length) return null;
    const dismiss = button(t("OK"), () => this.#send({ type: "dismiss" }));
    return banner(
      table,
      "unseated",
      table.unseated.join(" "),
      table.match && button(t("Players"), () => this.#showPeople(false)),
      dismiss,
    );
  }

  /** @param {Comet.TableSnapshot} table */
  #standIn(table) {
    const names = table.seats.filter((seat) => seat.mine && seat.stand_in).map((seat) => seat.name ?? "");
    if (!names.length) return null;
    const back = primary(t("I am back"), () => this.#send({ type: "back" }));
    return banner(table, "stood-in", t("A bot is standing in for {names}.", { names: listed(names) }), back);
  }

  /** @param {Comet.TableSnapshot} table */
  #delay(table) {
    const { delay, round, seats, may_manage, hand_over } = table;
    if (delay !== "too_long" || !round || !may_manage) return null;
    const { name, mine, away } = seats[round.turn];
    if (away || (mine && hand_over === null)) return null;
    const text = t("{name} has not played for half a minute.", { name: name ?? "" });
    return banner(table, "delay", text, standInButton(round.turn, this.#send));
  }

  /** @param {Comet.TableSnapshot} table */
  #visitor(table) {
    const isAlone = ownSeats(table).length === 1 && table.seats.every((seat) => seat.mine || seat.bot);
    if (!table.spectators) this.#knowsOfVisitor = false;
    if (!isAlone || !table.spectators || this.#knowsOfVisitor || !table.match || table.pace === "tap") return null;
    const dismiss = () => {
      this.#knowsOfVisitor = true;
      this.#redraw();
    };
    const text = t(
      "Someone is watching. So that no pause gives your cards away, play now waits only for your leads. Tap the Comet to arm it.",
    );
    return banner(table, "visitor", text, button(t("OK"), dismiss));
  }
}

/**
 * @param {Comet.TableSnapshot} table
 * @param {Send} send
 */
export function requestBanners(table, send) {
  return table.requests.map(({ id, text, mine, to_answer }) => {
    const answer = (/** @type {boolean} */ agree) => () => send({ type: "answer", request: id, agree });
    const buttons = to_answer
      ? [primary(t("Agree"), answer(true)), button(t("No"), answer(false))]
      : mine && button(t("Cancel"), answer(false));
    return buttons && banner(table, `request-${id}`, text, buttons);
  });
}

/**
 * A browser translates no name in it, whether of a player or of someone who asks for a seat.
 * @param {Comet.TableSnapshot} table
 * @param {string} key
 * @param {string} text
 * @param {...import("../lib/dom.js").Child} buttons
 */
function banner({ seats, requests }, key, text, ...buttons) {
  const words = h("p", { role: "alert" }, keepingNames(text, [...seats, ...requests]));
  return h("div", { class: "banner", key }, words, h("div", { class: "row" }, buttons));
}
