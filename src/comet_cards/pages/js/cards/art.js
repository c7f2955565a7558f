// The pack. Each card is drawn once, 100 by 140, with a full face and a bolder one for small sizes.

import { classes, h, s } from "../lib/dom.js";
import { language, tc } from "../lib/text.js";
import { COMET, cardName, rankLetter, rankOf, suitOf } from "./names.js";
import { COURT_SHAPES, PIPS, RANK_SHAPES, SUIT_SHAPES } from "./shapes.js";

const GOLD = "#f2c464";
const TURNED = "rotate(180 50 70)";

const drawings = s(
  "defs",
  {},
  s(
    "linearGradient",
    { id: "tail", x1: 0, y1: 1, x2: 1, y2: 0 },
    s("stop", { offset: 0.1, "stop-color": "#ffe9ad" }),
    s("stop", { offset: 0.5, "stop-color": "#8fd3ff", "stop-opacity": 0.6 }),
    s("stop", { offset: 1, "stop-color": "#8f9bff", "stop-opacity": 0 }),
  ),
  s(
    "radialGradient",
    { id: "glow" },
    s("stop", { offset: 0.3, "stop-color": GOLD, "stop-opacity": 0.9 }),
    s("stop", { offset: 1, "stop-color": GOLD, "stop-opacity": 0 }),
  ),
);
document.body.append(s("svg", { class: "drawings", "aria-hidden": true }, drawings));

/**
 * A card, face up. It is as wide as the CSS property `--card`.
 * @param {string} card
 * @param {import("../lib/dom.js").Attributes} [attributes]
 */
