// A pad between rounds: what happens next, the totals, and every round so far.

import { standings, totalsChart } from "../board/scores.js";
import { avatar } from "../board/seats.js";
import { classes, h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { report } from "../lib/notices.js";
import { bar, button } from "../lib/widgets.js";
import { capital, sentence } from "../lib/words.js";
import { changeSetup, chooseStarter, deletePad, share, showRound } from "./dialogs.js";
import { importNotes, startPad } from "./start.js";

/** @typedef {import("./link.js").PadLink} PadLink */
/** @typedef {import("./entry.js").Entry} Entry */

/**
 * How things stand, for a screen reader.
 * @param {Comet.PadSnapshot} pad
 */
export function situation(pad) {
  const totals = pad.names.map((name, seat) => `${name} ${pad.totals[seat]}`).join(", ");
  return `${totals}. ${pad.verdict ?? `${pad.names[pad.dealer]} deals, and ${pad.names[pad.starter]} starts.`}`;
}

/**
 * @param {PadLink} link
 * @param {Entry} entry
 * @param {() => void} redraw
 */
export function overview(link, entry, redraw) {
  const { pad } = link;
  return [
    bar(
      "Score pad",
      capital(pad.house_rules.join(", ")),
      iconButton("rules", "Settle it", { href: `#/settle/${pad.code}` }),
      iconButton("phone", "Share", { onclick: () => share(pad.code) }),
    ),
    h(
      "main",
      { class: "page pad", key: "pad" },
      link.trouble && h("p", { class: "panel caution", key: "trouble", role: "alert" }, sentence(link.trouble)),
      imported(pad, redraw),
      h(
        "div",
        { class: "pad-columns", key: "columns" },
        h("div", {}, pad.verdict ? ending(link) : nextRound(link, entry), totals(pad)),
        h("div", {}, rounds(link, entry), actions(link)),
      ),
    ),
  ];
}

/**
 * @param {Comet.PadSnapshot} pad
 * @param {() => void} redraw
 */
function imported(pad, redraw) {
  const notes = importNotes.get(pad.code);
  if (!notes || !(notes.rules_assumed || notes.warnings.length)) return null;
  const assumed = `the sheet states no house rules, so these were assumed: ${pad.house_rules.join(", ")}`;
  const lines = [...(notes.rules_assumed ? [assumed] : []), ...notes.warnings];
  const dismiss = () => {
    importNotes.delete(pad.code);
    redraw();
  };
  return h(
    "section",
    { class: "panel caution", key: "imported" },
    h("h2", {}, "Check this import"),
    lines.map((line) => h("p", {}, sentence(line))),
    button("Understood", dismiss),
  );
}

/**
 * @param {PadLink} link
 * @param {Entry} entry
 */
function nextRound(link, entry) {
  const { names, seats, rounds, rules, dealer, starter } = link.pad;
  const wentOut = (/** @type {string} */ name, /** @type {number} */ seat) =>
    button([avatar(seats[seat], seat), h("bdi", {}, name)], () => entry.open(rounds.length, seat), { key: seat });
  const named = (/** @type {number} */ seat) => h("strong", {}, h("bdi", {}, names[seat]));
  return h(
    "section",
    { class: "panel", key: "next" },
    h(
      "div",
      { class: "row" },
      h(
        "div",
        { class: "grow" },
        h("h2", {}, `Round ${rounds.length + 1}${rules.rounds ? ` of ${rules.rounds}` : ""}`),
        h("p", { class: "jobs" }, named(dealer), " deals, and ", named(starter), " starts."),
      ),
      link.editable &&
        button("Change", () => chooseStarter(link), { class: "button quiet", "aria-label": "Change who starts" }),
    ),
    link.editable
      ? [
          h("h3", { id: "who" }, "Who went out?"),
          h("div", { class: "pick-player", role: "group", "aria-labelledby": "who" }, names.map(wentOut)),
        ]
      : h("p", { class: "note" }, "You are following this pad. It updates by itself."),
  );
}

/** @param {PadLink} link */
function ending({ pad, editable }) {
  const [first, last] = [pad.progress.length + 1, pad.rounds.length];
  const [spare, are] = first === last ? [`Round ${last}`, "is"] : [`Rounds ${first} to ${last}`, "are"];
  const again = () => startPad({ rules: pad.rules, names: pad.names }).catch(report);
  return h(
    "section",
    { class: "panel", key: "ending" },
    h("h2", { class: "verdict" }, pad.verdict),
    first <= last &&
      h(
        "p",
        { class: "caution" },
        `The match now ends in round ${first - 1}. ${spare} ${are} kept but not counted, ` +
          "and will count again if a correction makes the match longer.",
      ),
    editable && button("Play again", again, { class: "button primary wide" }),
  );
}

/** @param {Comet.PadSnapshot} pad */
function totals(pad) {
  return h(
    "section",
    { class: "panel", key: "totals" },
    h("h2", {}, "Totals"),
    standings(pad.seats, pad.totals, pad.rules.target),
    pad.progress.length > 1 && totalsChart(pad.progress, pad.names, pad.rules.target),
  );
}

/**
 * @param {PadLink} link
 * @param {Entry} entry
 */
function rounds(link, entry) {
  const { names, rounds, progress } = link.pad;
  const row = (/** @type {Comet.ResultSnapshot} */ round, /** @type {number} */ index) => {
    const after = progress.at(index);
    const cell = (/** @type {string} */ _, /** @type {number} */ seat) =>
      h(
        "td",
        { class: classes(seat === round.winner && `won seat-${seat}`) },
        after && h("span", {}, after[seat]),
        seat === round.winner && h("small", {}, after ? `+${round.points}` : h("s", {}, round.points)),
      );
    const open = () => showRound(link, index, () => entry.open(index, round.winner));
    const label = `Round ${index + 1}${after ? "" : ", not counted"}`;
    return h(
      "tr",
      { key: index, onclick: open },
      h("th", { scope: "row" }, h("button", { type: "button", class: "button", "aria-label": label }, index + 1)),
      names.map(cell),
    );
  };
  const heading = (/** @type {string} */ name) => h("th", { scope: "col", title: name }, h("bdi", {}, name));
  return (
    rounds.length > 0 &&
    h(
      "section",
      { class: "panel", key: "rounds" },
      h("h2", {}, "Rounds"),
      h(
        "table",
        { class: "pad-rounds", "aria-label": "Running totals" },
        h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Round"), names.map(heading))),
        h("tbody", {}, rounds.map(row)),
      ),
      h("p", { class: "note" }, `Tap a round to see its hands${link.editable ? ", or to correct it" : ""}.`),
    )
  );
}

/** @param {PadLink} link */
function actions(link) {
  const { code } = link.pad;
  return h(
    "div",
    { class: "row halves", key: "actions" },
    h("a", { class: "button", href: `#/settle/${code}` }, icon("rules"), "Settle it"),
    !link.gone &&
      h("a", { class: "button", href: `api/pads/${code}/sheet`, download: true }, icon("download"), "Export"),
    link.editable && button("Names and rules", () => changeSetup(link)),
    h("a", { class: "button", href: "#/pad" }, "Your pads"),
    link.editable && button("Delete this pad", () => deletePad(link), { class: "button quiet" }),
  );
}
