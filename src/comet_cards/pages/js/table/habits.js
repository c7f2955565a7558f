// Keeps a table in step with how this browser's player likes to play.

import { noteFinishedRound, prefs } from "../lib/prefs.js";
import { t } from "../lib/text.js";

export class Habits {
  /** Whether the player has yet to hear that their forced cards now play themselves. */
  #owesNews = false;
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
      this.#owesNews = isAlone && prefs.autoplay && !plan.autoplay;
      if (this.#owesNews) this.#send({ type: "plan", seat, autoplay: true });
    } else if (!round.result && this.#owesNews && waiting === "person") [this.#owesNews, this.#toldAt] = [false, step];
  }

  /**
   * What to say of a habit that has changed. It stays until the player has made their first choice of the next round.
   * @param {Comet.TableSnapshot} table
   */
  news({ step, plan, pace }) {
    const isDue = (this.#owesNews || step === this.#toldAt) && plan?.autoplay && pace !== "tap";
    return isDue ? t("Forced cards now play themselves. To tap them yourself, press the fast-forward button.") : "";
  }
}
