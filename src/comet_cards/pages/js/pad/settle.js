// "Settle it": the usual disputes, under the standard rules or, at "#/settle/CODE", those of a pad.

import { get, post } from "../lib/api.js";
import { h, loadStyles, patch } from "../lib/dom.js";
import { options } from "../lib/welcome.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/text.js";
import { button, note, page } from "../lib/widgets.js";
import { showRules } from "../dialogs/rules.js";

/** @type {import("../main.js").Page} */
export async function show(root, [code]) {
  const pad = code ? await get(`pads/${encodeURIComponent(code)}`) : null;
  const rules = pad?.rules ?? options().standard;
  const [disputes] = await Promise.all([post("disputes", rules), loadStyles("pad")]);
  const settled = (/** @type {Comet.Dispute} */ { question, answer, reason }) =>
    h("section", { class: "panel" }, h("h2", {}, question), h("p", {}, h("strong", {}, answer), " ", reason));
  patch(
    root,
    page(
      t("Settle it"),
      h(
        "div",
        { class: "row" },
        h("a", { class: "button", href: pad ? `#/pad/${pad.code}` : "#/pad" }, icon("back"), t("Score pad")),
        button([icon("rules"), t("All the rules")], () => showRules(rules)),
      ),
      note(
        pad ? t("Under your rules: {rules}.", { rules: pad.house_rules.join(", ") }) : t("Under the standard rules."),
      ),
      h("div", { class: "disputes" }, disputes.map(settled)),
    ),
  );
  scrollTo(0, 0);
}
