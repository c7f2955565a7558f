// One of a lesson's positions on the board.

import { post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { report } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { bar, primary } from "../lib/widgets.js";
import { markOutcome, nextUnsolved } from "./lesson-progress.js";
import { Stage } from "./lesson-stage.js";

/**
 * @param {HTMLElement} root
 * @param {Comet.Lesson} lesson
 * @param {Comet.ListedExercise} exercise
 */
export async function showExercise(root, { key, exercises }, exercise) {
  /** @type {Stage<Comet.PuzzleReply>} */
  const stage = new Stage(root, {
    beat: 900,
    ask: async (moves) => markOutcome(exercise, await post(`lessons/${key}/${exercise.number}`, { moves })),
    dress: ({ outcome }) => ({
      bar: bar(
        t("Position {number} of {total}", { number: exercise.number, total: exercises.length }),
        "",
        stage.ledgerButton(),
        iconButton("learn", t("Read the lesson"), { href: `#/lessons/${key}` }),
      ),
      mood: { open: "", solved: "right", refuted: "wrong" }[outcome],
      actions: () => outcome !== "open" && (outcome === "solved" ? onward() : tryAgain()),
    }),
  });

  function tryAgain() {
    const again = () => stage.open([]).catch(report);
    return primary([icon("undo"), t("Try again")], again, { key: "again" });
  }

  function onward() {
    const next = exercises[exercise.number] ?? nextUnsolved(exercises);
    const href = next ? `#/lessons/${key}/${next.number}` : "#/lessons";
    return h("a", { class: "button primary", href }, next ? t("Next position") : t("Lesson done"), icon("forward"));
  }

  root.classList.add("exercise");
  await stage.open([]);
  return () => stage.close();
}
