// The shapes that cards are drawn from. Ranks are strokes rather than text, so they look the same on every device.

/** Each fills a box of 100 by 100. @type {Record<string, string>} */
export const SUIT_SHAPES = {
  C: "M50 4a21 21 0 0 1 16 34.5a21 21 0 1 1-11 30C56 82 60 90 67 97H33C40 90 44 82 45 68.5a21 21 0 1 1-11-30A21 21 0 0 1 50 4Z",
  D: "M50 1Q67 28 89 50Q67 72 50 99Q33 72 11 50Q33 28 50 1Z",
  H: "M50 94C24 69 5 53 5 32C5 17 16 8 28 8C38 8 46 14 50 24C54 14 62 8 72 8C84 8 95 17 95 32C95 53 76 69 50 94Z",
  S: "M50 2C70 27 94 40 94 60C94 72 85 80 74 80C66 80 59 76 55 70C56 82 60 90 67 97H33C40 90 44 82 45 70C41 76 34 80 26 80C15 80 6 72 6 60C6 40 30 27 50 2Z",
};

/** Each is a stroke in a box of 20 by 28. The last are other languages' court letters. @type {Record<string, string>} */
export const RANK_SHAPES = {
  A: "M0 28 10 0 20 28M3.5 19H16.5",
  2: "M2 7C2-2 18-2.5 18 7.5C18 14 6 19 2 28H18.5",
  3: "M3 0H17L9 11C22 10 21 28 10 28C6 28 3 26.5 1.5 23.5",
  4: "M14.5 28V0L0 20H20",
  5: "M17 0H4.5L3 12.5C10 8 18.5 11 18.5 19C18.5 29 6 30.5 1.5 24",
  6: "M15.5 1C7-2 1.5 6 1.5 17C1.5 25 5 28 10 28C21 28 21.5 11 10.5 11C6 11 2.5 14 1.5 18",
  7: "M1.5 0H18.5C12 9 8.5 18 7.5 28",
  8: "M10 12.5C.5 12.5.5 0 10 0S19.5 12.5 10 12.5C-1.5 12.5-1.5 28 10 28S21.5 12.5 10 12.5Z",
  9: "M4.5 27C13 30 18.5 22 18.5 11C18.5 3 15 0 10 0C-1 0-1.5 17 9.5 17C14 17 17.5 14 18.5 10",
  10: "M-3 3.5 1 0V28M15.5 0C10.5 0 9 5 9 14S10.5 28 15.5 28 22 23 22 14 20.5 0 15.5 0Z",
  J: "M7 0H16V20C16 31 2 30.5 2 21",
  Q: "M10 0C3 0 .5 5 .5 14S3 28 10 28 19.5 23 19.5 14 17 0 10 0ZM11 20 20 30",
  K: "M3 0V28M18 0 3 17M8.5 11.5 19 28",
  B: "M3 13H10C19.5 13 19.5 0 10 0H3V28H11C21.5 28 21.5 13 10 13",
  D: "M2.5 0V28H7C23 28 23 0 7 0Z",
  R: "M3 28V0H10C20.5 0 20.5 15 10 15H3M10.5 15 18.5 28",
  V: "M0 0 10 28 20 0",
};

const INK = "#232a48";
const GOLD = "#e3ac3c";
const SKIN = "#f8dcbc";
const ROBE = "M27 70V65C28 57 38 54 44 52H56C62 54 72 57 73 65V70Z";
const FACE = "M41.5 33H58.5V42C58.5 49 54 53 50 53S41.5 49 41.5 42Z";
const EYES = "M45 39.5a1.1 1.1 0 1 0 2.2 0a1.1 1.1 0 1 0-2.2 0M52.8 39.5a1.1 1.1 0 1 0 2.2 0a1.1 1.1 0 1 0-2.2 0";

