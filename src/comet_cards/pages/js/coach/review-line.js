// The better line: the round from a mistake on, with the better move in its place.

import { cardOf } from "../cards/names.js";
import { get } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t, tc } from "../lib/text.js";
import { button } from "../lib/widgets.js";
import { coachSays, replayBoard } from "./review-board.js";
import { sceneOf } from "./review-source.js";
import { Stepper, eye } from "./review-strip.js";

/**
 * @param {HTMLElement} root
 * @param {import("./review-source.js").Review} review
 * @param {number} round
 * @param {number} moves Made before the mistake.
 * @param {number} step
 */
export async function showLine(root, review, round, moves, step) {
  const line = await get(review.path(round, `lines/${moves}`));
  const board = replayBoard();
  const stepper = new Stepper(line.moves.length, step, review.signal, () => {
    review.remember(round, moves, "line", stepper.at);
    draw();
  });
  const afterNextCard = (/** @type {number} */ at) =>
    1 + line.moves.findIndex((move, made) => made >= at && (move !== "pass" || made === 0)) || at;
  let open = false;

  function draw() {
    const { at, last } = stepper;
    const frame = line.replay.frames[at];
    const words = at === 0 ? line.opening : at === last && line.ending;
    const next = { class: "button primary", key: "next", "data-repeats": true, "aria-disabled": at === last };
    patch(
      root,
      review.bar(
        round,
        t("Better line"),
        review.place(round, moves),
        eye(open, () => ((open = !open), draw())),
        board.ledgerButton(),
      ),
      board.element,
      stepper.strip(null),
    );
    board.show({
      ...sceneOf(line.replay, at, review.seat),
      ...(open && { openHands: frame.hands }),
      id: String(stepper.jumps),
      actions: () => [
        button([t("Go on"), icon("forward")], () => stepper.go(afterNextCard(at)), next),
        h("a", { class: "button", href: review.address(round, moves) }, t("Real moves")),
      ],
      tags:
        at < last && frame.round.turn === review.seat
          ? { [cardOf(line.moves[at])]: tc("label of a move", "Coach") }
          : {},
      advice: words && (() => coachSays(h("p", {}, words))),
    });
  }

  draw();
  review.load([round], draw);
}
