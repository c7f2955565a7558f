// The controls of a form.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { busyUntil } from "./presses.js";
import { button, note } from "./widgets.js";

/**
 * A row of options, of which one is chosen.
 * @template T
 * @param {string} legend
 * @param {Array<[T, string]>} options
 * @param {T} chosen
 * @param {(value: T) => void} choose
 * @param {string} [about]
 */
export function choice(legend, options, chosen, choose, about) {
  const option = (/** @type {[T, string]} */ [value, label]) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name: legend, checked: value === chosen, onchange: () => choose(value) }),
      h("span", {}, label),
    );
  return h(
    "fieldset",
    { class: "choice", key: legend },
    h("legend", {}, legend),
    h("div", {}, options.map(option)),
    about && note(about),
  );
}

/**
 * @param {string} label
 * @param {string} about
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 * @param {boolean} [disabled]
 */
export function toggle(label, about, checked, change, disabled = false) {
  return h(
    "label",
    { class: "toggle", key: label },
    h("span", {}, h("strong", {}, label), h("span", { class: "note" }, about)),
    h("input", {
      type: "checkbox",
      role: "switch",
      checked,
      disabled,
      onchange: (event) => change(event.target.checked),
    }),
  );
}

/**
 * @param {string} label
 * @param {string[][]} options Each is a value and its words.
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function menu(label, options, chosen, choose) {
  return h(
    "select",
    { "aria-label": label, key: label, onchange: (event) => choose(event.target.value) },
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
}

/**
 * A menu under its label.
 * @type {(...given: Parameters<typeof menu>) => HTMLElement}
 */
export function labelledMenu(label, ...rest) {
  return h("div", { class: "field" }, h("span", {}, label), menu(label, ...rest));
}

/** @param {string[]} labels The options of a menu whose values are their places, from 0. */
export function numbered(labels) {
  return labels.map((label, at) => [String(at), label]);
}

/**
 * A one-line form.
 * @param {string} label
 * @param {string} action
 * @param {(text: string) => unknown} submit
 * @param {import("./dom.js").Attributes} [attributes] For the text box.
 */
export function ask(label, action, submit, attributes = {}) {
  const box = h("input", { name: "text", required: true, autocomplete: "off", ...attributes });
  const onsubmit = (/** @type {any} */ event) => submit(event.target.elements.text.value);
  return h(
    "form",
    { class: "ask", key: label, onsubmit },
    h("label", {}, h("span", {}, label), box),
    h("button", { class: "button primary" }, action),
  );
}

/**
 * A button that asks for a file.
 * @param {string} label
 * @param {string} accept
 * @param {(file: File) => Promise<unknown>} take
 */
export function fileButton(label, accept, take) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const [file] = target.files ?? [];
    // Emptied afterwards, so that the same file can be chosen again.
    if (file)
      busyUntil(
        /** @type {Element} */ (target.previousElementSibling),
        take(file).finally(() => (target.value = "")),
      );
  };
  const browse = (/** @type {any} */ event) => event.currentTarget.nextElementSibling.click();
  return [button([icon("upload"), label], browse), h("input", { type: "file", hidden: true, accept, onchange })];
}
