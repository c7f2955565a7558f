// The puzzles: the ideas, one idea's list, or one puzzle on the board. A difficulty leads to its next puzzle.

import { cardSymbol } from "../cards/names.js";
import { get, post } from "../lib/api.js";
import { h, loadStyles, patch } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { report, toast } from "../lib/notices.js";
import { t, tn } from "../lib/text.js";
import { bar, button, primary } from "../lib/widgets.js";
import { markOutcome, markTried, nextUnsolved } from "./lesson-progress.js";
import { Stage } from "./lesson-stage.js";
import { difficulties, ideaList, inOrder, puzzleList } from "./puzzle-list.js";

/** @type {import("../main.js").Page} */
export async function show(root, [chosen]) {
  const [puzzles, lessons] = await Promise.all([get("puzzles"), get("lessons"), loadStyles("lessons")]);
  const puzzle = puzzles.find((puzzle) => String(puzzle.number) === chosen);
  if (puzzle) return solve(root, puzzle, puzzles);
  const alike = puzzles.filter(({ difficulty }) => difficulty === chosen);
  if (alike.length && root.isConnected)
    return location.replace(`#/puzzles/${(nextUnsolved(alike) ?? alike[0]).number}`);
  const lesson = lessons.find(({ key }) => key === chosen);
  if (chosen && !lesson) toast(t("there is no such puzzle: they are numbered 1 to {last}", { last: puzzles.length }));
  patch(root, lesson ? puzzleList(puzzles, lesson) : ideaList(puzzles, lessons));
  return undefined;
}

/**
 * @param {HTMLElement} root
 * @param {Comet.ListedPuzzle} puzzle
 * @param {Comet.ListedPuzzle[]} puzzles
 */
async function solve(root, puzzle, puzzles) {
  /** The reply whose answer has been asked for. @type {Comet.PuzzleReply | null} */
  let hinted = null;
  /** @type {Stage<Comet.PuzzleReply>} */
  const stage = new Stage(root, {
    beat: 800,
    ask: async (moves) => markOutcome(puzzle, await post(`puzzles/${puzzle.number}`, { moves })),
    dress: (reply, _, atRest) => ({
      bar: bar(
        t("Puzzle {number}", { number: puzzle.number }),
        `${difficulties()[puzzle.difficulty].name} · ${tn("{count} run", "{count} runs", puzzle.length)}`,
        stage.ledgerButton(),
        iconButton("puzzle", t("All puzzles"), { href: "#/puzzles" }),
      ),
      mood: reply.outcome === "refuted" ? "wrong" : stage.moves.length ? "right" : "",
      actions: () => actions(reply, atRest),
      tags: hinted === reply && reply.answer ? { [reply.answer]: t("Wins") } : {},
    }),
  });

  /**
   * @param {Comet.PuzzleReply} reply
   * @param {boolean} atRest
   */
  function actions(reply, atRest) {
    const goBack = (/** @type {number} */ moves) => () => stage.open(stage.moves.slice(0, moves)).catch(report);
    const skip = !atRest && button([t("Skip"), icon("auto")], () => stage.skip(), { key: "skip" });
    const restart = stage.moves.length > 0 && button(t("Start over"), goBack(0), { key: "restart" });
    if (reply.outcome === "refuted")
      return [primary([icon("undo"), t("Try again")], goBack(-1), { key: "again" }), skip];
    if (!atRest) return skip;
    if (reply.outcome === "open")
      return [button([icon("hint"), t("Hint")], () => hint(reply), { key: "hint" }), restart];
    const next = nextUnsolved(inOrder(puzzles, puzzle.idea), puzzle);
    const onward = { class: "button primary", href: next ? `#/puzzles/${next.number}` : "#/puzzles" };
    return [h("a", onward, next ? t("Next puzzle") : t("All puzzles"), icon("forward")), restart];
  }

  /** @param {Comet.PuzzleReply} reply */
  function hint(reply) {
    hinted = reply;
    markTried(puzzle);
    toast(reply.answer === "pass" ? t("Passing wins") : t("The {card} wins", { card: cardSymbol(reply.answer ?? "") }));
    stage.draw();
  }

  await stage.open([]);
  return () => stage.close();
}
