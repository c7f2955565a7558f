// Asks a first visitor whether they are new. Opening any other page, as a link does, answers it too.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { markSaid, wasSaid } from "../lib/once.js";
import { foundStored } from "../lib/storage.js";
import { t } from "../lib/text.js";
import { button } from "../lib/widgets.js";
import { isKept } from "../offline/updates.js";
import { isServed } from "../transport/site.js";

const wasHereBefore = foundStored || (!isServed && isKept());

/** The question, or null. A server is first asked for the visitor's games, but the site cannot wait for Python. */
export async function newcomerQuestion() {
  if (wasHereBefore || wasSaid("welcome")) return null;
  const hasPlayed = get("games?limit=1").then(
    (games) => games.length > 0,
    () => false,
  );
  if (isServed && (await hasPlayed)) return null;
  const withdraw = () => {
    markSaid("welcome");
    if (question.contains(document.activeElement)) document.querySelector("h1")?.focus();
    question.remove();
  };
  const question = h(
    "section",
    { class: "panel newcomer" },
    h("h2", {}, t("New to Comet?")),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button primary grow", href: "#/learn" }, t("Yes, teach me")),
      button(t("No"), withdraw),
    ),
  );
  hasPlayed.then((has) => has && withdraw());
  return question;
}
