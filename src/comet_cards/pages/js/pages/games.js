// This browser's matches.

import { download, get, post } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { report } from "../lib/notices.js";
import { t, tc, tn } from "../lib/text.js";
import { button, confirm, halves, note, page, panel, scoreLine } from "../lib/widgets.js";
import { dateAndTime, listed, rulesLine } from "../lib/words.js";
import { backupPanel } from "../forms/backup.js";
import { kept } from "../relay/kept.js";
import { carryOn } from "../relay/rounds.js";
import { tellLosses } from "./losses.js";

const PAGE_SIZE = 20;

/** @typedef {Comet.ListedMatch & {removed?: boolean}} Game A removed game keeps its place, to be put back. */
/** @typedef {{over: boolean, games: Game[], hasMore: boolean}} List */

/** @type {import("../main.js").Page} */
export async function show(root) {
  /** @type {List[]} */
  const lists = [false, true].map((over) => ({ over, games: [], hasMore: false }));
  const [unfinished, finished] = lists;
  const reload = () => Promise.all(lists.map((list) => load(list, 0))).then(draw);
  const backup = backupPanel(reload);

  /**
   * @param {Game} game
   * @param {boolean} removed
   */
  async function setRemoved(game, removed) {
    await (removed ? post(`games/${game.id}/remove`) : post(`games/${game.id}/put-back`));
    game.removed = removed;
    draw();
    /** @type {HTMLElement | null} */
    const next = root.querySelector(`[data-game="${CSS.escape(game.id)}"] .button`);
    next?.focus({ preventScroll: true });
  }

  /** @param {Game} game */
  function remove(game) {
    const send = () => setRemoved(game, true).catch(report);
    if (game.summary?.round_winners.length === 0) return send();
    const consequence = t("It leaves this list and your results. Anyone else who played it keeps it.");
    return confirm(t("Remove this game?"), consequence, t("Remove"), send);
  }

  /**
   * A match that goes on at another phone has no table here, and so comes with the finished ones.
   * @param {List} list
   */
  function gamesUnder(list) {
    if (list.over) return finished.games.filter((game) => !tableElsewhere(game));
    return [...finished.games.filter(tableElsewhere), ...unfinished.games];
  }

  /** @param {List} list */
  function section(list) {
    const more = () => load(list, list.games.filter((game) => !game.removed).length).then(draw, report);
    return panel(
      list.over ? t("Finished") : t("To resume"),
      h(
        "ul",
        { class: "games" },
        gamesUnder(list).map((game) =>
          game.removed
            ? removedRow(game, () => setRemoved(game, false).catch(report))
            : row(game, finished.games.includes(game), () => remove(game)),
        ),
      ),
      list.hasMore && button(t("Show more"), more),
    );
  }

  function draw() {
    const shown = lists.filter((list) => gamesUnder(list).length || list.hasMore);
    const links = halves(
      h("a", { class: "button", href: "#/results" }, icon("chart"), t("Your results")),
      h("a", { class: "button", href: "#/review" }, icon("upload"), t("Open a record")),
    );
    const none = h(
      "section",
      { class: "panel" },
      h("p", {}, t("Matches that you play in this browser will be listed here.")),
    );
    patch(root, page(t("Your games"), links, shown.length ? shown.map(section) : none, backup()));
  }

  await reload();
  tellLosses(root);
}

/**
 * @param {List} list
 * @param {number} offset
 */
async function load(list, offset) {
  const found = await get(`games?over=${list.over}&offset=${offset}&limit=${PAGE_SIZE + 1}`);
  const shown = offset ? list.games : [];
  // Play in another tab may have moved a game down since the last page.
  list.games = [...shown, ...found.slice(0, PAGE_SIZE).filter(({ id }) => !shown.some((game) => game.id === id))];
  list.hasMore = found.length > PAGE_SIZE;
}

/**
 * The invitation to the table at which this browser is playing that match, if another phone runs it.
 * @param {{id: string}} game
 */
function tableElsewhere({ id }) {
  const { joined } = kept();
  return joined?.matchId === id && joined.isOpen && joined.code;
}

/**
 * @param {Comet.ListedMatch} game
 * @param {boolean} over
 * @param {() => unknown} remove
 */
function row({ id, code, updated, summary, deals, day, challenges }, over, remove) {
  const kind = day ? t("Daily deal") : deals && t("Challenge");
  const when = dateAndTime(updated);
  const table = over ? tableElsewhere({ id }) : code;
  const record = () => download(`matches/${id}/record`).catch(report);
  const unreadable = updated ? t("A match of {when} cannot be read.", { when }) : t("A match cannot be read.");
  return h(
    "li",
    { key: id, "data-game": id },
    h(
      "div",
      { class: "grow" },
      kind && h("p", { class: "eyebrow" }, kind),
      summary ? description(summary, when) : h("p", {}, unreadable),
    ),
    h(
      "div",
      { class: "row" },
      table && h("a", { class: "button primary", href: `#/t/${table}` }, summary ? t("Resume") : t("Try its table")),
      over && !deals && summary?.winners.length === 0 && button(t("Carry on here…"), () => carryOn(id)),
      over && deals && h("a", { class: "button", href: `#/challenge/${deals}` }, t("See your result")),
      challenges.map((sent, at) =>
        h(
          "a",
          { class: "button", href: `#/challenge/${sent}` },
          t("Your friends’ results"),
          challenges.length > 1 && ` (${at + 1}/${challenges.length})`,
        ),
      ),
      Boolean(summary?.round_winners.length) && [
        h("a", { class: "button", href: `#/review/${id}` }, t("Review")),
        button([icon("download"), tc("file of a match", "Record")], record),
      ],
    ),
    iconButton("remove", t("Remove"), { onclick: remove }),
  );
}

/**
 * @param {Game} game
 * @param {() => unknown} putBack
 */
function removedRow({ id }, putBack) {
  return h(
    "li",
    { key: `removed ${id}`, "data-game": id },
    h("p", {}, t("This game has been removed.")),
    h("div", { class: "row" }, button(t("Put it back"), putBack)),
  );
}

/**
 * @param {Comet.Summary} summary
 * @param {string} when
 */
function description({ names, totals, winners, round_winners, house_rules, assisted, practice }, when) {
  const played = tn("{count} round played", "{count} rounds played", round_winners.length);
  const won = tn("{names} won", "{names} won", winners.length, { names: listed(winners.map((seat) => names[seat])) });
  const notes = [when, rulesLine(house_rules), ...(assisted && !practice ? [t("With help")] : [])];
  return [
    h("strong", {}, practice ? t("Practice") : winners.length ? won : played),
    scoreLine(names, totals),
    note(notes.join(" · ")),
  ];
}
