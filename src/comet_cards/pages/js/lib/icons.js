import { h, s } from "./dom.js";

const PATHS = {
  home: "M4 11 12 4l8 7v9h-5.5v-6h-5v6H4Z",
  back: "m14.5 5-7 7 7 7",
  forward: "m9.5 5 7 7-7 7",
  farBack: "m11 6-6 6 6 6m8-12-6 6 6 6",
  farForward: "m5 6 6 6-6 6m8-12 6 6-6 6",
  backToMistake: "m10 6-6 6 6 6M14 9a3.2 3.2 0 1 1 4.6 2.9c-1 .5-1.4 1-1.4 2.1m0 4h.01",
  forwardToMistake: "m14 6 6 6-6 6M3.6 9a3.2 3.2 0 1 1 4.6 2.9c-1 .5-1.4 1-1.4 2.1m0 4h.01",
  eye: "M2.5 12c4.5-8.5 14.5-8.5 19 0-4.5 8.5-14.5 8.5-19 0ZM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6Z",
  close: "m6 6 12 12M18 6 6 18",
  rules: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4ZM9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z",
  log: "M9 6h11M9 12h11M9 18h11M4.5 6h.01M4.5 12h.01M4.5 18h.01",
  people:
    "M9 5a3.2 3.2 0 1 0 0 6.4A3.2 3.2 0 0 0 9 5ZM3 20c0-7 12-7 12 0M16 5.3a3.2 3.2 0 0 1 0 5.8M18 15c2 .8 3 2.5 3 5",
  pause: "M8.5 5v14M15.5 5v14",
  play: "M8 5v14l11-7Z",
  auto: "M4 6v12l8-6Zm8 0v12l8-6Z",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  hint: "M9.5 21h5M9 17.5c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8Z",
  bot: "M6 8h12a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2Zm6 0V4M9 12.5v1.5m6-1.5v1.5",
  phone: "M8.5 3h7a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2ZM11 17.5h2",
  learn: "m2.5 9 9.5-4.5L21.5 9 12 13.5Zm4 2.2V16c3 3 8 3 11 0v-4.8M21.5 9v6",
  puzzle: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Zm0 5a4 4 0 1 0 0 8 4 4 0 0 0 0-8Zm0 4h.01",
  pad: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19Zm10-13.5 3.5 3.5",
  games: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Zm0 4v5l3.5 2",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 20h14",
  upload: "M12 15V4M7.5 8.5 12 4l4.5 4.5M5 20h14",
  remove: "M5 7h14M10 7V4.5h4V7M7 7l1 13h8l1-13",
  calendar: "M5 6h14v14H5Zm0 4.5h14M9 4v4m6-4v4",
  done: "m5 12.5 4.5 4.5L19 7.5",
  plus: "M12 5v14M5 12h14",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return s("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, s("path", { d: PATHS[name] }));
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {import("./dom.js").Attributes} attributes With an `href` it is a link.
 */
export function iconButton(name, label, attributes) {
  const common = { class: "icon-button", "aria-label": label, title: label, key: name, ...attributes };
  return "href" in attributes ? h("a", common, icon(name)) : h("button", { type: "button", ...common }, icon(name));
}
