// A pad as the server last showed it: kept fresh by asking, and changed one request at a time.

import { get, post } from "../lib/api.js";
import { explain } from "../lib/notices.js";
import { t } from "../lib/text.js";

const ASK_EVERY_MS = 1000;

export class PadLink {
  /** Why the pad may be out of date, if it may be. */
  trouble = "";
  gone = false;
  #busy = false;
  #closed = false;
  #changed;

  /**
   * @param {Comet.PadSnapshot} pad
   * @param {() => void} changed
   */
  constructor(pad, changed) {
    this.pad = pad;
    this.#changed = changed;
    this.#follow();
  }

  get editable() {
    return this.pad.mine && !this.gone;
  }

  close() {
    this.#closed = true;
  }

  /**
   * Ask for a change. The second half of a double tap is not sent, and the server refuses a change
   * to any revision but the latest.
   * @param {string} path
   * @param {unknown} body
   * @param {{made?: () => void, revision?: number}} options `made` is called before the page is redrawn.
   */
  async change(path, body, { made, revision = this.pad.revision }) {
    if (this.#busy) return;
    this.#busy = true;
    try {
      const pad = await post(`pads/${this.pad.code}/${path}?revision=${revision}`, body);
      made?.();
      if (pad) this.#take(pad, "");
    } finally {
      this.#busy = false;
    }
  }

  async #follow() {
    while (!this.gone) {
      await new Promise((done) => setTimeout(done, ASK_EVERY_MS));
      if (this.#closed) return;
      if (document.hidden) continue;
      try {
        /** @type {Comet.PadNews} */
        const { pad, gone } = await get(`pads/${this.pad.code}/news?revision=${this.pad.revision}`);
        if (this.#busy || this.#closed) continue;
        this.gone = gone;
        this.#take(pad ?? this.pad, gone ? t("This pad has been deleted.") : "");
      } catch (error) {
        this.#take(this.pad, explain(error));
      }
    }
  }

  /**
   * @param {Comet.PadSnapshot} pad
   * @param {string} trouble
   */
  #take(pad, trouble) {
    const isNewer = pad.revision > this.pad.revision;
    if (!isNewer && trouble === this.trouble) return;
    if (isNewer) this.pad = pad;
    this.trouble = trouble;
    this.#changed();
  }
}
