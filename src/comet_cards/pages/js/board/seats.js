// The players round the table.

import { cardBack, chips } from "../cards/art.js";
import { botFace } from "../cards/faces.js";
import { arranged } from "../cards/names.js";
import { classes, copyOf, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t, tc, tn } from "../lib/text.js";
import { levelName } from "../lib/words.js";

/** @typedef {import("./board.js").Scene} Scene */

/** Where the others sit on a wide table, by how many they are: percent across and down. */
const PLACES = [
  [[50, 0]],
  [
    [16, 14],
    [84, 14],
  ],
  [
    [0, 46],
    [50, 0],
    [100, 46],
  ],
  [
    [0, 56],
    [24, 0],
    [76, 0],
    [100, 56],
  ],
  [
    [0, 80],
    [6, 14],
    [50, 0],
    [94, 14],
    [100, 80],
  ],
];

/**
 * @param {Comet.SeatSnapshot} seat
 * @param {number} number
 */
export function avatar(seat, number) {
  const name = seat.name ?? "";
  const initial = Intl.Segmenter ? [...new Intl.Segmenter().segment(name)][0]?.segment : [...name][0];
  const isBot = seat.bot || seat.stand_in;
  return h(
    "span",
    { class: `avatar seat-${number}`, "aria-hidden": true, "data-text": isBot ? null : initial?.toUpperCase() },
    seat.bot ? botFace(name, number) : seat.stand_in && icon("bot"),
  );
}

/**
 * Everyone but the viewer, clockwise from the viewer's left.
 * @param {Scene} scene
 */
export function others(scene) {
  const count = scene.seats.length;
  const numbers = scene.seats
    .map((_, at) => (at + (scene.you ?? -1) + 1) % count)
    .filter((number) => number !== scene.you);
  return h(
    "ol",
    { class: `seats seats-${numbers.length}`, "aria-label": t("Players") },
    numbers.map((number, at) => {
      const [x, y] = PLACES[numbers.length - 1][at];
      const open = scene.openHands?.[number];
      const cards = open
        ? h("div", { class: "open-hand" }, chips(arranged(open)))
        : copyOf(backs, scene.round.hand_sizes[number]);
      return h("li", { key: number, style: { "--x": `${x}%`, "--y": `${y}%` } }, plate(scene, number), cards);
    }),
  );
}

/**
 * @param {Scene} scene
 * @param {number} number
 */
export function plate(scene, number) {
  const { round } = scene;
  const seat = scene.seats[number];
  const onTurn = round.turn === number && !round.result;
  const passed = latestPasses(scene.log).find((entry) => entry.seat === number);
  const status =
    number === scene.you && !seat.bot
      ? null
      : seat.stand_in
        ? t("bot stands in")
        : seat.away
          ? t("away")
          : seat.bot && levelName(seat.bot);
  const cards = round.hand_sizes[number];
  const isYou = number === scene.you && !scene.shared;
  return h(
    "div",
    {
      class: classes("plate", onTurn && "on-turn", seat.away && "away", isYou && "you"),
      "data-seat": number,
      "aria-current": onTurn || null,
    },
    copyOf(avatar, seat, number),
    h(
      "span",
      { class: "who" },
      nameLabel(isYou ? t("You") : seat.name),
      h(
        "span",
        { class: "detail" },
        scene.totals && h("span", {}, tn("{count} pt", "{count} pts", scene.totals[number])),
        status && h("span", { class: seat.bot ? "level" : "status" }, status),
      ),
    ),
    h(
      "span",
      {
        class: classes("count", cards <= 2 && "few"),
        role: "img",
        "aria-label": tn("{count} card", "{count} cards", cards),
      },
      cards,
    ),
    round.dealer === number &&
      h(
        "span",
        { class: "dealer", role: "img", "aria-label": t("dealer"), title: t("Dealer") },
        tc("initial of dealer", "D"),
      ),
    passed &&
      !(isYou && onTurn) &&
      h(
        "span",
        {
          class: "bubble",
          key: `pass-${passed.number}`,
          "aria-hidden": true,
          "data-text": tc("said by a player", "Pass"),
        },
        passed.kind === "drew" && h("span", { class: "drawn", "data-text": "+1" }),
      ),
    onTurn &&
      Boolean(scene.beat) &&
      h("span", { class: "beat", key: `beat-${scene.log.at(-1)?.number}`, style: { "--beat": `${scene.beat}s` } }),
  );
}

/** @param {Comet.LogEntry} entry */
export function isPass(entry) {
  return entry.kind === "passed" || entry.kind === "drew";
}

/**
 * The row of passes that is going by. It stays in sight with the card that ends it, since it may have been quick.
 * @param {Comet.LogEntry[]} log
 */
function latestPasses(log) {
  const ending = log.at(-1)?.kind === "played" ? log.at(-1) : undefined;
  const passes = [];
  for (let at = log.length - (ending ? 2 : 1); at >= 0 && isPass(log[at]); at--) passes.push(log[at]);
  return passes.filter((entry) => entry.seat !== ending?.seat);
}

/** @param {number} count */
function backs(count) {
  const back = (/** @type {unknown} */ _, /** @type {number} */ at) => cardBack({ "--at": at - (count - 1) / 2 });
  return h("div", { class: "backs", key: "backs", style: { "--count": count } }, Array.from({ length: count }, back));
}

/**
 * A name is never cut short, since two might then look alike. It wraps between its words, and a long word makes it smaller.
 * @param {string | null} name
 */
export function nameLabel(name) {
  const letters = Math.max(1, ...(name ?? "").split(/[\s-]/).map((word) => [...word].length));
  return h("bdi", { class: "name", style: { "--letters": letters } }, name);
}
