// The bots' faces. A bot is named after a star, and has the face of a creature from that star's part of the sky.

import { s } from "../lib/dom.js";

const INK = "#1c2340";
const WHITE = "#fffdf8";
const GOLD = "#f2c464";
const AMBER = "#e8912d";

/** @type {(x: number, y: number, r: number) => string} */
const dot = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;
/** Two dots, one on each side of the face. @type {(apart: number, y: number, r: number) => string} */
const pair = (apart, y, r) => dot(20 - apart, y, r) + dot(20 + apart, y, r);

/** Fills from back to front, in a box of 40 by 40. @type {Record<string, Array<[string, string]>>} */
const FACES = {
  // An owl, for the swooping bird.
  Vega: [
    ["#4b3f8f", "M6 41V20Q6 13 7.5 6.5L14 10.5Q20 8.5 26 10.5L32.5 6.5Q34 13 34 20V41Z"],
    ["#d9d2f7", "M11 41Q11 31 20 31T29 41Z"],
    [WHITE, pair(6.2, 20, 6.6)],
    [GOLD, pair(6, 20, 4.2)],
    [INK, pair(6, 20, 2.7)],
    [WHITE, dot(15, 19, 0.9) + dot(27, 19, 0.9)],
    [AMBER, "M20 22.5 22.6 25.5 20 30 17.4 25.5Z"],
  ],
  // A fox, for the hunter.
  Rigel: [
    ["#b8481a", "M10 41Q11 29 20 29T30 41Z"],
    ["#d95f1e", "M4.5 23 7.5 16 8 4.5 16.5 11H23.5L32 4.5 32.5 16 35.5 23 20 34Z"],
    ["#5c2412", "M10 8.8 14 12 10.2 15ZM30 8.8 26 12 29.8 15Z"],
    [WHITE, "M4.5 23Q14 20.5 18 29H22Q26 20.5 35.5 23Q29 32 20 34.5Q11 32 4.5 23Z"],
    [INK, pair(5.6, 20, 1.8) + "M17.2 28.6Q20 27 22.8 28.6Q22 31.8 20 31.8T17.2 28.6Z"],
  ],
  // A whale.
  Mira: [
    [WHITE, "M20 14Q19 8 13 8.5Q15 4 19 6.5L20 8 21 6.5Q25 4 27 8.5Q21 8 20 14Z"],
    ["#2a4f9e", "M3 41V29C3 18 10 13 20 13S37 18 37 29V41Z"],
    ["#dcebfb", "M3 27Q20 35 37 27V41H3Z"],
    ["#9dbbe6", "M13 32H14.2V41H13ZM19.4 33H20.6V41H19.4ZM25.8 32H27V41H25.8Z"],
    [WHITE, pair(8, 23, 3)],
    [INK, pair(7.6, 23.2, 1.8)],
  ],
  // An eagle.
  Altair: [
    ["#5b3a24", "M4 41Q5 28 20 28T36 41Z"],
    [WHITE, "M8 33V19C8 10 13 6 20 6S32 10 32 19V33L28 31 24.5 36 20 33 15.5 36 12 31Z"],
    [INK, pair(6, 18.6, 1.9) + "M10 13.8 17.6 16.4 17.2 17.8 9.6 15.4ZM30 13.8 22.4 16.4 22.8 17.8 30.4 15.4Z"],
    [AMBER, "M14.5 23.5Q17 19 20 19T25.5 23.5Q22 26 20 31.5Q18 26 14.5 23.5Z"],
  ],
  // A swan.
  Deneb: [
    [WHITE, "M17 41C17 33 23 30 23 24Q19 24 13 21C12 12 16 7 22.5 7C29 7 33 12 32.5 20C32 29 28 33 30 41Z"],
    ["#d9481e", "M14 16.5 3.5 23.5Q4 25 6 24.8L16 22Z"],
    [INK, "M13 15.5 19 15.5 16.2 22.2 13 20.5Z" + dot(21, 15, 1.8)],
    [GOLD, "M18.5 8 17.5 3.5 20.5 5.2 22.5 2 24.5 5.2 27.5 3.5 26.5 8Q22.5 6.5 18.5 8Z"],
  ],
  // A dog.
  Sirius: [
    ["#f3e2c4", "M9 41 11 30V18Q11 8 20 8T29 18V30L31 41Z"],
    ["#6b4226", "M14 9Q4 8 3.5 21Q4 27 8 26Q12 22 14 9ZM26 9Q36 8 36.5 21Q36 27 32 26Q28 22 26 9Z"],
    ["#c21f33", "M10.4 33Q20 37 29.6 33L30.2 36.5Q20 40.5 9.8 36.5Z"],
    ["#e8607a", "M17.5 28H22.5V31.5Q20 35 17.5 31.5Z"],
    [WHITE, pair(2.8, 26, 3.8)],
    [INK, pair(4.5, 18, 1.7) + "M17 22.6Q20 21 23 22.6Q22.2 26 20 26T17 22.6Z"],
  ],
};

/**
 * @param {string} name
 * @param {number} seat Chooses the face of a bot with any other name.
 */
export function botFace(name, seat) {
  const face = Object.hasOwn(FACES, name) ? FACES[name] : Object.values(FACES)[seat];
  return s(
    "svg",
    { class: "face", viewBox: "0 0 40 40" },
    face.map(([fill, d]) => s("path", { d, fill })),
  );
}
