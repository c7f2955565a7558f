// Setting a table up: who sits where, the house rules, and the pace.

import { nameBox, seatNumber, starterMenu, tableSizes } from "../forms/players.js";
import { post, postAndOpen } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { choice, menu, toggle } from "../lib/fields.js";
import { levels, options } from "../lib/welcome.js";
import { report } from "../lib/notices.js";
import { prefs, remember, tableHabits } from "../lib/prefs.js";
import { t, tc } from "../lib/text.js";
import { page, panel } from "../lib/widgets.js";
import { botName } from "../lib/words.js";
import { canInvite } from "../transport/site.js";
import { forPlayers, houseRulesForm } from "../forms/house-rules.js";
import { paceChoice } from "../dialogs/settings.js";

/** @returns {Comet.TableSetup} */
export function usualSetup() {
  return {
    rules: options().standard,
    seats: [{ name: prefs.name.trim() || t("Player") }, { bot: "easy" }, { bot: "medium" }, { bot: "easy" }],
  };
}

/**
 * The table for "Play now": the last that was set up, if that was one person against bots.
 * Otherwise it has three seats, which give more leads than four, and a new player has the first.
 * @returns {Comet.TableSetup}
 */
export function soloSetup() {
  const last = lastSetup();
  const people = last.seats.filter((seat) => !seat.bot);
  if (last === prefs.setup && people.length === 1 && people[0].name) return last;
  const { rules, seats } = usualSetup();
  return { rules: forPlayers(rules, 3), seats: seats.slice(0, 3), starter: prefs.finishedRound ? null : 0 };
}

/** The last table that was set up, unless this host would refuse it, as it may one that an earlier release kept. */
export function lastSetup() {
  const { setup } = prefs;
  const { max_target, max_rounds } = options();
  const canSit = (/** @type {Comet.SeatSetup} */ { bot, name }) =>
    bot ? levels().includes(bot) : typeof name === "string" ? name.trim() !== "" : canInvite;
  const fits = setup && (setup.rules.target ?? 0) <= max_target && (setup.rules.rounds ?? 0) <= max_rounds;
  return fits && setup.seats.every(canSit) ? setup : usualSetup();
}

/**
 * The table for "Play with family" where there is only this device.
 * @returns {Comet.TableSetup}
 */
function familySetup() {
  const last = lastSetup();
  if (last.seats.filter((seat) => seat.name).length > 1) return last;
  return { rules: last.rules, seats: last.seats.map((_, seat) => ({ name: seat ? "" : prefs.name })) };
}

/** @param {Comet.TableSetup} setup */
export function openTable(setup) {
  return postAndOpen("tables", { ...setup, ...tableHabits() }, ({ code }) => `#/t/${code}`);
}

/** @type {import("../main.js").Page} */
export async function show(root, [kind]) {
  const forFamily = kind === "family";
  let setup = forFamily ? familySetup() : lastSetup();
  /** @type {Record<string, string>} */
  let descriptions = {};

  /** @param {Partial<Comet.TableSetup>} changes */
  function change(changes) {
    setup = { ...setup, ...changes };
    draw();
    if (changes.rules) describeBots();
  }

  function describeBots() {
    const { rules } = setup;
    post("rules", rules).then((words) => {
      if (rules !== setup.rules || !root.isConnected) return;
      descriptions = words.bots;
      draw();
    }, report);
  }

  /** @param {number} players */
  function resize(players) {
    const seats = Array.from(
      { length: players },
      (_, at) => setup.seats[at] ?? (forFamily ? { name: "" } : { bot: "medium" }),
    );
    change({
      seats,
      rules: forPlayers(setup.rules, players),
      starter: (setup.starter ?? players) < players ? setup.starter : null,
    });
  }

  /**
   * @param {Comet.SeatSetup} seat
   * @param {number} number
   */
  function seatRow(seat, number) {
    const put = (/** @type {Comet.SeatSetup} */ changed) =>
      change({ seats: setup.seats.map((old, at) => (at === number ? changed : old)) });
    const kinds = [
      ["here", t("On this device")],
      ...(canInvite ? [["invited", t("On their own phone")]] : []),
      ...levels().map((level) => [level, botName(level)]),
    ];
    const here = typeof seat.name === "string";
    const choose = (/** @type {string} */ kind) =>
      put(kind === "here" ? { name: "" } : kind === "invited" ? {} : { bot: kind });
    const name = nameBox(t("Name in seat {number}", { number: number + 1 }), seat.name ?? "", (name) => put({ name }));
    return h(
      "li",
      { key: number },
      seatNumber(number),
      menu(t("Seat {number}", { number: number + 1 }), kinds, seat.bot ?? (here ? "here" : "invited"), choose),
      here
        ? name
        : h("span", { class: "note grow" }, seat.bot ? descriptions[seat.bot] : t("Joins by a link or a code.")),
    );
  }

  function submit() {
    const name = setup.seats.find((seat) => seat.name)?.name ?? prefs.name;
    return openTable(setup).then(() => remember({ setup, name }), report);
  }

  function draw() {
    const { rules, seats } = setup;
    const names = seats.map((seat, at) => seat.name || t("Seat {number}", { number: at + 1 }));
    const setPace = (/** @type {Comet.Pace} */ pace) => {
      remember({ pace });
      draw();
    };
    const players = panel(
      t("Players"),
      choice(t("Seats"), tableSizes(), rules.players, resize),
      h("ol", { class: "seat-list setup-seats" }, seats.map(seatRow)),
      starterMenu(names, setup.starter ?? null, (starter) => change({ starter })),
      paceChoice(prefs.pace, setPace),
      seats.filter((seat) => !seat.bot).length > 1 &&
        toggle(t("Hints"), t("We agree that anyone may ask the coach."), Boolean(setup.hints), (hints) =>
          change({ hints }),
        ),
    );
    const house = houseRulesForm(rules, (changes) => change({ rules: { ...rules, ...changes } }));
    const start = h(
      "button",
      { class: "button primary wide" },
      seats.some((seat) => !seat.bot && typeof seat.name !== "string") ? t("Open the table") : tc("button", "Deal"),
    );
    const parts = [players, panel(t("House rules"), house), h("div", { class: "sticky-foot" }, start)];
    patch(root, page(t("Set up a table"), h("form", { class: "setup", onsubmit: submit }, parts)));
  }

  draw();
  describeBots();
}
