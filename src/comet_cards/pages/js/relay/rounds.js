// A guest's own copy of the finished rounds. It waits in the browser's storage until this phone's Python has it.

import { beforeReadingGames, get, post, postAndOpen, ready } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { report } from "../lib/notices.js";
import { tableHabits } from "../lib/prefs.js";
import { t } from "../lib/text.js";
import { button, openDialog } from "../lib/widgets.js";
import { canInvite, isInvitation, isSameTable } from "../transport/site.js";
import { keep, kept } from "./kept.js";

/** Each match's id on this phone, by its id at the table. @type {Record<string, string>} */
const ownIds = {};
/** What the last copy was asked for. */
let asked = "";
/** Fetches the copy that is due, the first time that it is called. */
let fetchDue = async () => {};
let keeping = Promise.resolve();
/** The table that was shown last, if another phone runs it. @type {import("./kept.js").Kept["joined"]} */
let visited;
/** Tells it that its match has another id here, as when its rounds turn out to part from this phone's copy. */
let renamed = () => {};
beforeReadingGames(roundsKept);

/**
 * Note a snapshot, and if another phone runs the table, give its match the id that it has here. A player's copy is
 * fetched at once, and a spectator's only if they look back at the match.
 * @param {Comet.TableSnapshot} table
 * @param {() => void} redraw
 */
export function followRounds({ code, match, phase, seats }, redraw) {
  visited = undefined;
  if (!isInvitation(code)) return;
  const isSeated = seats.some((seat) => seat.mine);
  const rounds = (match?.round_number ?? 0) - Number(phase === "playing");
  const state = `${code} ${match?.id} ${rounds} ${isSeated}`;
  if (state !== asked) {
    asked = state;
    /** @type {Promise<void> | undefined} */
    let fetching;
    fetchDue = () => (fetching ??= fetchRounds(code));
    if (isSeated) Promise.all([fetchDue(), ready()]).then(roundsKept); // Their own Comet loads behind.
  }
  const theirId = match?.id ?? "";
  const note = () => {
    const matchId = ownIds[theirId] ?? theirId;
    if (match) match.id = matchId;
    visited = { code, matchId, hasRounds: rounds > 0, isOpen: isSeated && phase !== "match_over" };
    const { joined } = kept();
    const playsElsewhere = !isSeated && joined?.isOpen && !isSameTable(joined.code, code);
    if (!playsElsewhere && JSON.stringify(visited) !== JSON.stringify(joined)) keep({ joined: visited });
  };
  renamed = () => {
    if (!visited || !match || match.id === (ownIds[theirId] ?? theirId)) return;
    note();
    redraw();
  };
  note();
}

/**
 * The table to go back to from a match. Once it has been carried on there can be two, and the last shown comes first.
 * @param {string} id
 * @param {string | null} own Its table on this phone, if it has one.
 */
export function tableOf(id, own) {
  const { joined } = kept();
  return visited?.matchId === id ? visited.code : own || (joined?.matchId === id ? joined.code : null);
}

/** Waits until this phone's games have all the rounds that can be had. */
async function roundsKept() {
  await fetchDue();
  return (keeping = keeping.then(keepWaitingRounds));
}

/**
 * Ask, and then run a match on this phone from now on.
 * @param {string} id
 */
export function carryOn(id) {
  const opened = (/** @type {Comet.NewTable} */ { code }) => {
    if (kept().joined?.matchId === id) keep({ joined: undefined });
    return `#/t/${code}`;
  };
  const go = () => postAndOpen(`games/${id}/carry-on`, { ...tableHabits(), shared: !canInvite }, opened).catch(report);
  openDialog(t("Carry on from this phone"), () => [
    h(
      "p",
      {},
      t("Do this if the phone that ran the match is gone for good. The scores of the finished rounds are kept."),
    ),
    canInvite && h("p", {}, t("Only one of you should. The others then open your new link, and press “This is me”.")),
    button(t("Carry on"), go, { class: "button primary wide" }),
  ]);
}

/**
 * For a table that does not answer, if this phone has some of its rounds.
 * @param {string} code
 */
export function carryOnButton(code) {
  const { joined } = kept();
  return (
    joined?.isOpen &&
    isSameTable(joined.code, code) &&
    joined.hasRounds &&
    button(t("Carry on here…"), () => carryOn(joined.matchId))
  );
}

/** @param {string} code */
async function fetchRounds(code) {
  try {
    const { backup } = await get(`tables/${code}/rounds`);
    if (backup.trim().includes("\n")) keep({ rounds: { ...kept().rounds, [code]: backup } });
  } catch {
    asked = ""; // The next snapshot asks again.
  }
}

async function keepWaitingRounds() {
  for (const [code, backup] of Object.entries(kept().rounds ?? {})) {
    const answer = await post("rounds", new Blob([backup])).catch(() => null);
    if (!answer) continue; // It stays, for the next time.
    Object.assign(ownIds, answer.ids);
    renamed();
    const { [code]: latest, ...others } = kept().rounds ?? {};
    if (latest === backup) keep({ rounds: others });
  }
}
