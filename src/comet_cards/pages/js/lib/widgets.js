// The frames and controls that all pages share.

import { h, patch } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { busyUntil } from "./presses.js";
import { t } from "./text.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * The bar at the top of every page but the first.
 * @param {string} title
 * @param {string} subtitle
 * @param {...Child} tools
 */
export function bar(title, subtitle, ...tools) {
  return h(
    "header",
    { class: "bar" },
    iconButton("home", t("Home"), { href: "#/" }),
    h(
      "div",
      { class: "bar-title" },
      h("h1", { tabindex: -1 }, title),
      subtitle && h("p", { class: subtitle.length > 20 ? "long" : null }, subtitle),
    ),
    tools,
  );
}

/**
 * An ordinary scrolling page.
 * @param {string} title
 * @param {...Child} content
 */
export function page(title, ...content) {
  return [bar(title, ""), h("main", { class: "page", key: "page" }, content)];
}

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", class: "button", onclick, ...attributes }, label);
}

/**
 * A row of options, of which one is chosen.
 * @template T
 * @param {string} legend
 * @param {Array<[T, string]>} options
 * @param {T} chosen
 * @param {(value: T) => void} choose
 * @param {string} [note]
 */
export function choice(legend, options, chosen, choose, note) {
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
    note && h("p", { class: "note" }, note),
  );
}

/**
 * @param {string} label
 * @param {string} note
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 * @param {boolean} [disabled]
 */
export function toggle(label, note, checked, change, disabled = false) {
  return h(
    "label",
    { class: "toggle", key: label },
    h("span", {}, h("strong", {}, label), h("span", { class: "note" }, note)),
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
 * @param {Array<[string, string]>} options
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
 * A one-line form.
 * @param {string} label
 * @param {string} action
 * @param {(text: string) => unknown} submit
 * @param {import("./dom.js").Attributes} [attributes] For the text box.
 */
export function ask(label, action, submit, attributes = {}) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    return submit(String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("text")));
  };
  return h(
    "form",
    { class: "ask", key: label, onsubmit },
    h(
      "label",
      {},
      h("span", {}, label),
      h("input", { name: "text", required: true, autocomplete: "off", ...attributes }),
    ),
    h("button", { class: "button primary" }, action),
  );
}

/**
 * Open a dialog. `redraw` calls `content` again, and does nothing once it has closed.
 * @param {string | (() => string)} title A function, if the language can change while the dialog is open.
 * @param {() => Child} content
 */
export function openDialog(title, content) {
  const body = h("div", { class: "dialog-body", key: "body", tabindex: 0, role: "group" });
  const close = () => dialog.close();
  const onclose = () => {
    document.body.append(...dialog.querySelectorAll("#toast"));
    dialog.remove();
  };
  /** A drag that only ends on the backdrop is no wish to close. @type {EventTarget | null} */
  let pressed = null;
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", {
    onclose,
    onpointerdown: (event) => (pressed = event.target),
    onclick: (event) => event.target === dialog && pressed === dialog && close(),
  });
  const draw = () => {
    const name = typeof title === "string" ? title : title();
    for (const named of [dialog, body]) named.setAttribute("aria-label", name);
    patch(
      dialog,
      h(
        "div",
        { class: "dialog-head", key: "head" },
        h("h2", {}, name),
        iconButton("close", t("Close"), { onclick: close }),
      ),
      body,
      dialog.querySelector("#toast"),
    );
    patch(body, content());
  };
  document.body.append(dialog);
  draw();
  dialog.showModal();
  return { close, redraw: () => dialog.open && draw() };
}

/**
 * Ask before something is lost.
 * @param {string} question
 * @param {string} consequence
 * @param {string} action
 * @param {() => unknown} act
 */
export function confirm(question, consequence, action, act) {
  const agree = () => {
    dialog.close();
    act();
  };
  const dialog = openDialog(question, () => [
    h("p", {}, consequence),
    h(
      "div",
      { class: "row halves" },
      button(t("Keep it"), () => dialog.close()),
      button(action, agree, { class: "button primary" }),
    ),
  ]);
}

/**
 * "North 38 · East 13"
 * @param {string[]} names
 * @param {number[]} totals
 */
export function scoreLine(names, totals) {
  return h(
    "p",
    {},
    names.map((name, seat) => [seat > 0 && "\u00a0· ", h("bdi", {}, name), `\u00a0${totals[seat]}`]),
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

/**
 * What a tile shows.
 * @param {import("./icons.js").IconName} name
 * @param {string} title
 * @param {string} note
 */
export function tile(name, title, note) {
  return [icon(name), h("span", {}, h("strong", {}, title), h("span", { class: "note" }, note))];
}
