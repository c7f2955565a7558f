// A pad as the application last showed it: kept fresh by asking, and changed without doubt about what was saved.

import { get, post } from "../lib/api.js";
import { clearToast, explain, report } from "../lib/notices.js";
import { t } from "../lib/text.js";

/** @typedef {{id: string, path: string, revision: number, made?: () => void, isMade: boolean}} Change */

const ASK_EVERY_MS = 1000;
const PATIENCE_MS = 6000;

export class PadLink {
  /** Why the pad may be out of date, if it may be. */
  trouble = "";
  gone = false;
  /** Set this to have `changed` called after the next try, even if nothing has changed. */
  mustRefresh = false;
  /** Every change that this page has asked for, by what it asked. @type {Map<string, Change>} */
  #changes = new Map();
  /** @type {Change | null} */
  #lastAsked = null;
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
   * Ask for a change, which is refused for any revision but the latest. The pad remembers the id of its last change,
   * so one whose answer is lost is still seen to be made, and a second try at it is no conflict. Nor is an
   * edited try, which takes the first one's place.
   * @template {string} P
   * @param {P} path
   * @param {Comet.Takes<`pads/code/${P}`>} body
   * @param {{made?: () => void, revision?: number}} options `made` is called before the page is redrawn.
   * @returns {Promise<void>}
   */
  async change(path, body, { made, revision = this.pad.revision }) {
    const asked = JSON.stringify([path, body, revision]);
    const id = this.#changes.get(asked)?.id ?? Math.random().toString(36).slice(2);
    const change = (this.#lastAsked = { id, path, revision, made, isMade: false });
    this.#changes.set(asked, change);
    try {
      const address = `pads/${this.pad.code}/${path}?revision=${revision}&change_id=${id}`;
      const sent = /** @type {(path: string, body: unknown) => Promise<Comet.PadSnapshot | null>} */ (post)(
        address,
        body,
      );
      const pad = await inTime(sent, t("There is no answer yet, so this may not be saved. It is safe to try again."));
      this.#take({ pad, gone: pad === null });
    } catch (error) {
      await Promise.race([this.#ask(), pause()]);
      if (change.isMade || change !== this.#lastAsked) return;
      const first = this.#latestOwn();
      if (first?.isMade && first.path === path && first.revision === revision) return this.change(path, body, { made });
      report(error);
    }
  }

  /** This page's change that brought the pad to where it stands, if one did. */
  #latestOwn() {
    return [...this.#changes.values()].find(({ id, path }) =>
      this.gone ? path === "delete" : id === this.pad.change_id,
    );
  }

  async #follow() {
    await pause();
    while (!this.gone && !this.#closed) {
      if (!document.hidden) await this.#ask();
      await pause();
    }
  }

  async #ask() {
    try {
      const news = get(`pads/${this.pad.code}/news?revision=${this.pad.revision}`);
      this.#take(await inTime(news, t("There is no answer, so these scores may be out of date.")));
    } catch (error) {
      this.#take({ pad: null, gone: false }, explain(error));
    }
  }

  /** @param {Comet.PadNews} news */
  #take({ pad, gone }, trouble = gone ? t("This pad has been deleted.") : "") {
    const isNewer = pad !== null && (pad.mine ? pad.revision > this.pad.revision : differ(pad, this.pad));
    if (this.#closed || this.gone || !(isNewer || trouble !== this.trouble || this.mustRefresh)) return;
    if (isNewer) this.pad = pad;
    Object.assign(this, { trouble, gone, mustRefresh: false });
    const own = this.#latestOwn();
    if (own && !own.isMade) {
      own.isMade = true;
      clearToast();
      own.made?.();
    }
    this.#changed();
  }
}

/** A follower's link may lead on to another pad, so its revisions cannot be compared. */
const differ = (/** @type {object} */ one, /** @type {object} */ other) =>
  JSON.stringify(one) !== JSON.stringify(other);

function pause() {
  return new Promise((done) => setTimeout(done, ASK_EVERY_MS));
}

/**
 * @template T
 * @param {Promise<T>} answer
 * @param {string} complaint
 * @returns {Promise<T>}
 */
function inTime(answer, complaint) {
  return Promise.race([answer, new Promise((_, fail) => setTimeout(fail, PATIENCE_MS, new Error(complaint)))]);
}