/** The upper half of each court card, as fills from back to front. @type {Record<string, Array<[string, string]>>} */
export const COURT_SHAPES = {
  K: [
    ["#c9cdd9", "M40 32H60C64 40 64 47 61 53H39C36 47 36 40 40 32Z"],
    ["currentColor", ROBE],
    ["#fff", "M36 55 42 52 50 64 58 52 64 55 54 70H46Z"],
    [GOLD, "M31 59 34 56.5 43 70H39ZM69 59 66 56.5 57 70H61Z"],
    [SKIN, FACE],
    ["#aab0c2", "M41.5 42C44 46 47 44 50 43.5C53 44 56 46 58.5 42C60 51 55 58 50 62C45 58 40 51 41.5 42Z"],
    [SKIN, "M47 47.5H53Q50 51 47 47.5Z"],
    [INK, EYES],
    [GOLD, "M40 34 37 19 44 25 50 16 56 25 63 19 60 34Z"],
    ["currentColor", "M50 25 52.5 28.5 50 32 47.5 28.5Z"],
  ],
  Q: [
    ["#7a4526", "M50 27C38 27 37 38 37 44S33 54 35 59H65C67 54 63 50 63 44S62 27 50 27Z"],
    ["currentColor", ROBE],
    [GOLD, "M38 54 44 52H56L62 54C60 62 55 66 50 68C45 66 40 62 38 54Z"],
    [SKIN, "M46.5 49H53.5V52.5L58 54C56 60 53 62 50 63C47 62 44 60 42 54L46.5 52.5Z"],
    [SKIN, FACE],
    ["#7a4526", "M40 41C40 31 44 30 50 30S60 31 60 41C56 38 52 36 50 33.5C48 36 44 38 40 41Z"],
    [INK, EYES],
    ["#c2374a", "M47.2 46.5Q50 45.5 52.8 46.5Q50 49.5 47.2 46.5Z"],
    [GOLD, "M41 31 38.5 21Q44 27 45 20Q48 25 50 17Q52 25 55 20Q56 27 61.5 21L59 31Q50 28 41 31Z"],
    ["currentColor", "M50 56 52 58.5 50 61 48 58.5Z"],
  ],
  J: [
    ["#c98a2e", "M40 32H60C62 38 63 44 61 48H39C37 44 38 38 40 32Z"],
    ["currentColor", ROBE],
    [GOLD, "M47.5 56H52.5V70H47.5ZM33 57.5 36 55.5V70H33ZM67 57.5 64 55.5V70H67Z"],
    ["#fff", "M41 52 45 50H55L59 52 56 60 50 55 44 60Z"],
    [SKIN, FACE],
    [INK, EYES],
    ["#b5654a", "M46.8 46H53.2Q50 49.5 46.8 46Z"],
    [GOLD, "M54 29C55 20 62 16 70 17C68 24 63 29 54 29Z"],
    ["currentColor", "M39 34C33 29 40 23 49 23S66 29 61 34Z"],
    [GOLD, "M39.5 32H60.5V35.5H39.5Z"],
  ],
};

/** Where the pips of a number card lie, as columns and rows from -1 to 1. @type {Record<string, number[][]>} */
export const PIPS = (() => {
  const sides = (/** @type {number[]} */ ...rows) =>
    rows.flatMap((row) => [
      [-1, row],
      [1, row],
    ]);
  const middle = (/** @type {number[]} */ ...rows) => rows.map((row) => [0, row]);
  return {
    2: middle(-1, 1),
    3: middle(-1, 0, 1),
    4: sides(-1, 1),
    5: [...sides(-1, 1), ...middle(0)],
    6: sides(-1, 0, 1),
    7: [...sides(-1, 0, 1), ...middle(-0.5)],
    8: [...sides(-1, 0, 1), ...middle(-0.5, 0.5)],
    9: [...sides(-1, -1 / 3, 1 / 3, 1), ...middle(0)],
    10: [...sides(-1, -1 / 3, 1 / 3, 1), ...middle(-2 / 3, 2 / 3)],
  };
})();
