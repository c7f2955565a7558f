// All the puzzles, by grade, with what has been solved.

import { classes, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { page } from "../lib/widgets.js";
import { isSolved, nextUnsolved, progress } from "./lesson-progress.js";

const MARKS = { clean: "solved at the first try", solved: "solved", tried: "tried" };

/** @param {Comet.ListedPuzzle[]} puzzles */
export function puzzleList(puzzles) {
  const next = nextUnsolved(puzzles, 0);
  const grades = [...new Set(puzzles.map((puzzle) => puzzle.grade))];
  return page(
    "Puzzles",
    h(
      "section",
      { class: "panel puzzle-intro" },
      h(
        "div",
        {},
        h("h2", {}, "Find the one move that wins"),
        h("p", { class: "note" }, "Endings for two players, with both hands open. Your opponent defends perfectly."),
      ),
      next
        ? h(
            "a",
            { class: "button primary large", href: `#/puzzles/${next.number}` },
            icon("play"),
            `Puzzle ${next.number}`,
          )
        : h("strong", {}, "You have solved them all."),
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
      Object.entries(MARKS).map(([mark, words]) => h("span", {}, h("span", { class: `puzzle-link ${mark}` }), words)),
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
    const label = [`Puzzle ${number}`, mark && MARKS[mark]].filter(Boolean).join(", ");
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
      h("span", { class: "note grow" }, `${puzzles[0].length} to ${puzzles.at(-1)?.length} sequences`),
      h("span", { class: "note number" }, `${solved} of ${puzzles.length}`),
      h("span", { class: "meter" }),
    ),
    h("ol", {}, puzzles.map(link)),
  );
}
