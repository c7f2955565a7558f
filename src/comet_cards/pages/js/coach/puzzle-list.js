// The puzzles by idea and difficulty, with what has been solved.

import { classes, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t, tc } from "../lib/text.js";
import { note, page } from "../lib/widgets.js";
import { isSolved, nextUnsolved, progress } from "./lesson-progress.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/** The easiest first. */
export const difficulties = () => ({
  easy: { name: tc("puzzle difficulty", "Easy"), note: t("The lessons alone solve it.") },
  medium: { name: tc("puzzle difficulty", "Medium"), note: t("The lessons find its first move.") },
  hard: { name: tc("puzzle difficulty", "Hard"), note: t("The lessons are not enough: look ahead.") },
});

const markNames = () => ({
  clean: t("solved at the first try"),
  solved: tc("of a puzzle", "solved"),
  tried: tc("of a puzzle", "tried"),
});

/**
 * The easiest first, and then the shortest.
 * @param {Comet.ListedPuzzle[]} puzzles
 * @param {string} [idea] Only this idea's.
 */
export function inOrder(puzzles, idea) {
  return Object.keys(difficulties()).flatMap((difficulty) =>
    puzzles.filter((puzzle) => puzzle.difficulty === difficulty && puzzle.idea === (idea ?? puzzle.idea)),
  );
}

/**
 * Each idea, with a way into each of its difficulties.
 * @param {Comet.ListedPuzzle[]} puzzles
 * @param {Comet.Lesson[]} lessons
 */
export function ideaList(puzzles, lessons) {
  const way = (/** @type {ReturnType<typeof byDifficulty>[number]} */ { name, found }) =>
    h(
      "a",
      { class: "difficulty", href: `#/puzzles/${(nextUnsolved(found) ?? found[0]).number}` },
      h("strong", {}, name),
      " ",
      tally(found),
    );
  const idea = (/** @type {Comet.Lesson} */ { key, name }) =>
    h(
      "section",
      { class: "panel idea-puzzles", "aria-label": name },
      h("h2", {}, h("a", { href: `#/puzzles/${key}` }, name, icon("forward"))),
      h("div", { class: "difficulties" }, byDifficulty(inOrder(puzzles, key)).map(way)),
    );
  return page(
    t("Puzzles"),
    intro(
      t("Find the one move that wins"),
      t("Endings for two players, with both hands open. Your opponent defends perfectly."),
      nextOf(inOrder(puzzles)),
    ),
    lessons.map(idea),
  );
}

/**
 * One idea's puzzles, each with its mark.
 * @param {Comet.ListedPuzzle[]} puzzles
 * @param {Comet.Lesson} lesson
 */
export function puzzleList(puzzles, { key, name, rule }) {
  const own = inOrder(puzzles, key);
  const link = (/** @type {Comet.ListedPuzzle} */ puzzle) =>
    h("li", {}, markedLink(puzzle, t("Puzzle {number}", { number: puzzle.number }), `#/puzzles/${puzzle.number}`));
  return page(
    t("Puzzles"),
    intro(name, [rule, " ", h("a", { href: `#/lessons/${key}` }, t("Read the lesson"))], nextOf(own)),
    byDifficulty(own).map(({ name, note, found }) =>
      h(
        "section",
        { class: "panel" },
        h("div", { class: "row" }, h("h2", {}, name), h("span", { class: "note grow" }, note)),
        h("ol", { class: "numbers" }, found.map(link)),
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
 * The number of a puzzle or of a lesson's position, as a link that shows its mark.
 * @param {{id: string, number: number}} task
 * @param {string} name
 * @param {string} href
 */
export function markedLink({ id, number }, name, href) {
  const mark = progress()[id];
  const label = mark ? `${name}, ${markNames()[mark]}` : name;
  return h("a", { class: classes("puzzle-link", mark), href, "aria-label": label }, number);
}

/**
 * How many are solved, in words and as a bar.
 * @param {Array<{id: string}>} tasks
 */
export function tally(tasks) {
  const [solved, total] = [tasks.filter(isSolved).length, tasks.length];
  return h(
    "span",
    { class: "tally note", style: { "--share": solved / total } },
    t("{solved} of {total}", { solved, total }),
    h("span", { class: "meter" }),
  );
}

/** @param {Comet.ListedPuzzle[]} puzzles */
function byDifficulty(puzzles) {
  return Object.entries(difficulties())
    .map(([difficulty, words]) => ({ ...words, found: puzzles.filter((puzzle) => puzzle.difficulty === difficulty) }))
    .filter(({ found }) => found.length);
}

/** @type {(title: string, words: Child, action: Child) => HTMLElement} */
export function intro(title, words, action) {
  return h("section", { class: "panel intro" }, h("div", {}, h("h2", {}, title), note(words)), action);
}

/** @type {(label: string, href: string) => HTMLElement} */
export function onward(label, href) {
  return h("a", { class: "button primary large", href }, icon("play"), label);
}

/** @param {Comet.ListedPuzzle[]} puzzles */
function nextOf(puzzles) {
  const next = nextUnsolved(puzzles);
  return next ? onward(t("Next puzzle"), `#/puzzles/${next.number}`) : h("strong", {}, t("You have solved them all."));
}
