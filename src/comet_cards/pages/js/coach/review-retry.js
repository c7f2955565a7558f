// A mistake of one's own as a puzzle: the same position, with no marks on it.

import { Board } from "../board/board.js";
import { cardOf } from "../cards/names.js";
import { get, post } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { announce, report, toast } from "../lib/notices.js";
import { t, tc } from "../lib/text.js";
import { button, primary } from "../lib/widgets.js";
import { coachSays } from "./review-board.js";
import { sceneOf } from "./review-source.js";
import { explanation, lessonLink, mark, moveChip, working } from "./review-words.js";

/**
 * @param {HTMLElement} root
 * @param {import("./review-source.js").Review} review
 * @param {number} round
 * @param {number} moves Made before the mistake.
 */
export async function showRetry(root, review, round, moves) {
  const replay = await get(review.path(round, "replay"));
  const board = new Board((move) => play(move).catch(report));
  board.element.classList.add("reviewing");
  /** @type {(Comet.RetryVerdict & {move: string}) | null} */
  let tried = null;
  let judging = false;
  let revealed = false;
  const mistake = () => review.mistakes(round).find((one) => one.after_moves === moves);
  const isOver = () => revealed || Boolean(tried?.is_right);
  const load = () => review.load([round], draw);

  /** @param {string} move */
  async function play(move) {
    if (judging || isOver() || !mistake()) return;
    judging = true;
    const asked = post(review.path(round, "retry"), { after_moves: moves, move });
    const verdict = /** @type {Comet.RetryVerdict} */ (await asked.finally(() => (judging = false)));
    tried = { ...verdict, move };
    draw();
    announce(verdict.title, verdict.text);
  }

  async function goOn() {
    for (const later of review.roundsLike(round).filter((each) => each >= round)) {
      await review.load([later], () => {});
      const next = review.mistakes(later).find((one) => later > round || one.after_moves > moves);
      if (!root.isConnected) return;
      if (review.trouble) return toast(review.trouble);
      if (next) return location.replace(review.address(later, next.after_moves, "retry"));
    }
    location.replace(review.address(0));
    toast(t("That was the last of your mistakes."));
  }

  /** @param {Comet.DecisionSnapshot} decision */
  function words(decision) {
    const { piles } = review.match;
    const line = h("p", {}, h("a", { href: review.address(round, moves, "line") }, t("Better line")));
    if (revealed) return [...explanation(decision, piles), line];
    const heading = tried
      ? [mark(tried.is_right ? "best" : "mistake"), h("strong", {}, tried.title), moveChip(tried.move, piles)]
      : [
          h("strong", {}, t("Find a better move")),
          h("span", { class: "labelled" }, tc("label of a move", "Played"), " ", moveChip(decision.played.move, piles)),
        ];
    return [
      h("p", { class: "verdict" }, heading),
      h("p", {}, tried ? tried.text : decision.remark),
      isOver() && [lessonLink(decision), line],
    ];
  }

  /** @param {Comet.DecisionSnapshot} decision */
  function actions({ idea }) {
    if (isOver())
      return [
        primary([t("Next mistake"), icon("forward")], goOn, { key: "next" }),
        h("a", { class: "button", href: idea ? `#/lessons/${idea.key}/practice` : "#/puzzles/hard" }, t("Practise")),
      ];
    return [
      replay.frames[moves].round.hand?.moves.includes("pass") &&
        primary(t("Pass"), () => play("pass").catch(report), { key: "pass" }),
      button(t("Show the answer"), () => ((revealed = true), draw()), { key: "answer" }),
    ];
  }

  /**
   * A preview of the run just tried would hide what the coach says about it.
   * @param {Comet.HandSnapshot} hand
   */
  function untried(hand) {
    const runs = Object.entries(hand.runs).filter(([card]) => card !== cardOf(tried?.move ?? ""));
    return { ...hand, runs: Object.fromEntries(runs) };
  }

  function draw() {
    const decision = mistake();
    if (review.rounds.has(round) && !decision) return location.replace(review.address(round, moves));
    const place = review.place(round, moves);
    const scene = sceneOf(replay, Math.min(moves, replay.frames.length - 1), review.seat);
    const { hand } = scene.round;
    if (hand) scene.round = { ...scene.round, hand: isOver() ? { ...hand, moves: [], runs: {} } : untried(hand) };
    patch(root, review.bar(round, t("Retry"), place, board.ledgerButton()), board.element);
    board.show({
      ...scene,
      id: "retry",
      prompt: isOver() ? "" : scene.prompt,
      asked: Boolean(decision) && !isOver(),
      actions: decision && (() => actions(decision)),
      tags: revealed && decision?.rival ? { [cardOf(decision.rival.move)]: tc("label of a move", "Better") } : {},
      advice: () => coachSays(decision ? words(decision) : working(review, load)),
    });
  }

  draw();
  load();
}
