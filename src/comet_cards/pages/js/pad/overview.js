// A pad between rounds: what happens next, the totals, and every round so far.

import { standings, totalsChart } from "../board/scores.js";
import { avatar, nameLabel } from "../board/seats.js";
import { download } from "../lib/api.js";
import { classes, h, withNodes } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { report } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { bar, button, dataTable, note, panel } from "../lib/widgets.js";
import { rulesLine, sentence } from "../lib/words.js";
import { canInvite } from "../transport/site.js";
import { changeSetup, chooseStarter, deletePad, share, showRound } from "./dialogs.js";
import { importNotes } from "./importing.js";

/** @typedef {import("./link.js").PadLink} PadLink */
/** @typedef {import("./entry.js").Entry} Entry */

/** What fits above the columns of rounds on a phone. Longer names are turned on their side. */
const LETTERS_ACROSS = 33;

/**
 * How things stand, for a screen reader.
 * @param {Comet.PadSnapshot} pad
 */
export function situation(pad) {
  const totals = pad.names.map((name, seat) => `${name} ${pad.totals[seat]}`).join(", ");
  const jobs = t("{dealer} deals, and {starter} starts.", {
    dealer: pad.names[pad.dealer],
    starter: pad.names[pad.starter],
  });
  return `${totals}. ${pad.verdict ?? jobs}`;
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
      t("Score pad"),
      rulesLine(pad.house_rules),
      iconButton("rules", t("Settle it"), { href: `#/settle/${pad.code}` }),
      canInvite && iconButton("phone", t("Share"), { onclick: () => share(pad.code) }),
    ),
    h(
      "main",
      { class: "page pad", key: "pad" },
      link.trouble && h("p", { class: "panel caution", key: "trouble", role: "alert" }, sentence(link.trouble)),
      givenUp(pad),
      importNotes(pad, redraw),
      setAside(entry, redraw),
      h(
        "div",
        { class: "pad-columns", key: "columns" },
        h("div", {}, pad.verdict ? ending(link) : nextRound(link, entry), totals(pad)),
        h("div", {}, rounds(link, entry), actions(link)),
      ),
    ),
  ];
}

/** @param {Comet.PadSnapshot} pad */
function givenUp({ successor, rounds }) {
  if (!successor || rounds.length) return null;
  return h("a", { class: "button wide", key: "given-up", href: `#/pad/${successor}` }, t("Go to the reopened match"));
}

/**
 * @param {Entry} entry
 * @param {() => void} redraw
 */
function setAside(entry, redraw) {
  if (entry.unfinished === null) return null;
  const goOn = () => {
    entry.resume();
    redraw();
  };
  return h(
    "section",
    { class: "panel caution", key: "set-aside" },
    h("p", {}, t("Round {number} is half entered.", { number: entry.unfinished + 1 })),
    button(t("Finish entering it"), goOn),
  );
}

/**
 * @param {PadLink} link
 * @param {Entry} entry
 */
function nextRound(link, entry) {
  const { names, seats, rounds, rules, dealer, starter } = link.pad;
  const number = rounds.length + 1;
  const last = rules.rounds;
  const title = last ? t("Round {number} of {rounds}", { number, rounds: last }) : t("Round {number}", { number });
  const wentOut = (/** @type {string} */ name, /** @type {number} */ seat) =>
    button([avatar(seats[seat], seat), nameLabel(name)], () => entry.open(rounds.length, seat), { key: seat });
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
        h("h2", {}, title),
        h(
          "p",
          { class: "jobs" },
          withNodes(t("{dealer} deals, and {starter} starts."), { dealer: named(dealer), starter: named(starter) }),
        ),
      ),
      link.editable &&
        button(t("Change"), () => chooseStarter(link), { class: "button quiet", "aria-label": t("Change who starts") }),
    ),
    link.editable
      ? [
          h("h3", { id: "who" }, t("Who went out?")),
          h("div", { class: "pick-player", role: "group", "aria-labelledby": "who" }, names.map(wentOut)),
        ]
      : note(t("You are following this pad. It updates by itself.")),
  );
}

/** @param {PadLink} link */
function ending(link) {
  const { pad, editable } = link;
  const [first, last] = [pad.progress.length + 1, pad.rounds.length];
  const spare =
    first === last
      ? t(
          "The match now ends in round {end}. Round {last} is kept but not counted, and will count again if a correction makes the match longer.",
          { end: first - 1, last },
        )
      : t(
          "The match now ends in round {end}. Rounds {first} to {last} are kept but not counted, and will count again if a correction makes the match longer.",
          { end: first - 1, first, last },
        );
  const again = () => link.change("again", {}, {});
  return h(
    "section",
    { class: "panel", key: "ending" },
    h("h2", { class: "verdict" }, pad.verdict),
    first <= last && h("p", { class: "caution" }, spare),
    pad.successor
      ? h("a", { class: "button wide", href: `#/pad/${pad.successor}` }, t("See the next match"), icon("forward"))
      : editable && button(t("Play again"), again, { class: "button primary wide" }),
  );
}

/** @param {Comet.PadSnapshot} pad */
function totals(pad) {
  return panel(
    t("Totals"),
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
    const number = index + 1;
    const label = after ? t("Round {number}", { number }) : t("Round {number}, not counted", { number });
    return h(
      "tr",
      { key: index, onclick: open },
      h("th", { scope: "row" }, h("button", { type: "button", class: "button", "aria-label": label }, number)),
      names.map(cell),
    );
  };
  const longestWord = Math.max(...names.flatMap((name) => name.split(" ")).map((word) => word.length));
  const crowded = longestWord * names.length > LETTERS_ACROSS;
  const attributes = { class: classes("pad-rounds", crowded && "crowded"), "aria-label": t("Running totals") };
  return (
    rounds.length > 0 &&
    panel(
      t("Rounds"),
      dataTable(attributes, [t("Round"), ...names.map(nameLabel)], rounds.map(row)),
      note(link.editable ? t("Tap a round to see its hands, or to correct it.") : t("Tap a round to see its hands.")),
    )
  );
}

/** @param {PadLink} link */
function actions(link) {
  const { code } = link.pad;
  return h(
    "div",
    { class: "row halves", key: "actions" },
    h("a", { class: "button", href: `#/settle/${code}` }, icon("rules"), t("Settle it")),
    !link.gone && button([icon("download"), t("Export")], () => download(`pads/${code}/sheet`).catch(report)),
    link.editable && button(t("Names and rules"), () => changeSetup(link)),
    h("a", { class: "button", href: "#/pad" }, t("Your pads")),
    link.editable && button(t("Delete this pad"), () => deletePad(link), { class: "button quiet" }),
  );
}
