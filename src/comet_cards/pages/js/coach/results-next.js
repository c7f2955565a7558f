// The top of Your results: the idea to practise, the next opponent, and the player's level.

import { classes, h, withNodes } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { report } from "../lib/notices.js";
import { t, tn } from "../lib/text.js";
import { levels } from "../lib/welcome.js";
import { button, halves, note } from "../lib/widgets.js";
import { levelName } from "../lib/words.js";
import { openTable, usualSetup } from "../pages/setup.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
export function resultsPanel(title, ...content) {
  return h("section", { class: "panel results", key: title }, h("h2", {}, title), content);
}

/**
 * @param {Comet.Results} results
 * @param {Child} underWay Shown while rounds are being reviewed.
 */
export function nextIdea({ costliest, costs, to_review }, underWay) {
  const heading = [h("h2", {}, t("What to practise")), underWay];
  const panel = (/** @type {Child[]} */ ...content) =>
    h("section", { class: "panel results next-idea", key: "idea" }, heading, content);
  const link = (/** @type {string} */ href, /** @type {string} */ label, kind = "") =>
    h("a", { class: classes("button", kind), href }, label);
  if (to_review && !costliest) return panel();
  if (!costliest)
    return costs.length
      ? panel(
          h("p", {}, t("None of the five ideas has cost you points lately.")),
          link("#/puzzles/hard", t("Beyond the lessons: try a hard puzzle")),
        )
      : panel(
          h(
            "p",
            {},
            t("Finish a round in a match with no hints or undo, and the coach will name the idea that costs you most."),
          ),
          link("#/lessons", t("All lessons")),
        );
  const { idea, points_lost, rounds } = costliest;
  const points = tn("{count} point", "{count} points", points_lost);
  return panel(
    h("p", { class: "named", key: "name" }, h("strong", {}, idea.name)),
    h(
      "p",
      {},
      tn(
        "This idea cost you most: {points} in your last round.",
        "This idea cost you most: {points} in your last {count} rounds.",
        rounds,
        { points },
      ),
    ),
    note(idea.rule),
    halves(
      link(`#/lessons/${idea.key}/practice`, t("Practise"), "primary"),
      link(`#/lessons/${idea.key}`, t("Read the lesson")),
    ),
  );
}

/** @param {Comet.Results} results */
export function nextOpponent({ next_opponent }) {
  const rungs = levels().slice(1, levels().indexOf("expert") + 1); // The host's own bots come after it.
  const bot = next_opponent ?? rungs[rungs.length - 1];
  const climbed = next_opponent ? rungs.indexOf(bot) : rungs.length;
  const rung = (/** @type {string} */ name, /** @type {number} */ at) =>
    h(
      "li",
      { class: classes(at < climbed && "climbed"), "aria-current": at === climbed ? "step" : null },
      at < climbed && "✓ ",
      levelName(name),
    );
  const play = () => {
    const { rules, seats } = usualSetup();
    return openTable({ rules, seats: seats.map((seat) => (seat.bot ? { bot } : seat)) }).catch(report);
  };
  return resultsPanel(
    t("Your next opponent"),
    h("ol", { class: "rungs" }, rungs.map(rung)),
    h(
      "p",
      {},
      next_opponent
        ? t("Win a match without hints or undo to climb a step.")
        : t("You have beaten the expert, at the top of the ladder."),
    ),
    button([icon("play"), t("Play against {level} bots", { level: levelName(bot) })], play),
  );
}

/** @param {Comet.Results} results */
export function level({ rating, rounds_needed }) {
  if (!rating || rounds_needed)
    return h(
      "p",
      {},
      tn(
        "Play {count} more round in a match with no hints or undo, so that the coach can tell which bot you play like.",
        "Play {count} more rounds in matches with no hints or undo, so that the coach can tell which bot you play like.",
        rounds_needed,
      ),
      " ",
      t("A round counts if it gives you a choice."),
    );
  const { levels, skill, level, lowest, highest, rounds, behind_expert, trend } = rating;
  const [from, to] = [lowest, highest].map((end) => levels.indexOf(end));
  const step = (/** @type {string} */ name, /** @type {number} */ at) =>
    h("span", { class: classes(from <= at && at <= to && "possible", name === level && "likeliest") }, levelName(name));
  const range = { lowest: levelName(lowest), highest: levelName(highest) };
  const gap = Math.round(behind_expert);
  const trends = {
    better: t("You are playing better than in your earlier rounds."),
    steady: t("There is no clear change from your earlier rounds."),
    worse: t("You played better in your earlier rounds."),
  };
  return [
    h(
      "p",
      { class: "level", key: "level" },
      withNodes(t("You play like the {level} bot."), { level: h("strong", {}, levelName(level)) }),
    ),
    h(
      "div",
      { class: "ladder", key: "ladder", "aria-hidden": "true", style: { "--at": (skill + 0.5) / levels.length } },
      levels.map(step),
    ),
    to - from < levels.length - 1 &&
      h(
        "p",
        {},
        lowest === highest
          ? tn(
              "Your last {count} round makes that quite sure.",
              "Your last {count} rounds make that quite sure.",
              rounds,
            )
          : tn(
              "Going by your last {count} round, you could be anywhere from {lowest} to {highest}.",
              "Going by your last {count} rounds, you could be anywhere from {lowest} to {highest}.",
              rounds,
              range,
            ),
      ),
    h(
      "p",
      {},
      gap > 0
        ? tn(
            "In a round with choices to make, the expert bot would gain about {count} point on you.",
            "In a round with choices to make, the expert bot would gain about {count} points on you.",
            gap,
          )
        : t("In your place, the expert bot would have done no better."),
    ),
    trend && h("p", {}, trends[trend]),
  ];
}