export function cardFace(card, attributes = {}) {
  const use = (/** @type {"full" | "bold"} */ face) =>
    s("use", {
      class: face,
      href: drawn(`${face}-${card}-${language()}`, () => (card === COMET ? comet() : FACES[face](card))),
    });
  const paper = card !== COMET && s("rect", { class: "paper", width: 100, height: 140, rx: 8 });
  return h(
    "span",
    {
      role: "img",
      translate: "no",
      "aria-label": cardName(card),
      key: card,
      ...attributes,
      class: classes("card", suitClass(card), attributes.class?.toString()),
    },
    s("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, paper, use("full"), use("bold")),
  );
}

/** @param {Record<string, string | number>} [style] */
export function cardBack(style) {
  return h(
    "span",
    { class: "card back", style },
    s("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, s("use", { href: drawn("back", back) })),
  );
}

/**
 * A card small enough to stand in a line of text.
 * @param {string} card
 * @param {string} [extraClass]
 */
export function cardChip(card, extraClass) {
  const face = card === COMET ? cardName(card) : withSuit(rankLetter(rankOf(card)), suitOf(card));
  return h(
    "span",
    { class: classes("chip", suitClass(card), extraClass), role: "img", translate: "no", "aria-label": cardName(card) },
    face,
  );
}

/** @param {string[]} cards */
export function chips(cards) {
  return cards.map((card) => cardChip(card));
}

/**
 * A rank and its suit's mark, in the order that the reader's language writes them.
 * @param {import("../lib/dom.js").Child} rank
 * @param {string} suit
 */
export function withSuit(rank, suit) {
  const isSuitFirst = tc("card symbol", "{rank}{suit}").startsWith("{suit}");
  return isSuitFirst ? [suitMark(suit), rank] : [rank, suitMark(suit)];
}

/** @param {string} suit */
export function suitMark(suit) {
  return s(
    "svg",
    { class: "suit-mark", viewBox: "0 0 100 100", "aria-hidden": true },
    s("path", { d: SUIT_SHAPES[suit] }),
  );
}

/** @param {string} card */
function suitClass(card) {
  return card === COMET ? "comet" : `suit-${suitOf(card)}`;
}

/**
 * @param {string} id
 * @param {() => import("../lib/dom.js").Child} draw
 */
function drawn(id, draw) {
  if (!document.getElementById(id)) drawings.append(s("g", { id, fill: "currentColor" }, draw()));
  return `#${id}`;
}

const FACES = {
  /** @param {string} card */
  full(card) {
    const [rank, suit] = [rankOf(card), suitOf(card)];
    const corner = () => [rankMark(rank, 7.5, 9, 0.64), pip(suit, 14, 39, 15)];
    return [corner(), s("g", { transform: TURNED }, corner()), centre(rank, suit)];
  },

  /** @param {string} card */
  bold(card) {
    const [rank, suit] = [rankOf(card), suitOf(card)];
    const picture =
      rank in COURT_SHAPES
        ? s("g", { transform: "translate(-3 44) scale(1.26)" }, figure(rank))
        : pip(suit, 62, 103, 54);
    return [rankMark(rank, 12, 11, 1.08), pip(suit, 23, 59, 25), picture];
  },
};

/**
 * @param {string} rank
 * @param {string} suit
 */
function centre(rank, suit) {
  if (rank === "A")
    return [
      s("circle", {
        cx: 50,
        cy: 70,
        r: 30,
        fill: "none",
        stroke: "#e3ac3c",
        "stroke-dasharray": "0.1 4.6",
        "stroke-width": 1.6,
        "stroke-linecap": "round",
      }),
      pip(suit, 50, 70, 40),
    ];
  if (rank in PIPS) return PIPS[rank].map(([column, row]) => pip(suit, 50 + 14 * column, 70 + 40 * row, 19, row > 0));
  return [
    s("rect", { x: 26.5, y: 12, width: 47, height: 116, rx: 4, fill: "#fbf1d9", stroke: "#e3ac3c" }),
    figure(rank),
    s("g", { transform: TURNED }, figure(rank)),
    s("path", { d: "M27 70H73", stroke: "#e3ac3c", "stroke-width": 2 }),
  ];
}

/** @param {string} rank */
function figure(rank) {
  return COURT_SHAPES[rank].map(([fill, d]) => s("path", { d, fill }));
}

/**
 * @param {string} rank
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function rankMark(rank, x, y, scale) {
  const pen = {
    fill: "none",
    stroke: "currentColor",
    "stroke-width": 4.6,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  };
  const letter = rankLetter(rank);
  const transform = `translate(${x} ${y}) scale(${scale})`;
  return letter in RANK_SHAPES
    ? s("path", { d: RANK_SHAPES[letter], transform, ...pen })
    : s("text", { x: 10, y: 29, "font-size": 38, "font-weight": 600, "text-anchor": "middle", transform }, letter);
}

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function pip(suit, x, y, size, turned = false) {
  return s("path", {
    d: SUIT_SHAPES[suit],
    transform: `translate(${x} ${y}) scale(${((turned ? -1 : 1) * size) / 100}) translate(-50 -50)`,
  });
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} r
 */
function star(x, y, r, fill = "#fff") {
  return s("path", {
    d: `M${x} ${y - r}Q${x} ${y} ${x + r} ${y}Q${x} ${y} ${x} ${y + r}Q${x} ${y} ${x - r} ${y}Q${x} ${y} ${x} ${y - r}Z`,
    fill,
  });
}

/** @param {number} opacity */
function border(opacity) {
  return s("rect", {
    x: 4,
    y: 4,
    width: 92,
    height: 132,
    rx: 5,
    fill: "none",
    stroke: GOLD,
    "stroke-opacity": opacity,
  });
}

function comet() {
  const corner = () => [rankMark("9", 10, 11, 0.6), pip("D", 16, 39, 14)];
  const sky = [
    [40, 18, 3],
    [57, 29, 1.8],
    [30, 55, 2.2],
    [86, 70, 3],
    [72, 86, 1.8],
    [58, 122, 2.5],
    [14, 122, 1.8],
    [13, 68, 1.6],
  ];
  return [
    border(0.8),
    sky.map(([x, y, r]) => star(x, y, r)),
    s("path", { d: "M24 84C40 56 64 30 94 10C86 44 68 76 46 102Z", fill: "url(#tail)", opacity: 0.55 }),
    s("path", { d: "M28 87C44 64 62 44 86 24C74 52 60 76 42 98Z", fill: "url(#tail)" }),
    s("circle", { cx: 35, cy: 93, r: 25, fill: "url(#glow)" }),
    s("circle", { cx: 35, cy: 93, r: 10, fill: "#fff6dc" }),
    star(35, 93, 22),
    corner(),
    s("g", { transform: TURNED }, corner()),
  ];
}

function back() {
  const ring = (/** @type {number} */ r) =>
    s("circle", { cx: 50, cy: 70, r, fill: "none", stroke: GOLD, "stroke-opacity": 0.55 });
  const corners = [
    [18, 20],
    [82, 20],
    [18, 120],
    [82, 120],
    [50, 24],
    [50, 116],
  ];
  return [border(0.7), ring(30), ring(24), star(50, 70, 21, GOLD), corners.map(([x, y]) => star(x, y, 5, GOLD))];
}
