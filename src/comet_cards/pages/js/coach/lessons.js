// The lessons: their list, one lesson's page, or one of its positions on the board.

import { get } from "../lib/api.js";
import { h, loadStyles, patch } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { toast } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { bar, details, halves, note, page, panel } from "../lib/widgets.js";
import { showExercise } from "./lesson-exercise.js";
import { picture } from "./lesson-pictures.js";
import { GUIDED_ROUND, isSolved, nextUnsolved } from "./lesson-progress.js";
import { inOrder, intro, markedLink, onward, tally } from "./puzzle-list.js";

/** @type {import("../main.js").Page} */
export async function show(root, [key, part]) {
  const [lessons] = await Promise.all([get("lessons"), loadStyles("lessons")]);
  const lesson = lessons.find((lesson) => lesson.key === key);
  if (lesson && part === "practice") {
    const address = await practiceOf(lesson);
    return root.isConnected ? location.replace(address) : undefined;
  }
  const exercise = lesson?.exercises.find(({ number }) => String(number) === part);
  if (lesson && exercise) return showExercise(root, lesson, exercise);
  if (part || (key && !lesson)) toast(t("there is no such lesson or position"));
  patch(root, lesson ? lessonPage(lesson, lessons) : lessonList(lessons));
  return undefined;
}

/**
 * The address of an idea's first unsolved position, or else of its easiest unsolved puzzle.
 * @param {Comet.Lesson} lesson
 */
async function practiceOf({ key, exercises }) {
  const exercise = nextUnsolved(exercises);
  if (exercise) return `#/lessons/${key}/${exercise.number}`;
  return `#/puzzles/${nextUnsolved(inOrder(await get("puzzles"), key))?.number ?? key}`;
}

/** @param {Comet.Lesson[]} lessons */
function lessonList(lessons) {
  const isNewcomer = ![GUIDED_ROUND, ...lessons.flatMap((lesson) => lesson.exercises)].some(isSolved);
  const next = lessons.find((lesson) => nextUnsolved(lesson.exercises));
  const [title, words, action, href] = isNewcomer
    ? [t("New to Comet?"), t("One short round shows you the rules."), t("Play the guided round"), "#/learn"]
    : next
      ? [next.name, next.rule, t("Next lesson"), `#/lessons/${next.key}`]
      : [t("You know all five lessons"), t("Now put them to the bots."), t("Find your next opponent"), "#/results"];
  const item = (/** @type {Comet.Lesson} */ { key, name, exercises }, /** @type {number} */ at) =>
    h(
      "li",
      {},
      h("a", { href: `#/lessons/${key}` }, h("strong", { class: "grow" }, `${at + 1}. ${name}`), " ", tally(exercises)),
    );
  return page(
    t("Learn to play"),
    intro(title, words, onward(action, href)),
    panel(
      t("Five lessons"),
      note(t("They are enough to play about as well as the hard bot.")),
      h("ol", { class: "lesson-list" }, lessons.map(item)),
      halves(
        !isNewcomer && h("a", { class: "button", href: "#/learn" }, t("Guided round")),
        h("a", { class: "button", href: "#/puzzles" }, t("Puzzles")),
      ),
    ),
    h(
      "section",
      { class: "panel strategy" },
      h("h2", {}, t("Beyond the lessons")),
      strategy().map(([title, ...lines]) => details(title, lines.map(paragraph))),
    ),
  );
}

/**
 * @param {Comet.Lesson} lesson
 * @param {Comet.Lesson[]} lessons
 */
function lessonPage(lesson, lessons) {
  const { key, name, text, exercises } = lesson;
  const at = lessons.indexOf(lesson);
  const [unsolved, later] = [nextUnsolved(exercises), lessons[at + 1]];
  const position = (/** @type {Comet.ListedExercise} */ exercise) => {
    const { number } = exercise;
    return h("li", {}, markedLink(exercise, t("Position {number}", { number }), `#/lessons/${key}/${number}`));
  };
  return [
    bar(
      t("Lesson {number} of {total}", { number: at + 1, total: lessons.length }),
      "",
      iconButton("learn", t("All lessons"), { href: "#/lessons" }),
    ),
    h(
      "main",
      { class: "page lesson-page", key: "page" },
      h("section", { class: "panel" }, h("h2", {}, name), picture(key), text.map(paragraph)),
      h(
        "section",
        { class: "panel" },
        unsolved
          ? onward(t("Try it on the board"), `#/lessons/${key}/${unsolved.number}`)
          : later
            ? onward(t("Next lesson"), `#/lessons/${later.key}`)
            : onward(t("All lessons"), "#/lessons"),
        h("ol", { class: "numbers" }, exercises.map(position)),
        h("a", { class: "button", href: `#/puzzles/${key}` }, icon("puzzle"), t("Puzzles on this idea")),
      ),
    ),
  ];
}

/** What docs/players/strategy.md says after the five ideas, each part as a title and its paragraphs. */
const strategy = () => [
  [
    t("On each lead"),
    t(
      "In the finish, keep the lead to the end. Otherwise look at your safe leads, choose one that makes a stopper if you can, and let the count settle the rest.",
    ),
    t(
      "These are rules of thumb, and the coach finds exceptions. Look for them when an opponent is nearly out, or may break into your finish with the Comet.",
    ),
  ],
  [
    t("Tips that did not hold up"),
    t(
      "Always keeping your court cards, always shedding them first, always leading your longest suit and always keeping a card to follow with all lose points against choosing by the run.",
    ),
  ],
  [
    t("What the deal is worth"),
    t(
      "The first lead is worth about ten points, and holding one card fewer less than two. With four players, the Comet is worth over 40 if you time it well, and about 13 if you hoard it. So never judge your play by one round.",
    ),
  ],
  [
    t("What the house rules change"),
    t("With two piles, blocks are over a third rarer, and the Comet is about a quarter weaker."),
    t("Drawing on a pass makes rounds slightly shorter, and luckier, most of all with two players."),
    t("A match to 200 lasts about nine rounds with two players, and about five with four."),
  ],
];

/** @param {string} words */
function paragraph(words) {
  return h("p", {}, words);
}
