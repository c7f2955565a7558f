// The guided round.

import { FRESH_MS, celebrate, resultHead, resultPanel } from "../board/celebration.js";
import { handsLeft } from "../board/scores.js";
import { cardFace } from "../cards/art.js";
import { COMET } from "../cards/names.js";
import { post } from "../lib/api.js";
import { h, loadStyles } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { report } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { bar, button, note, primary } from "../lib/widgets.js";
import { openTable, soloSetup } from "../pages/setup.js";
import { GUIDED_ROUND, markSolved } from "./lesson-progress.js";
import { Stage } from "./lesson-stage.js";

const playNow = () => openTable(soloSetup()).catch(report);

/** @type {import("../main.js").Page} */
export async function show(root) {
  await loadStyles("lessons");
  let isFresh = false;
  const stage = new Stage(root, {
    beat: 1700,
    ask: async (moves) => {
      const reel = await post("tutorial", { moves });
      if (reel.frames.at(-1)?.round.result && moves.length > stage.moves.length) {
        markSolved(GUIDED_ROUND);
        celebrate("round");
        isFresh = true;
        setTimeout(() => {
          isFresh = false;
          stage.draw();
        }, FRESH_MS);
      }
      return { reel };
    },
    dress: ({ reel }, frame) => ({
      bar: bar(
        t("Learn to play"),
        "",
        !frame.round.result && button(t("Skip and play"), playNow, { class: "button quiet", key: "skip" }),
      ),
      curtain: frame.round.result && ending(reel, frame, frame.round.result, isFresh),
    }),
  });
  await stage.open([]);
  return () => stage.close();
}

/**
 * @param {Comet.LessonReel} reel
 * @param {Comet.LessonFrame} frame
 * @param {Comet.ResultSnapshot} result
 * @param {boolean} isFresh
 */
function ending(reel, frame, result, isFresh) {
  const names = reel.seats.map((seat) => seat.name ?? "");
  const head = resultHead({ emblem: cardFace(COMET), eyebrow: t("Learn to play"), title: frame.title, won: true });
  const next = h("p", {}, t("Those are the rules. Five short lessons show you how to win."));
  const foot = [
    primary([icon("play"), t("Play now")], () => isFresh || playNow(), {
      "data-focus": true,
      "aria-disabled": isFresh,
    }),
    h("a", { class: "button", href: "#/lessons/follow-the-run" }, t("First lesson")),
  ];
  return resultPanel([head, note(frame.text), handsLeft(result, names), next], foot, isFresh);
}
