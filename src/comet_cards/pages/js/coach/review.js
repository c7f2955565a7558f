// The review of a match. Its address holds all that is on show, so Back and reload keep the place:
// #/review/ID/ROUND/SEAT is the summary, and /MOVES after it is the board, which may go on with /line or /retry.

import { get } from "../lib/api.js";
import { loadStyles } from "../lib/dom.js";
import { tableOf } from "../relay/rounds.js";
import { keepSeat } from "../table/keep-seat.js";
import { showBoard } from "./review-board.js";
import { showLine } from "./review-line.js";
import { opener } from "./review-opener.js";
import { showRetry } from "./review-retry.js";
import { Review } from "./review-source.js";
import { showSummary } from "./review-summary.js";

/** @type {import("../main.js").Page} */
export async function show(root, [id, round, seat, moves, mode, step]) {
  await Promise.all(["review", "swings"].map(loadStyles));
  if (!id) return opener(root);
  const match = await get(`reviews/${encodeURIComponent(id)}`);
  match.table = tableOf(id, match.table);
  const review = new Review(root, id, match, seat ? whole(seat) : (match.own_seats[whole(round) - 1] ?? match.seat));
  if (!moves) showSummary(root, review, whole(round));
  else if (mode === "line") await showLine(root, review, whole(round), whole(moves), whole(step));
  else if (mode === "retry") await showRetry(root, review, whole(round), whole(moves));
  else await showBoard(root, review, whole(round), whole(moves));
  const stop = match.table && keepSeat(match.table);
  return () => {
    review.close();
    if (stop) stop();
  };
}

/** @param {string | undefined} part Of an address. Anything but a whole number counts as 0. */
function whole(part) {
  return /^\d{1,6}$/.test(part ?? "") ? Number(part) : 0;
}
