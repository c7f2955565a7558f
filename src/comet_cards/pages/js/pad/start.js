// Starting a pad, importing a sheet, and the pads that this browser keeps.

import { get, post, welcome } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { explain, report } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { button, choice, menu, page } from "../lib/widgets.js";
import { capital, dateAndTime } from "../lib/words.js";
import { STANDARD_RULES, forPlayers, houseRulesForm } from "../pages/house-rules.js";
import { nameFields } from "./names.js";

const PADS_SHOWN = 3;

/**
 * What the server said of each sheet that was imported, until it has been read.
 * @type {Map<string, Comet.ImportedPad>}
 */
export const importNotes = new Map();

/** @param {{rules: Comet.Rules, names: string[], starter?: number | null}} setup */
export async function startPad(setup) {
  location.hash = `#/pad/${(await post("pads", setup)).code}`;
}

/** @param {HTMLElement} root */
export async function showStart(root) {
  const { usual_stock } = await welcome();
  /** @type {Comet.ListedPad[]} */
  const pads = await get("pads");
  let state = { rules: STANDARD_RULES, typed: ["", "", "", "", ""], starter: "", refusal: "" };

  /** @param {Partial<typeof state>} changes */
  function change(changes) {
    state = { ...state, ...changes };
    draw();
  }

  /** @param {{target: HTMLInputElement}} event */
  async function importSheet({ target }) {
    const file = target.files?.[0];
    if (!file) return;
    try {
      /** @type {Comet.ImportedPad} */
      const imported = await post(`pads/import?rules=${encodeURIComponent(JSON.stringify(state.rules))}`, file);
      importNotes.set(imported.code, imported);
      location.hash = `#/pad/${imported.code}`;
    } catch (error) {
      target.value = "";
      change({ refusal: t("{file} was not imported. {reason}", { file: file.name, reason: explain(error) }) });
    }
  }

  function form() {
    const { rules, typed } = state;
    const names = typed.slice(0, rules.players);
    const starter = state.starter && Number(state.starter) < rules.players ? Number(state.starter) : null;
    /** @type {Array<[string, string]>} */
    const starters = names.map((name, seat) => [String(seat), name || t("Player {number}", { number: seat + 1 })]);
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      return startPad({ rules, names, starter }).catch(report);
    };
    const players = h(
      "section",
      { class: "panel" },
      h("h2", {}, t("A new pad")),
      choice(
        t("Players"),
        [2, 3, 4, 5].map((count) => [count, String(count)]),
        rules.players,
        (count) => change({ rules: forPlayers(rules, count, usual_stock) }),
        t("Name them as they sit, clockwise."),
      ),
      nameFields(names, (changed) => change({ typed: [...changed, ...typed.slice(changed.length)] })),
      h(
        "div",
        { class: "field" },
        h("span", {}, t("Who starts")),
        menu(t("Who starts"), [["", t("Cut for it")], ...starters], String(starter ?? ""), (starter) =>
          change({ starter }),
        ),
      ),
    );
    const house = h(
      "section",
      { class: "panel" },
      h("h2", {}, t("House rules")),
      houseRulesForm(rules, usual_stock, (changes) => change({ rules: { ...rules, ...changes } })),
    );
    const start = h("div", { class: "sticky-foot" }, h("button", { class: "button primary wide" }, t("Start the pad")));
    return h("form", { class: "setup", onsubmit }, players, house, start);
  }

  function draw() {
    const file = h("input", { type: "file", hidden: true, accept: ".csv,.tsv,.txt,text/*", onchange: importSheet });
    const links = h(
      "div",
      { class: "row", key: "links" },
      button([icon("upload"), t("Import a sheet")], () => root.querySelector("input")?.click()),
      h("a", { class: "button", href: "#/settle" }, icon("rules"), t("Settle it")),
      file,
    );
    const refusal = state.refusal && h("p", { class: "panel caution", role: "alert" }, state.refusal);
    patch(root, page(t("Score pad"), links, refusal, pads.length > 0 && kept(pads), form()));
  }

  draw();
}

/** @param {Comet.ListedPad[]} pads */
function kept(pads) {
  const list = (/** @type {Comet.ListedPad[]} */ some) => h("ul", { class: "games pads" }, some.map(row));
  const older = pads.slice(PADS_SHOWN);
  return h(
    "section",
    { class: "panel", key: "kept" },
    h("h2", {}, t("Your pads")),
    h(
      "div",
      {},
      list(pads.slice(0, PADS_SHOWN)),
      older.length > 0 && h("details", {}, h("summary", {}, t("Older pads")), list(older)),
    ),
  );
}

/** @param {Comet.ListedPad} pad */
function row({ code, updated, title, names, totals }) {
  const when = dateAndTime(updated);
  const scores = names.map((name, seat) => [seat > 0 && " · ", h("bdi", {}, name), ` ${totals[seat]}`]);
  return h(
    "li",
    {},
    h(
      "a",
      { href: `#/pad/${code}` },
      h(
        "div",
        {},
        h("strong", {}, names.length ? title : capital(title)),
        h("p", {}, scores),
        h("p", { class: "note" }, when),
      ),
      icon("forward"),
    ),
  );
}
