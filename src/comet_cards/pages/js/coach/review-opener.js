// Opening a record file.

import { post } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { page } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";

/** @param {HTMLElement} root */
export function opener(root) {
  const status = h("div", { role: "status" });
  const open = async (/** @type {File | undefined} */ file) => {
    if (!file) return;
    patch(status, h("p", { class: "note", key: "busy" }, "Checking every move…"));
    try {
      /** @type {Comet.OpenedRecord} */
      const { id } = await post("reviews", file);
      if (root.isConnected) location.hash = `#/review/${id}`;
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      patch(status, h("p", { class: "fault" }, h("bdi", {}, file.name), ` cannot be opened. ${sentence(cause)}`));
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
      "Open a record",
      h(
        "section",
        { class: "panel opener", ondrop, ondragover: (event) => event.preventDefault() },
        h("p", {}, "Step through a saved match, see what each decision cost, and play on from any point."),
        h(
          "label",
          { class: "drop" },
          icon("upload"),
          h("strong", {}, "Choose a record file"),
          h("span", { class: "note" }, "or drop one here"),
          h("input", { type: "file", class: "visually-hidden", onchange }),
        ),
        status,
        h(
          "p",
          { class: "note" },
          "Records come from ",
          h("a", { href: "#/games" }, "Your games"),
          " and from “comet play”. The server does not store the file.",
        ),
      ),
    ),
  );
}
