// How to play, in the application's words for the given house rules.

import { post } from "../lib/api.js";
import { h, loadStyles } from "../lib/dom.js";
import { report } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { note, openDialog } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";
import { rulePictures } from "./rule-pictures.js";

/** @param {Comet.Rules} rules */
export function showRules(rules) {
  const from = location.hash;
  return Promise.all([post("rules", rules), loadStyles("rules")]).then(([words]) => {
    if (location.hash !== from) return;
    const section = (/** @type {Comet.Section} */ { title, paragraphs }) => [
      h("h3", {}, title),
      paragraphs.map((text) => h("p", {}, text)),
    ];
    const keys = t(
      "In your hand, ← and → move between cards, ↑ and ↓ between those that you can play, and Enter plays one.",
    );
    const [aim, ...finePrint] = words.sections;
    openDialog(t("How to play"), () => [
      h("p", {}, h("strong", {}, aim.paragraphs)),
      rulePictures(),
      h(
        "div",
        { class: "prose" },
        h("h2", {}, t("The fine print")),
        note(sentence(words.house_rules.join(", "))),
        finePrint.map(section),
        section({ title: t("By keyboard"), paragraphs: [keys] }),
      ),
    ]);
  }, report);
}
