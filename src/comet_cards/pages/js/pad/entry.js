// Entering or correcting a round. The application does the sums and gives the reasons.

import { post } from "../lib/api.js";
import { h, withNodes } from "../lib/dom.js";
import { choice, menu, numbered } from "../lib/fields.js";
import { iconButton } from "../lib/icons.js";
import { clearToast, toast } from "../lib/notices.js";
import { readStored, store } from "../lib/storage.js";
import { t, tc } from "../lib/text.js";
import { bar, confirm } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";
import { basisOf, draftKey, newDraft } from "./draft.js";
import { roundScore, tappedHands, typedHands } from "./hands.js";

/** @typedef {import("./draft.js").Draft} Draft */

const ENTERING = "entering a round";

export class Entry {
  /** @type {Draft | null} */
  #draft = null;
  /** @type {Comet.RoundSum | null} */
  #sum = null;
  /** @type {Promise<unknown>} */
  #summing = Promise.resolve();
  #link;
  #redraw;

  /**
   * @param {import("./link.js").PadLink} link
   * @param {() => void} redraw
   */
  constructor(link, redraw) {
    this.#link = link;
    this.#redraw = redraw;
    this.#draft = link.editable ? readStored(draftKey(link.pad.code)) : null;
    if (this.#draft) this.resume();
  }

  /** The entry is a step in the browser's history, so Back returns to the totals, and sets the round aside. */
  get isOpen() {
    return this.#draft !== null && history.state === ENTERING;
  }

  /** The index of the round that is half entered, if one is. */
  get unfinished() {
    return this.#draft && this.#isEdited(this.#draft) ? this.#draft.index : null;
  }

  resume() {
    if (history.state !== ENTERING) history.pushState(ENTERING, "");
  }

  /**
   * @param {number} index
   * @param {number} winner
   */
  open(index, winner) {
    const begin = () => {
      if (this.unfinished !== index) this.#draft = newDraft(this.#link.pad, index, winner);
      this.resume();
      this.#setWinner(winner);
    };
    if (this.unfinished === null || this.unfinished === index) begin();
    else confirmDiscard(begin);
  }

  /** After Back, a round with nothing entered is not worth keeping. */
  dropIfUntouched() {
    if (this.#draft && !this.isOpen && this.unfinished === null) this.#close();
  }

  /** Catch up with the pad. If the round has been entered or changed elsewhere, give the draft up and say why. */
  dropIfOvertaken() {
    const { pad, editable } = this.#link;
    const draft = this.#draft;
    if (!draft) return null;
    if (editable && draft.basis === basisOf(pad, draft.index)) {
      this.#addUp(draft);
      return null;
    }
    this.#close();
    return t("The pad changed while round {number} was open here. This is how it stands now.", {
      number: draft.index + 1,
    });
  }

  page() {
    const draft = /** @type {Draft} */ (this.#draft);
    const { pad, trouble } = this.#link;
    const number = draft.index + 1;
    const title =
      draft.index < pad.rounds.length ? t("Correct round {number}", { number }) : t("Round {number}", { number });
    const losers = pad.names.map((_, seat) => seat).filter((seat) => seat !== draft.winner);
    const hands = { pad, draft, losers, sum: this.#sum };
    const missing = losers.filter((seat) => !written(draft)[seat]);
    const next = missing.find((seat) => draft.typing || seat !== draft.seat);
    const onsubmit = () => {
      if (!missing.length) return this.#save(draft);
      return this.#goTo(draft, missing.includes(draft.seat) ? draft.seat : missing[0]);
    };
    const waiting = missing.includes(draft.seat) && !draft.typing;
    const problem = trouble || this.#sum?.refusal;
    const action =
      waiting || next === undefined
        ? t("Save round")
        : withNodes(t("Next: {name}"), { name: h("bdi", {}, pad.names[next]) });
    return [
      bar(title, "", iconButton("close", t("Cancel"), { onclick: () => this.#cancel(draft) })),
      h(
        "main",
        { class: "entry", key: "entry" },
        h(
          "form",
          { onsubmit, novalidate: true },
          this.#choices(draft),
          draft.typing
            ? typedHands(hands, (seat, total) => this.#editHand(seat, { total }))
            : tappedHands(
                hands,
                (seat) => this.#edit({ seat }),
                (card) => this.#tap(draft.seat, card),
              ),
          h(
            "div",
            { class: "entry-foot", key: "foot" },
            h("p", { class: "refusal", role: "alert" }, problem && sentence(problem)),
            roundScore(hands),
            h("button", { class: "button primary", "aria-disabled": waiting }, h("span", {}, action)),
          ),
        ),
      ),
    ];
  }

  /** @param {Draft} draft */
  #choices(draft) {
    const winners = numbered(this.#link.pad.names.map((name) => t("{name} went out", { name })));
    /** @type {Array<[boolean, string]>} */
    const ways = [
      [false, t("Cards")],
      [true, tc("way to enter hands", "Totals")],
    ];
    return h(
      "div",
      { class: "entry-choices", key: "choices" },
      menu(t("Who went out"), winners, String(draft.winner), (seat) => this.#setWinner(Number(seat))),
      choice(t("Enter the hands as"), ways, draft.typing, (typing) => this.#edit({ typing })),
    );
  }

  /**
   * @param {number} seat
   * @param {string} card
   */
  async #tap(seat, card) {
    const held = () => {
      const hand = this.#draft?.hands[seat];
      return !hand || hand.total ? [] : hand.cards;
    };
    if (held().includes(card)) return this.#editHand(seat, { cards: held().filter((other) => other !== card) });
    if (!this.#sum || this.#sum.barred[card]) await this.#summing; // It may have been freed a moment ago.
    const barred = this.#sum?.barred[card];
    if (barred) return toast(barred);
    clearToast();
    this.#editHand(seat, { cards: [...new Set([...held(), card])], total: "" });
  }

  /**
   * @param {Draft} draft
   * @param {number} seat
   */
  #goTo(draft, seat) {
    if (draft.typing) /** @type {HTMLElement} */ (document.querySelector(`[name="total-${seat}"]`)).focus();
    else if (seat === draft.seat)
      toast(t("First tap the cards left with {name}.", { name: this.#link.pad.names[seat] }));
    else this.#edit({ seat });
  }

  /**
   * @param {number} seat
   * @param {Partial<Draft["hands"][0]>} changes
   */
  #editHand(seat, changes) {
    this.#edit({ hands: this.#draft?.hands.map((hand, at) => (at === seat ? { ...hand, ...changes } : hand)) });
  }

  /** @param {number} winner */
  #setWinner(winner) {
    const draft = /** @type {Draft} */ (this.#draft);
    this.#edit({ winner, seat: winner === draft.seat ? draft.winner : draft.seat });
  }

  /** @param {Partial<Draft>} changes */
  #edit(changes) {
    if (!this.#draft) return;
    this.#draft = { ...this.#draft, ...changes };
    store(draftKey(this.#link.pad.code), this.#draft);
    this.#addUp(this.#draft);
    this.#redraw();
  }

  /** @param {Draft} draft */
  #addUp(draft) {
    const take = (/** @type {Comet.RoundSum} */ sum) => {
      if (draft !== this.#draft) return;
      this.#sum = sum;
      this.#redraw();
    };
    const askAgain = () => (this.#link.mustRefresh = true);
    this.#summing = post(`pads/${this.#link.pad.code}/sum`, entered(draft)).then(take, askAgain);
  }

  /** @param {Draft} draft */
  #save(draft) {
    return this.#link.change(`rounds/${draft.index}`, entered(draft), { made: () => this.#saved(draft) });
  }

  /**
   * Close the entry. If it was edited while the save was on its way, it stays open as a correction.
   * @param {Draft} sent
   */
  #saved(sent) {
    const draft = this.#draft;
    if (!draft) return;
    const isSameRound = draft.index === sent.index;
    if (isSameRound && JSON.stringify(entered(draft)) === JSON.stringify(entered(sent))) return this.#close();
    this.#edit({ basis: basisOf(this.#link.pad, draft.index) });
    if (isSameRound) toast(t("That was saved without your last edit. Save again to add it."));
  }

  /** @param {Draft} draft */
  #cancel(draft) {
    const leave = () => {
      this.#close();
      this.#redraw();
    };
    if (this.#isEdited(draft)) confirmDiscard(leave);
    else leave();
  }

  /** @param {Draft} draft */
  #isEdited(draft) {
    return written(newDraft(this.#link.pad, draft.index, draft.winner)).join() !== written(draft).join();
  }

  #close() {
    const { code } = this.#link.pad;
    if (readStored(draftKey(code))?.basis === this.#draft?.basis) store(draftKey(code), null); // Else it is another tab's.
    if (this.isOpen) history.back();
    this.#draft = this.#sum = null;
    clearToast();
  }
}

/** @param {() => void} discard */
function confirmDiscard(discard) {
  confirm(t("Discard this entry?"), t("What you have just entered will not be saved."), t("Discard"), discard);
}

/** @param {Draft} draft */
function entered(draft) {
  return { winner: draft.winner, hands: written(draft) };
}

/**
 * Each hand as the application reads it.
 * @param {Draft} draft
 */
function written(draft) {
  return draft.hands.map(({ cards, total }) => total || cards.join(" "));
}
