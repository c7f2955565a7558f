// The first page.

import { cardFace } from "../cards/art.js";
import { get } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { report } from "../lib/notices.js";
import { prefs } from "../lib/prefs.js";
import { t } from "../lib/text.js";
import { ask, button } from "../lib/widgets.js";
import { STANDARD_RULES } from "./house-rules.js";
import { showRules } from "./rules.js";
import { showSettings } from "./settings.js";
import { openTable, usualSetup } from "./setup.js";

/** @returns {Array<[import("../lib/icons.js").IconName, string, string, string]>} */
const links = () => [
  ["settings", t("Set up a table"), t("House rules, seats and bots"), "#/setup"],
  ["learn", t("Learn to play"), t("A short guided round"), "#/learn"],
  ["puzzle", t("Puzzles"), t("Find the one move that wins"), "#/puzzles"],
  ["pad", t("Score pad"), t("For a game with real cards"), "#/pad"],
  ["games", t("Your games"), t("Resume, review, results"), "#/games"],
];

/** @type {import("../main.js").Page} */
export async function show(root) {
  const rules = prefs.setup?.rules ?? STANDARD_RULES;
  const withFamily = () => openTable({ rules, seats: Array.from({ length: rules.players }, () => ({})) }).catch(report);
  const join = (/** @type {string} */ code) =>
    (location.hash = `#/t/${
      code
        .replace(/^.*\//, "")
        .replace(/[^a-z0-9]/gi, "")
        .toUpperCase() || "-"
    }`);
  const tile = (
    /** @type {import("../lib/icons.js").IconName} */ name,
    /** @type {string} */ title,
    /** @type {string} */ note,
  ) => [icon(name), h("span", {}, h("strong", {}, title), h("span", { class: "note" }, note))];
  patch(
    root,
    h(
      "main",
      { class: "home" },
      h(
        "div",
        { class: "hero" },
        h(
          "div",
          { class: "hero-tools" },
          iconButton("rules", t("Rules"), { onclick: () => showRules(rules) }),
          iconButton("settings", t("Settings"), { onclick: () => showSettings() }),
        ),
        h(
          "div",
          { class: "fan", "aria-hidden": true },
          ["7C", "JH", "QS", "KH", "9D"].map((card, at) => cardFace(card, { style: { "--at": at - 2 } })),
        ),
        h("h1", { tabindex: -1 }, "Comet"),
        h("p", {}, t("Follow the suit upward, win the lead, and be first to empty your hand.")),
        h(
          "div",
          { class: "hero-actions" },
          button([icon("play"), t("Play now")], () => openTable(soloSetup()).catch(report), {
            class: "button primary large",
          }),
        ),
      ),
      h(
        "nav",
        { class: "tiles", "aria-label": t("More ways to play") },
        button(tile("people", t("Play with family"), t("Everyone on their own phone")), withFamily, { class: "tile" }),
        links().map(([name, title, note, href]) => h("a", { class: "tile", href }, tile(name, title, note))),
      ),
      h(
        "div",
        { class: "join" },
        ask(t("Joining a table? Type its code"), t("Join"), join, {
          autocapitalize: "characters",
          spellcheck: "false",
          placeholder: "BCD FGH",
        }),
      ),
    ),
  );
  get("games").then(
    (/** @type {Comet.ListedMatch[]} */ games) => {
      const unfinished = games.find((game) => game.summary?.winners.length === 0);
      const resume =
        unfinished && h("a", { class: "button large", href: `#/t/${unfinished.code}` }, t("Continue your game"));
      root.querySelector(".hero-actions")?.append(resume ?? "");
    },
    () => {},
  );
}

/** The last table that was set up, if that was one person against bots. */
function soloSetup() {
  const people = prefs.setup?.seats.filter((seat) => !seat.bot) ?? [];
  return prefs.setup && people.length === 1 && people[0].name ? prefs.setup : usualSetup();
}
