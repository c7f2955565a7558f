// The frames, buttons and dialogs that all pages share.

import { h, patch } from "./dom.js";
import { icon, iconButton } from "./icons.js";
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
 * The button that is usually pressed.
 * @type {typeof button}
 */
export function primary(label, onclick, attributes) {
  return button(label, onclick, { class: "button primary", ...attributes });
}

/**
 * A part of a page, under its heading.
 * @param {string} title
 * @param {...Child} content
 */
export function panel(title, ...content) {
  return h("section", { class: "panel", key: title }, h("h2", {}, title), content);
}

/** @param {...Child} words A paragraph of small print. */
export function note(...words) {
  return h("p", { class: "note" }, words);
}

/** @param {...Child} buttons They share a row, two abreast. */
export function halves(...buttons) {
  return h("div", { class: "row halves" }, buttons);
}

/** @type {(summary: string, ...content: Child[]) => HTMLElement} */
export function details(summary, ...content) {
  return h("details", { key: summary }, h("summary", {}, summary), content);
}

/**
 * @param {import("./dom.js").Attributes} attributes
 * @param {Child[]} columns Their headings.
 * @param {Child} rows
 */
export function dataTable(attributes, columns, rows) {
  const heads = columns.map((column) => h("th", { scope: "col" }, column));
  return h("table", attributes, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows));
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
    halves(
      button(t("Keep it"), () => dialog.close()),
      primary(action, agree),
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
 * What a tile shows.
 * @param {import("./icons.js").IconName} name
 * @param {string} title
 * @param {string} words
 */
export function tile(name, title, words) {
  return [icon(name), h("span", {}, h("strong", {}, title), h("span", { class: "note" }, words))];
}
