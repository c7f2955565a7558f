// The analysis board: step through a finished round, and see what each decision cost.

import { Board } from "../board/board.js";
import { cardOf } from "../cards/names.js";
import { get, post } from "../lib/api.js";
import { loadStyles, patch } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { announce, report, toast } from "../lib/notices.js";
import { bar, button } from "../lib/widgets.js";
import { opener } from "./review-opener.js";
import { sidePanel, verdictPanel } from "./review-panels.js";
import { eye, keyTarget, strip } from "./review-strip.js";

/** A longer match has each round reviewed only when it is looked at. */
const MOST_ROUNDS_AT_ONCE = 30;
const RETRY_MS = 700;

/**
 * What is on show.
 * @typedef {object} Study
 * @property {Comet.MatchToReview} match
 * @property {number} round From 1.
 * @property {number} seat
 * @property {Comet.Replay} replay
 * @property {Map<number, Comet.ReviewSnapshot>} reviews The seat's, by round, as far as they are worked out.
 * @property {number[]} wanted The rounds that are being reviewed.
 * @property {number} at How many moves have been made.
 * @property {boolean} open Whether all hands are shown.
 * @property {boolean} warming Whether the coach is still getting ready.
 * @property {string | null} trouble Why the review has stopped.
 */
/**
 * @typedef {object} Controls
 * @property {(at: number) => void} go
 * @property {(round: number, seat: number) => void} turnTo
 * @property {(open: boolean) => void} setOpen
 */

/** @type {import("../main.js").Page} */
export async function show(root, [id, round]) {
  await Promise.all(["review", "swings"].map(loadStyles));
  if (!id) return opener(root);
  const screen = new ReviewScreen(root, encodeURIComponent(id));
  await screen.start(Number(round) || 1);
  return () => screen.close();
}

