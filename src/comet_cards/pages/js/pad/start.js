// Starting a pad, importing a sheet, and the pads that this browser keeps.

import { nameFields, starterMenu, tableSizes } from "../forms/players.js";
import { get, postAndOpen } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { choice, fileButton } from "../lib/fields.js";
import { options } from "../lib/welcome.js";
import { icon } from "../lib/icons.js";
import { explain, report } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { details, note, page, panel, scoreLine } from "../lib/widgets.js";
import { capital, dateAndTime } from "../lib/words.js";
import { forPlayers, houseRulesForm } from "../forms/house-rules.js";
import { encodingChoice, importSheet } from "./importing.js";

const PADS_SHOWN = 3;

/** @param {HTMLElement} root */
export async function showStart(root) {
  const pads = await get("pads");
  let state = {
    rules: options().standard,
    typed: /** @type {Record<number, string>} */ ({}),
    starter: /** @type {number | null} */ (null),
    refused: /** @type {{sheet: import("./importing.js").Sheet, text: string} | null} */ (null),
  };

  /** @param {Partial<typeof state>} changes */
  function change(changes) {
    state = { ...state, ...changes };
    draw();
  }

  /** @param {import("./importing.js").Sheet} sheet */
  function read(sheet) {
    return importSheet(sheet).catch((error) => {
      const text = t("{file} was not imported. {reason}", { file: sheet.file.name, reason: explain(error) });
      change({ refused: { sheet, text } });
    });
  }

  function form() {
    const { rules, typed } = state;
    const names = Array.from({ length: rules.players }, (_, seat) => typed[seat] ?? "");
    const starter = (state.starter ?? 0) < rules.players ? state.starter : null;
    const starters = names.map((name, seat) => name || t("Player {number}", { number: seat + 1 }));
    const onsubmit = () => postAndOpen("pads", { rules, names, starter }, ({ code }) => `#/pad/${code}`).catch(report);
    const players = panel(
      t("A new pad"),
      choice(
        t("Players"),
        tableSizes(),
        rules.players,
        (count) => change({ rules: forPlayers(rules, count) }),
        t("Name them as they sit, clockwise."),
      ),
      nameFields(names, (seat, name) => change({ typed: { ...typed, [seat]: name } })),
      starterMenu(starters, starter, (starter) => change({ starter })),
    );
    const house = houseRulesForm(rules, (changes) => change({ rules: { ...rules, ...changes } }));
    const start = h("div", { class: "sticky-foot" }, h("button", { class: "button primary wide" }, t("Start the pad")));
    return h("form", { class: "setup", onsubmit }, players, panel(t("House rules"), house), start);
  }

  function draw() {
    const links = h(
      "div",
      { class: "row", key: "links" },
      fileButton(t("Import a sheet"), ".csv,.tsv,.txt,text/*", (file) => read({ file, rules: state.rules })),
      h("a", { class: "button", href: "#/settle" }, icon("rules"), t("Settle it")),
    );
    const { refused } = state;
    const refusal =
      refused &&
      h(
        "div",
        { class: "panel caution" },
        h("p", { role: "alert" }, refused.text),
        encodingChoice(refused.sheet, read),
      );
    patch(root, page(t("Score pad"), links, refusal, pads.length > 0 && kept(pads), form()));
  }

  draw();
}

/** @param {Comet.ListedPad[]} pads */
function kept(pads) {
  const list = (/** @type {Comet.ListedPad[]} */ some) => h("ul", { class: "games pads" }, some.map(row));
  const older = pads.slice(PADS_SHOWN);
  return panel(
    t("Your pads"),
    h("div", {}, list(pads.slice(0, PADS_SHOWN)), older.length > 0 && details(t("Older pads"), list(older))),
  );
}

/** @param {Comet.ListedPad} pad */
function row({ code, updated, title, names, totals }) {
  const heading = h("strong", {}, names.length ? title : capital(title));
  const about = h("div", {}, heading, scoreLine(names, totals), note(dateAndTime(updated)));
  return h("li", {}, h("a", { href: `#/pad/${code}` }, about, icon("forward")));
}
