// How to play, in the application's words for the given house rules.

import { post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { report } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { openDialog } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";

/** @param {Comet.Rules} rules */
export function showRules(rules) {
  const from = location.hash;
  return post("rules", rules).then((words) => {
    if (location.hash !== from) return;
    const section = (/** @type {Comet.Section} */ { title, paragraphs }) => [
      h("h3", {}, title),
      paragraphs.map((text) => h("p", {}, text)),
    ];
    const keys = t(
      "In your hand, ← and → move between cards, ↑ and ↓ between those that you can play, and Enter plays one.",
    );
    openDialog(t("How to play"), () =>
      h(
        "div",
        { class: "prose" },
        h("p", { class: "note" }, sentence(words.house_rules.join(", "))),
        words.sections.map(section),
        section({ title: t("By keyboard"), paragraphs: [keys] }),
      ),
    );
  }, report);
}
