// The first page. It is drawn before the application is ready.

import { cardFace } from "../cards/art.js";
import { h, patch } from "../lib/dom.js";
import { ask } from "../lib/fields.js";
import { icon, iconButton } from "../lib/icons.js";
import { addressTyped } from "../lib/links.js";
import { report } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { button, tile } from "../lib/widgets.js";
import { installation } from "../offline/installation.js";
import { canInvite, isServed } from "../transport/site.js";
import { dailyTile } from "./daily-tile.js";
import { tellLosses } from "./losses.js";
import { newcomerQuestion } from "./newcomer.js";
import { offerToResume } from "./resume.js";
import { showFamilyWays } from "../dialogs/family.js";
import { showRules } from "../dialogs/rules.js";
import { showSettings } from "../dialogs/settings.js";
import { lastSetup, openTable, soloSetup } from "./setup.js";

/** @typedef {import("../lib/icons.js").IconName} IconName */

/** @type {import("../main.js").Page} */
export async function show(root) {
  const question = await newcomerQuestion();
  patch(
    root,
    h(
      "main",
      { class: "home" },
      hero(),
      h("nav", { class: "tiles", "aria-label": t("More ways to play") }, question, tiles()),
      canInvite && h("div", { class: "join" }, joinBox()),
      !isServed && installation(),
    ),
  );
  offerToResume(root.querySelector(".hero-actions"));
  tellLosses(root);
}

function hero() {
  return h(
    "div",
    { class: "hero" },
    h(
      "div",
      { class: "hero-tools" },
      iconButton("rules", t("Rules"), { onclick: () => showRules(soloSetup().rules) }),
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
  );
}

function tiles() {
  const { rules } = lastSetup();
  const invite = () => openTable({ rules, seats: Array.from({ length: rules.players }, () => ({})) }).catch(report);
  const familyNote = canInvite ? t("Everyone on their own phone") : t("Share this phone, race, or keep the score");
  /** @type {Array<[IconName, string, string, string]>} */
  const links = [
    ["settings", t("Set up a table"), t("House rules, seats and bots"), "#/setup"],
    ["learn", t("Learn to play"), t("A guided round and five lessons"), "#/lessons"],
    ["puzzle", t("Puzzles"), t("Find the one move that wins"), "#/puzzles"],
    ["pad", t("Score pad"), t("For a game with real cards"), "#/pad"],
    ["games", t("Your games"), t("Resume, review, results"), "#/games"],
  ];
  return [
    dailyTile(),
    button(tile("people", t("Play with family"), familyNote), canInvite ? invite : showFamilyWays, { class: "tile" }),
    links.map(([name, title, note, href]) => h("a", { class: "tile", href }, tile(name, title, note))),
  ];
}

/** It takes a link to any page, which on an iPhone is the only way into the installed app, and on a server a code. */
function joinBox() {
  const join = (/** @type {string} */ typed) => void (location.hash = addressTyped(typed, "t"));
  const [label, attributes] = isServed
    ? [t("Joining a table? Type its code"), { autocapitalize: "characters", placeholder: "BCD FGH" }]
    : [t("Joining a table? Paste its link"), { autocapitalize: "none" }];
  return ask(label, t("Join"), join, { spellcheck: "false", ...attributes });
}
