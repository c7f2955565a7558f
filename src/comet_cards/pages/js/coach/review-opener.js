// Opening a record file.

import { postAndOpen } from "../lib/api.js";
import { h, patch, withNodes } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { explain } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { note, page } from "../lib/widgets.js";

/** @param {HTMLElement} root */
export function opener(root) {
  const status = h("div", { role: "status" });
  const open = async (/** @type {File | undefined} */ file) => {
    if (!file) return;
    patch(status, h("p", { class: "note", key: "busy" }, t("Checking every move…")));
    try {
      await postAndOpen("reviews", file, ({ id }) => `#/review/${id}`);
    } catch (error) {
      const refusal = withNodes(t("{file} cannot be opened."), { file: h("bdi", {}, file.name) });
      patch(status, h("p", { class: "fault" }, refusal, " ", explain(error)));
    }
  };
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    open(target.files?.[0]).then(() => (target.value = ""));
  const ondrop = (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  };
  patch(
    root,
    page(
      t("Open a record"),
      h(
        "section",
        { class: "panel opener", ondrop, ondragover: (event) => event.preventDefault() },
        h("p", {}, t("Step through a saved match, see what each decision cost, and play on from any point.")),
        h(
          "label",
          { class: "drop" },
          icon("upload"),
          h("strong", {}, t("Choose a record file")),
          h("span", { class: "note" }, t("or drop one here")),
          h("input", { type: "file", class: "visually-hidden", onchange }),
        ),
        status,
        note(
          withNodes(t("Records come from {your_games} and from “comet play”. The file is not stored."), {
            your_games: h("a", { href: "#/games" }, t("Your games")),
          }),
        ),
      ),
    ),
  );
}
