// Setting a table up: who sits where, the house rules, and the pace.

import { post, welcome } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { report } from "../lib/notices.js";
import { prefs, remember } from "../lib/prefs.js";
import { choice, menu, page, toggle } from "../lib/widgets.js";
import { capital } from "../lib/words.js";
import { STANDARD_RULES, forPlayers, houseRulesForm } from "./house-rules.js";
import { paceChoice } from "./settings.js";

/** @returns {Comet.TableSetup} */
export function usualSetup() {
  return {
    rules: STANDARD_RULES,
    seats: [{ name: prefs.name || "Player" }, { bot: "easy" }, { bot: "medium" }, { bot: "easy" }],
  };
}

let opening = false;

/** @param {Comet.TableSetup} setup */
export async function openTable(setup) {
  if (opening) return;
  opening = true;
  try {
    /** @type {Comet.NewTable} */
    const { code } = await post("tables", { ...setup, pace: prefs.pace, autoplay: prefs.autoplay });
    location.hash = `#/t/${code}`;
  } finally {
    opening = false;
  }
}

/** @type {import("../main.js").Page} */
export async function show(root) {
  const { levels, usual_stock } = await welcome();
  let setup = prefs.setup ?? usualSetup();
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
    post("rules", rules).then((/** @type {Comet.RulesInWords} */ words) => {
      if (rules !== setup.rules || !root.isConnected) return;
      descriptions = words.bots;
      draw();
    }, report);
  }

  /** @param {number} players */
  function resize(players) {
    const seats = Array.from({ length: players }, (_, at) => setup.seats[at] ?? { bot: "medium" });
    change({
      seats,
      rules: forPlayers(setup.rules, players, usual_stock),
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
    /** @type {Array<[string, string]>} */
    const kinds = [
      ["here", "On this device"],
      ["invited", "On their own phone"],
      ...levels.map((level) => /** @type {[string, string]} */ ([level, `${capital(level)} bot`])),
    ];
    const here = typeof seat.name === "string";
    const choose = (/** @type {string} */ kind) =>
      put(kind === "here" ? { name: "" } : kind === "invited" ? {} : { bot: kind });
    const name = h("input", {
      "aria-label": `Name in seat ${number + 1}`,
      placeholder: "Name",
      required: true,
      maxlength: 32,
      value: seat.name,
      oninput: (event) => put({ name: event.target.value }),
    });
    return h(
      "li",
      { key: number },
      h("span", { class: `avatar seat-${number}`, "aria-hidden": true, "data-text": number + 1 }),
      menu(`Seat ${number + 1}`, kinds, seat.bot ?? (here ? "here" : "invited"), choose),
      here ? name : h("span", { class: "note grow" }, seat.bot ? descriptions[seat.bot] : "Joins by a link or a code."),
    );
  }

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    remember({ setup, name: setup.seats.find((seat) => seat.name)?.name ?? prefs.name });
    openTable(setup).catch(report);
  }

  function draw() {
    const { rules, seats } = setup;
    /** @type {Array<[string, string]>} */
    const starters = [
      ["", "Cut for it"],
      ...seats.map((seat, at) => /** @type {[string, string]} */ ([String(at), seat.name || `Seat ${at + 1}`])),
    ];
    const setPace = (/** @type {Comet.Pace} */ pace) => {
      remember({ pace });
      draw();
    };
    const players = h(
      "section",
      { class: "panel" },
      h("h2", {}, "Players"),
      choice(
        "Seats",
        [2, 3, 4, 5].map((count) => [count, String(count)]),
        rules.players,
        resize,
      ),
      h("ol", { class: "seat-list setup-seats" }, seats.map(seatRow)),
      h(
        "div",
        { class: "field" },
        h("span", {}, "Who starts"),
        menu("Who starts", starters, String(setup.starter ?? ""), (seat) =>
          change({ starter: seat ? Number(seat) : null }),
        ),
      ),
      paceChoice(prefs.pace, setPace),
      seats.filter((seat) => !seat.bot).length > 1 &&
        toggle("Hints", "We agree that anyone may ask the coach.", Boolean(setup.hints), (hints) => change({ hints })),
    );
    const house = h(
      "section",
      { class: "panel" },
      h("h2", {}, "House rules"),
      houseRulesForm(rules, usual_stock, (changes) => change({ rules: { ...rules, ...changes } })),
    );
    const start = h(
      "button",
      { class: "button primary wide" },
      seats.some((seat) => !seat.bot && typeof seat.name !== "string") ? "Open the table" : "Deal",
    );
    patch(
      root,
      page(
        "Set up a table",
        h("form", { class: "setup", onsubmit: submit }, players, house, h("div", { class: "sticky-foot" }, start)),
      ),
    );
  }

  draw();
  describeBots();
}
