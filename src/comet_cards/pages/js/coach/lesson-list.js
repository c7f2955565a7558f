// All the puzzles, by grade, with what has been solved.

import { classes, h, withNodes } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t, tc } from "../lib/text.js";
import { page } from "../lib/widgets.js";
import { isSolved, nextUnsolved, progress } from "./lesson-progress.js";

const markNames = () => ({
  clean: t("solved at the first try"),
  solved: tc("of a puzzle", "solved"),
  tried: tc("of a puzzle", "tried"),
});

/** @param {Comet.ListedPuzzle[]} puzzles */
export function puzzleList(puzzles) {
  const next = nextUnsolved(puzzles, 0);
  const grades = [...new Set(puzzles.map((puzzle) => puzzle.grade))];
  return page(
    t("Puzzles"),
    h(
      "section",
      { class: "panel puzzle-intro" },
      h(
        "div",
        {},
        h("h2", {}, t("Find the one move that wins")),
        h("p", { class: "note" }, t("Endings for two players, with both hands open. Your opponent defends perfectly.")),
        h(
          "p",
          { class: "note" },
          withNodes(t("To retry your own mistakes, open a review from {your_games}."), {
            your_games: h("a", { href: "#/games" }, t("Your games")),
          }),
        ),
      ),
      next
        ? h(
            "a",
            { class: "button primary large", href: `#/puzzles/${next.number}` },
            icon("play"),
            t("Puzzle {number}", { number: next.number }),
          )
        : h("strong", {}, t("You have solved them all.")),
    ),
    grades.map((name) =>
      grade(
        name,
        puzzles.filter((puzzle) => puzzle.grade === name),
        name === next?.grade,
      ),
    ),
    h(
      "p",
      { class: "note puzzle-key" },
      Object.entries(markNames()).map(([mark, words]) =>
        h("span", {}, h("span", { class: `puzzle-link ${mark}` }), words),
      ),
    ),
  );
}

/**
 * @param {string} name
 * @param {Comet.ListedPuzzle[]} puzzles
 * @param {boolean} open
 */
function grade(name, puzzles, open) {
  const marks = progress();
  const solved = puzzles.filter(isSolved).length;
  const link = (/** @type {Comet.ListedPuzzle} */ { id, number }) => {
    const mark = marks[id];
    const label = mark
      ? t("Puzzle {number}, {progress}", { number, progress: markNames()[mark] })
      : t("Puzzle {number}", { number });
    const attributes = { class: classes("puzzle-link", mark), href: `#/puzzles/${number}`, "aria-label": label };
    return h("li", {}, h("a", attributes, number));
  };
  return h(
    "details",
    { class: "panel grade", open, style: { "--share": solved / puzzles.length } },
    h(
      "summary",
      {},
      icon("forward"),
      h("h2", {}, name),
      h(
        "span",
        { class: "note grow" },
        t("{least} to {most} sequences", { least: puzzles[0].length, most: puzzles[puzzles.length - 1].length }),
      ),
      h("span", { class: "note number" }, t("{solved} of {total}", { solved, total: puzzles.length })),
      h("span", { class: "meter" }),
    ),
    h("ol", {}, puzzles.map(link)),
  );
}
