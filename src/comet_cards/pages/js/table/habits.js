// Keeps a table in step with how this browser's player likes to play.

import { noteFinishedRound, prefs } from "../lib/prefs.js";
import { t } from "../lib/text.js";

/** Whether the player has yet to hear that their forced cards now play themselves. It outlasts a visit to the review. */
let owesNews = false;

export class Habits {
  /** The step at which they are told. @type {string | null} */
  #toldAt = null;
  #send;

  /** @param {import("./screen.js").Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {Comet.TableSnapshot} table */
  follow({ round, plan, step, private: isAlone, waiting }) {
    if (!round?.hand || !plan) return;
    const { seat } = round.hand;
    // Practice and undo can begin at a question about the Comet, which must not then be answered for the player.
    const isMidRun = waiting === "person" && round.lead_pile === null;
    if (isAlone && !plan.moments && !isMidRun) this.#send({ type: "plan", seat, moments: true });
    if (round.result && !prefs.finishedRound) {
      noteFinishedRound();
      owesNews = isAlone && prefs.autoplay && !plan.autoplay;
      if (owesNews) this.#send({ type: "plan", seat, autoplay: true });
    } else if (!round.result && owesNews && waiting === "person") [owesNews, this.#toldAt] = [false, step];
  }

  /**
   * What to say of a habit that has changed. It stays until the player has made their first choice of the next round.
   * @param {Comet.TableSnapshot} table
   */
  news({ step, plan, pace }) {
    const isDue = (owesNews || step === this.#toldAt) && plan?.autoplay && pace !== "tap";
    return isDue ? t("Forced cards now play themselves. To tap them yourself, press the fast-forward button.") : "";
  }
}
