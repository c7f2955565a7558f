// The analysis board: step through a finished round, with the coach's verdict on each decision.

import { Board } from "../board/board.js";
import { cardOf } from "../cards/names.js";
import { get } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { announce, report, toast } from "../lib/notices.js";
import { t, tc } from "../lib/text.js";
import { button } from "../lib/widgets.js";
import { figures, mistakeList, playerMenu, roundMenu, stockCards } from "./review-panels.js";
import { sceneOf } from "./review-source.js";
import { Stepper, chart, eye } from "./review-strip.js";
import { roundTitle } from "./review-summary.js";
import { explanation, hasBetter, verdictName, working } from "./review-words.js";

/**
 * @param {HTMLElement} root
 * @param {import("./review-source.js").Review} review
 * @param {number} round
 * @param {number} moves
 */
export async function showBoard(root, review, round, moves) {
  const { match, seat } = review;
  const replay = await get(review.path(round, "replay"));
  const board = replayBoard();
  const stepper = new Stepper(replay.frames.length - 1, moves, review.signal, () => {
    review.remember(round, stepper.at);
    draw();
    const decision = decisionHere();
    if (decision) announce(verdictName(decision), decision.why);
  });
  const decisionHere = () => review.rounds.get(round)?.decisions.find((one) => one.after_moves === stepper.at);
  const load = () => review.load([round], draw);
  const practise = (/** @type {string} */ label, /** @type {number} */ moves) =>
    button(label, () => review.practise(round, moves).catch(report), { key: label });
  let open = false;

  function draw() {
    const { at, go } = stepper;
    const found = review.rounds.get(round);
    const decision = decisionHere();
    const frame = replay.frames[at];
    stepper.decisions = found?.decisions;
    patch(
      root,
      review.bar(
        round,
        roundTitle(round, match.rounds),
        open ? t("Hindsight: all hands open") : (replay.seats[seat].name ?? ""),
        eye(open, () => ((open = !open), draw())),
        board.ledgerButton(),
      ),
      board.element,
      stepper.strip(found ? chart(found, stepper) : h("div", { class: "swings", key: "empty" })),
    );
    board.show({
      ...sceneOf(replay, at, seat),
      ...(open && { openHands: frame.hands }),
      ...(decision && { prompt: t("Decision {number}", { number: decision.number }) }),
      id: String(stepper.jumps),
      actions: () => [
        decision?.points_lost
          ? h("a", { class: "button primary", href: review.address(round, at, "line") }, t("Better line"))
          : practise(t("Play this deal again"), 0),
        !frame.round.result && practise(t("Go on from here"), at),
      ],
      tags: decision ? tags(decision) : {},
      advice: found
        ? decision && (() => coachSays(explanation(decision, match.piles)))
        : (review.warming || review.trouble) && (() => coachSays(working(review, load))),
      side: () =>
        h(
          "div",
          { class: "analysis", key: "analysis" },
          playerMenu(review, round, at),
          match.rounds > 1 && roundMenu(review, round, 0),
          found && h("p", { class: "summary" }, found.summary),
          mistakeList(review, round, at, go),
          decision && figures(decision, match.piles),
          open && stockCards(frame.stock),
          h(
            "p",
            { class: "note keys" },
            t("Keys: ← and → step. ↑ and ↓ go to a decision, or with Shift to a mistake."),
          ),
        ),
    });
  }

  draw();
  load();
}

/** A board whose cards cannot be played. */
export function replayBoard() {
  const board = new Board(
    () => {},
    () => (toast(t("This is a replay, so its cards cannot be played.")), true),
  );
  board.element.classList.add("reviewing");
  return board;
}

/** @param {...import("../lib/dom.js").Child} words They scroll where the table is small. */
export function coachSays(...words) {
  const attributes = {
    class: "advice judgement",
    key: "coach",
    tabindex: 0,
    role: "group",
    "aria-label": t("The coach"),
  };
  return h("div", attributes, words);
}

/** @param {Comet.DecisionSnapshot} decision */
function tags(decision) {
  const { played, rival } = decision;
  return {
    ...(rival && hasBetter(decision) && { [cardOf(rival.move)]: tc("label of a move", "Better") }),
    [cardOf(played.move)]: tc("label of a move", "Played"),
  };
}
