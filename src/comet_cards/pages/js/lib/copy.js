import { toast } from "./notices.js";
import { t } from "./text.js";
import { button } from "./widgets.js";

/**
 * Copies the text of the nearest read-only box. Over plain HTTP there is no clipboard API, but a selection can be copied.
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function copyButton(attributes) {
  const copy = (/** @type {MouseEvent} */ event) => {
    const holder = /** @type {Element} */ (event.target).closest(":has([readonly])");
    /** @type {HTMLInputElement | undefined} */ (holder?.querySelector("[readonly]"))?.select();
    toast(document.execCommand("copy") ? t("Copied") : t("The text is selected: copy it from there"));
  };
  return button(t("Copy"), copy, attributes);
}