class ReviewScreen {
  /** @type {Study | null} */
  #study = null;
  #board = new Board(
    () => {},
    () => (toast("this is a replay: to try another move, choose “Go on from here”"), true),
  );
  /** Counts what has been asked for, so that a late answer to an earlier request is dropped. */
  #request = 0;
  #jumps = 0;
  #root;
  #id;

  /**
   * @param {HTMLElement} root
   * @param {string} id
   */
  constructor(root, id) {
    this.#root = root;
    this.#id = id;
  }

  /** @param {number} round */
  async start(round) {
    /** @type {Comet.MatchToReview} */
    const match = await get(`reviews/${this.#id}`);
    await this.#load(match, round, match.seat);
    document.addEventListener("keydown", this.#onKey);
  }

  close() {
    this.#request++;
    document.removeEventListener("keydown", this.#onKey);
  }

  /** @type {Controls} */
  #controls = {
    go: (at) => {
      const study = this.#study;
      if (!study || at === study.at) return;
      if (at !== study.at + 1) this.#jumps++;
      study.at = at;
      this.#draw();
      const decision = decisionAt(study);
      if (decision) announce(decision.remark);
    },
    turnTo: (round, seat) => this.#study && this.#load(this.#study.match, round, seat).catch(report),
    setOpen: (open) => {
      if (this.#study) this.#study.open = open;
      this.#draw();
    },
  };

  #onKey = (/** @type {KeyboardEvent} */ event) => {
    const target = this.#study && keyTarget(this.#study, event);
    if (typeof target !== "number") return;
    event.preventDefault();
    this.#controls.go(target);
  };

  /**
   * @param {number} round
   * @param {number} seat
   * @param {string} what
   */
  #path(round, seat, what) {
    return `reviews/${this.#id}/rounds/${round}/seats/${seat}/${what}`;
  }

  /**
   * @param {Comet.MatchToReview} match
   * @param {number} round
   * @param {number} seat
   */
  async #load(match, round, seat) {
    const request = ++this.#request;
    const replay = await get(this.#path(round, seat, "replay"));
    if (request !== this.#request || !this.#root.isConnected) return;
    const before = this.#study;
    const all = Array.from({ length: match.rounds }, (_, index) => index + 1);
    this.#study = {
      match,
      round,
      seat,
      replay,
      reviews: before?.seat === seat ? before.reviews : new Map(),
      wanted: [round, ...(match.rounds > MOST_ROUNDS_AT_ONCE ? [] : all.filter((other) => other !== round))],
      at: before?.round === round ? before.at : 0,
      open: before?.open ?? false,
      warming: false,
      trouble: null,
    };
    history.replaceState(null, "", `#/review/${this.#id}/${round}`);
    this.#draw();
    this.#reviewAll(this.#study, request);
  }

  /**
   * @param {Study} study
   * @param {number} request
   */
  async #reviewAll(study, request) {
    const next = () => request === this.#request && !study.trouble && study.wanted.find((n) => !study.reviews.has(n));
    for (let round = next(); round; round = next()) {
      try {
        const review = await get(this.#path(round, study.seat, "review"));
        study.warming = !review;
        if (review) study.reviews.set(round, review);
      } catch (error) {
        study.trouble = error instanceof Error ? error.message : String(error);
      }
      if (request === this.#request) this.#draw();
      if (study.warming) await new Promise((done) => setTimeout(done, RETRY_MS));
    }
  }

  /**
   * @param {Study} study
   * @param {number} moves
   */
  async #practise({ round, seat }, moves) {
    /** @type {Comet.NewTable} */
    const table = await post(this.#path(round, seat, "practice"), { after_moves: moves });
    location.hash = `#/t/${table.code}`;
  }

  #draw() {
    const study = this.#study;
    if (!study) return;
    const { match, round, seat, replay, at, open } = study;
    const frame = replay.frames[at];
    const decision = decisionAt(study);
    const turn = (/** @type {"back" | "forward"} */ way, /** @type {string} */ label, /** @type {number} */ to) => {
      const possible = to >= 1 && to <= match.rounds;
      const onclick = () => possible && this.#controls.turnTo(to, seat);
      return match.rounds > 1 && iconButton(way, label, { onclick, "aria-disabled": !possible, "data-repeats": true });
    };
    patch(
      this.#root,
      bar(
        `Round ${round}${match.rounds > 1 ? ` of ${match.rounds}` : ""}`,
        open ? "Hindsight: all hands open" : `Review, as ${replay.seats[seat].name} saw it`,
        eye(open, () => this.#controls.setOpen(!open)),
        turn("back", "Previous round", round - 1),
        turn("forward", "Next round", round + 1),
      ),
      this.#board.element,
      strip(study, this.#controls.go),
    );
    const practise = (/** @type {string} */ label, /** @type {number} */ moves) =>
      button(label, () => this.#practise(study, moves).catch(report), { key: label });
    const { result, turn: mover } = frame.round;
    this.#board.show({
      id: `${round}/${seat}/${this.#jumps}`,
      round: frame.round,
      seats: replay.seats,
      log: replay.log.slice(0, frame.told),
      you: seat,
      totals: replay.totals.map((total, number) => total + (result?.winner === number ? result.points : 0)),
      prompt: result
        ? "The round is over"
        : `Move ${at + 1}: ${mover === seat ? "you" : replay.seats[mover].name} to play`,
      actions: [practise("Play this deal again", 0), !result && practise("Go on from here", at)],
      tags: decision ? tags(decision) : {},
      advice: decision && verdictPanel(decision, frame.round.piles.length),
      openHands: open || result ? frame.hands : undefined,
      side: sidePanel(study, this.#controls),
    });
  }
}

/** @param {Study} study */
function decisionAt({ reviews, round, at }) {
  return reviews.get(round)?.decisions.find((decision) => decision.after_moves === at);
}

/** @param {Comet.DecisionSnapshot} decision */
function tags({ played, rival, points_lost }) {
  return { ...(rival && points_lost ? { [cardOf(rival.move)]: "Better" } : {}), [cardOf(played.move)]: "Played" };
}
