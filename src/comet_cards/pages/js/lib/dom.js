// Building elements, and updating them in place so that focus and a tap in progress survive.
// Strings only ever become text nodes.

import { busyUntil, isBusy } from "./presses.js";
import { language, t } from "./text.js";

/** @typedef {Node | string | number | null | undefined | false | Child[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | Record<string, string | number> | ((event: any) => unknown)>} Attributes */

/** @type {WeakMap<Element, string[]>} */
const handlerNames = new WeakMap();
/** Elements that are, or hold, more than their markup says: a handler, or a field's state. @type {WeakSet<Node>} */
const lively = new WeakSet();
const FIELDS = ["INPUT", "SELECT"];
/** @type {Map<string, Element>} */
const originals = new Map();
const MAX_ORIGINALS = 1000;

/**
 * An HTML element. `key` identifies it across updates, `style` is an object of CSS properties,
 * and a function is an event handler. If `onclick` or `onsubmit` returns a promise, the element is busy until then.
 * The browser never sends a form by itself. A `bdi` holds a name, which a browser must not translate.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), tag === "bdi" ? { translate: "no", ...attributes } : attributes, children);
}

/**
 * An SVG element.
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function s(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * What `draw(...inputs)` gives, copied from an earlier drawing if there is one, which is several times as fast.
 * The element may have no handler, and may depend only on the inputs and the language.
 * @template {unknown[]} Inputs
 * @template {Element} E
 * @param {(...inputs: Inputs) => E} draw
 * @param {Inputs} inputs
 */
export function copyOf(draw, ...inputs) {
  const key = JSON.stringify([draw.name, language(), inputs]);
  if (originals.size >= MAX_ORIGINALS) originals.clear();
  const original = originals.get(key) ?? draw(...inputs);
  originals.set(key, original);
  return /** @type {E} */ (original.cloneNode(true));
}

/**
 * Class names, leaving out those that do not apply.
 * @param {...(string | false | null | undefined)} names
 */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/**
 * A sentence with elements in it: `withNodes(t("{name} went out."), { name: h("bdi", {}, name) })`.
 * @param {string} sentence
 * @param {Record<string, Child>} values For the placeholders that `t` was given no value for.
 * @returns {Child[]}
 */
export function withNodes(sentence, values) {
  return sentence.split(/\{(\w+)\}/).map((part, at) => (at % 2 ? (values[part] ?? `{${part}}`) : part));
}

/**
 * A sentence whose names and cards a browser will not translate.
 * @param {string} sentence
 * @param {Array<{name: string | null}>} seats
 */
export function keepingNames(sentence, seats) {
  const names = seats.flatMap(({ name }) => name?.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&") || []);
  const kept = new RegExp(`(${[...names, "\\w*[♣♦♠♥]\\w*"].join("|")})(?!\\p{L})`, "u");
  return sentence.split(kept).map((part, at) => (at % 2 ? h("bdi", {}, part) : part));
}

/**
 * Make the children of `parent` like the given ones, keeping each old node that has a counterpart.
 * A node that is in the page already stays as it is.
 * @param {Element} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  const wanted = nodes(children);
  const spare = [...parent.childNodes].filter((node) => !wanted.includes(node));
  const kept = wanted.map((node) => {
    const at = node.isConnected
      ? -1
      : spare.findIndex((old) => old.nodeName === node.nodeName && keyOf(old) === keyOf(node));
    return at < 0 ? node : morph(spare.splice(at, 1)[0], node);
  });
  spare.forEach((node) => node.remove());
  kept.forEach((node, at) => {
    // Moving a node would take the focus from it, so those in its way move instead.
    if (node.parentNode === parent && node.contains(document.activeElement))
      while (parent.childNodes[at] !== node) parent.append(parent.childNodes[at]);
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/**
 * Load a style sheet that only some pages need.
 * @param {string} name
 * @returns {Promise<unknown>}
 */
export function loadStyles(name) {
  const href = `css/${name}.css`;
  if (document.querySelector(`link[href="${href}"]`)) return Promise.resolve();
  return new Promise((onload, fail) => {
    const onerror = (/** @type {{target: Element}} */ { target }) => {
      target.remove();
      fail(notLoaded());
    };
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
  });
}

/** For a script or a style sheet that did not arrive. */
export function notLoaded() {
  return new Error(t("This page could not be loaded. Check that Comet is running and that you are connected."));
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  const handlers = [];
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (typeof value === "function") {
      Reflect.set(element, name, (/** @type {Event} */ event) => handle(event, value));
      handlers.push(name);
    } else if (typeof value === "object") {
      for (const [property, setting] of Object.entries(value)) element.style.setProperty(property, String(setting));
    } else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else element.setAttribute(name === "key" ? "data-key" : name, String(value));
  }
  handlerNames.set(element, handlers);
  const inside = nodes(children);
  if (handlers.length || FIELDS.includes(element.nodeName) || inside.some((node) => lively.has(node)))
    lively.add(element);
  element.append(...inside);
  return element;
}

/**
 * @param {Event} event
 * @param {(event: Event) => unknown} handler
 */
function handle(event, handler) {
  const pressed = ["click", "submit"].includes(event.type) && /** @type {Element} */ (event.currentTarget);
  if (event.type === "submit") event.preventDefault();
  if (pressed && isBusy(pressed)) return event.preventDefault();
  const work = handler(event);
  if (pressed && work instanceof Promise) busyUntil(pressed, work);
}

/**
 * @param {Child[]} children
 * @returns {Node[]}
 */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child === null || child === undefined || child === false || child === "") return [];
    return [child instanceof Node ? child : document.createTextNode(String(child))];
  });
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof Element ? node.getAttribute("data-key") : null;
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function morph(old, fresh) {
  if (lively.has(fresh)) lively.add(old);
  if (!lively.has(old) && old.isEqualNode(fresh)) return old;
  if (!(old instanceof HTMLElement || old instanceof SVGElement) || !(fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  const retyped = old.getAttribute("value") !== fresh.getAttribute("value");
  const chosen = fresh instanceof HTMLSelectElement ? fresh.value : "";
  if (old instanceof HTMLDetailsElement) fresh.toggleAttribute("open", old.open);
  if (isBusy(old)) fresh.setAttribute("aria-busy", "true");
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The content security policy allows styles only through the style object.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  const handlers = handlerNames.get(fresh) ?? [];
  for (const name of [...(handlerNames.get(old) ?? []), ...handlers]) Reflect.set(old, name, Reflect.get(fresh, name));
  handlerNames.set(old, handlers);
  patch(old, [...fresh.childNodes]);
  if (old instanceof HTMLSelectElement && old.value !== chosen) old.value = chosen;
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement) {
    old.checked = fresh.checked;
    if (retyped && old.value !== fresh.value) old.value = fresh.value;
    if (retyped) old.setCustomValidity("");
  }
  return old;
}
