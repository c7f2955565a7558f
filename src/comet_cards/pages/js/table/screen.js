// A live table: keeps what the server last said, and shows the lobby or the board.

import { h, patch } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { onLanguageChange } from "../lib/language.js";
import { announce, clearToast, toast } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { keepAwake } from "../lib/wake.js";
import { bar, openDialog, panel } from "../lib/widgets.js";
import { capital, spacedCode } from "../lib/words.js";
import { showRules } from "../dialogs/rules.js";
import { showSettings } from "../dialogs/settings.js";
import { followRounds } from "../relay/rounds.js";
import { REACH_CHANGED, canInvite, isServed } from "../transport/site.js";
import { transportTo } from "../transport/transports.js";
import { spokenAdvice } from "./advice.js";
import { callOf, nudged, showCall } from "./attention.js";
import { Banners, requestBanners } from "./banners.js";
import { ownSeats } from "./controls.js";
import { Habits } from "./habits.js";
import { invitationPanel } from "./invitation.js";
import { Link } from "./link.js";
import { editRules, lobby } from "./lobby.js";
import { askAgain, people } from "./people.js";
import { Play } from "./play.js";
import { SharedDevice } from "./shared-device.js";
import { findingTable, noConnection, noTable } from "./unreachable.js";

/** @typedef {Comet.TableSnapshot & {round: Comet.RoundSnapshot, match: Comet.MatchSnapshot}} Playing */
/** @typedef {(command: Comet.Command) => void} Send */

const TRIES_BEFORE_ADVICE = 2;
/** How long the seat is kept for a review that has yet to load, and to keep the seat itself. */
const REVIEW_OPENING_MS = 15_000;

/** @type {import("../main.js").Page} */
export async function show(root, [code]) {
  const screen = new TableScreen(root, code ?? "");
  const letSleep = keepAwake();
  return () => {
    screen.close();
    letSleep();
  };
}

class TableScreen {
  /** @type {Comet.TableSnapshot | null} */
  #table = null;
  /** @type {ReturnType<typeof openDialog> | null} */
  #dialog = null;
  /** @type {HTMLElement | null} */
  #invitation = null;
  /** Null while connected, and else the cause, if one is known. @type {string | null} */
  #lostFor = "";
  /** Whether the next update comes over a new connection. */
  #reconnecting = false;
  #stopped = new AbortController();
  #root;
  #link;
  #device;
  #banners;
  #play;
  #habits;

  /**
   * @param {HTMLElement} root
   * @param {string} code
   */
  constructor(root, code) {
    this.#root = root;
    const redraw = () => this.#draw();
    const showPeople = () => this.#showPeople();
    this.#device = new SharedDevice((command) => this.#link.send(command), redraw);
    this.#habits = new Habits((command) => this.#link.answer(command));
    this.#banners = new Banners(this.#send, redraw, (toInvite) => this.#showPeople(toInvite));
    this.#play = new Play(this.#send, this.#device, redraw, showPeople);
    const { signal } = this.#stopped;
    addEventListener(REACH_CHANGED, () => this.#table && this.#banners.checkSharing(this.#table.code), { signal });
    document.addEventListener("visibilitychange", () => document.hidden && this.#device.hide(), { signal });
    onLanguageChange(root, () => {
      this.#invitation = this.#play.advice = null;
      this.#reconnecting = true;
      this.#device.hide();
      this.#link.open();
      this.#draw();
    });
    this.#link = new Link(
      code,
      (message) => this.#receive(message),
      (failures) => this.#lost(code, failures),
    );
    this.#draw();
  }

  close() {
    this.#stopped.abort();
    const toReview = this.#table?.phase === "round_over" && location.hash.startsWith("#/review/");
    if (toReview) setTimeout(() => this.#link.close(), REVIEW_OPENING_MS);
    else this.#link.close();
    showCall(null);
  }

  /** @type {Send} */
  #send = (command) => {
    if (!this.#link.send(command)) toast(t("Not connected yet; nothing is lost."));
    else if (command.type === "call_comet")
      toast(t("Comet called: if it is on this device, it goes down on its holder’s turn."));
    else if (command.type === "hint") toast(t("Thinking…"));
    else if (command.type === "nudge") toast(t("Nudge sent."));
  };

  /**
   * @param {string} code
   * @param {number} failures
   */
  async #lost(code, failures) {
    this.#reconnecting = true;
    this.#lostFor = (await transportTo(code)).trouble?.() ?? "";
    this.#device.hide();
    if (this.#table || this.#lostFor) return this.#draw();
    const advice = failures >= TRIES_BEFORE_ADVICE && isServed && (await noConnection(code));
    if (advice && !this.#table) patch(this.#root, advice);
  }

  /** @param {Comet.Outgoing} message */
  #receive(message) {
    if (message.type === "update") {
      this.#play.follow(this.#table, message);
      if (this.#table) this.#noticeChanges(this.#table, message.table);
      if (this.#table && this.#reconnecting) askAgain(this.#table, message.table, this.#send);
      this.#reconnecting = false;
      this.#table = message.table;
      if (this.#lostFor !== null) this.#banners.checkSharing(message.table.code);
      this.#lostFor = null;
      followRounds(message.table, () => this.#draw());
      this.#follow(message);
    } else if (message.type === "advice" && this.#playing()?.round.hand) {
      this.#play.advice = message;
      clearToast();
      this.#draw();
      announce(...spokenAdvice(message));
    } else if (message.type === "refused") toast(message.text, this.#table?.seats);
    else if (message.type === "nudge") nudged(message.text, this.#table?.seats);
    else if (message.type === "closed") patch(this.#root, noTable(message.text));
  }

  /** @param {Comet.Update} update */
  #follow({ table, spoken = [], missed }) {
    this.#device.follow(table, (command) => this.#link.answer(command));
    this.#habits.follow(table);
    this.#draw();
    const wasJustCovered = table.round?.hand && !this.#playing()?.round.hand;
    if (!wasJustCovered) announce(...spoken);
    if (missed && table.round?.result) toast(missed, table.seats);
  }

  /**
   * @param {Comet.TableSnapshot} before
   * @param {Comet.TableSnapshot} now
   */
  #noticeChanges(before, now) {
    const hasMoved = before.round?.hand?.moves.length && before.step !== now.step;
    if (hasMoved || (before.round?.result && before.round_key !== now.round_key)) clearToast();
    if (ownSeats(before).length !== ownSeats(now).length) dispatchEvent(new Event(REACH_CHANGED)); // The link has a name.
    if (!before.match !== !now.match) this.#dialog?.close();
  }

  #playing() {
    return this.#table?.round && this.#table.match ? this.#device.covering(/** @type {Playing} */ (this.#table)) : null;
  }

  #draw() {
    if (!this.#root.isConnected) return;
    const table = this.#table;
    const playing = this.#playing();
    if (playing) this.#drawBoard(playing);
    else if (table) this.#drawLobby(table);
    else patch(this.#root, findingTable(this.#lostFor));
    showCall(table && this.#lostFor === null ? callOf(table) : null);
    this.#dialog?.redraw();
  }

  /** @param {Comet.TableSnapshot} table */
  #drawLobby(table) {
    if (canInvite)
      this.#invitation ??= panel(t("Invite"), invitationPanel(`t/${table.code}`, { code: table.code, atOnce: true }));
    const title = isServed ? t("Table {code}", { code: spacedCode(table.code) }) : t("Play with family");
    const main = this.#root.querySelector("main.lobby") ?? h("main", { class: "page lobby", key: "lobby" });
    const openRules = () => (this.#dialog = editRules(() => this.#table, this.#send));
    patch(this.#root, bar(title, "", this.#commonTools(table)), this.#banners.draw(table, this.#lostFor), main);
    patch(main, lobby(table, this.#invitation, this.#send, openRules));
  }

  /** @param {Playing} table */
  #drawBoard(table) {
    const pause = table.may_manage && table.pace !== "tap" && table.phase === "playing" && !table.paused;
    const title = table.practice ? t("Practice") : t("Round {number}", { number: table.match.round_number });
    const tools = [
      this.#play.board.ledgerButton(),
      pause && iconButton("pause", t("Pause"), { onclick: () => this.#send({ type: "pause", paused: true }) }),
      canInvite &&
        !table.duplicate &&
        iconButton("people", t("Players and invitations"), { onclick: () => this.#showPeople() }),
      this.#commonTools(table),
    ];
    patch(
      this.#root,
      bar(title, capital(table.house_rules.join(" · ")), tools),
      this.#banners.draw(table, this.#lostFor),
      this.#play.board.element,
    );
    this.#play.draw(table, this.#habits.news(table));
  }

  /** @param {Comet.TableSnapshot} table */
  #commonTools(table) {
    const setPace = (/** @type {Comet.Pace} */ pace) => this.#send({ type: "pace", pace });
    const settings = () =>
      (this.#dialog = showSettings(
        table.may_manage ? { pace: () => this.#table?.pace ?? table.pace, setPace } : undefined,
      ));
    return [
      iconButton("rules", t("Rules"), { onclick: () => showRules(table.rules) }),
      iconButton("settings", t("Settings"), { onclick: settings }),
    ];
  }

  /** With `toInvite`, the invitation comes before the players. */
  #showPeople(toInvite = false) {
    const code = this.#table?.code;
    const invitation = invitationPanel(`t/${code}`, { code });
    this.#dialog = openDialog(t("Players"), () => {
      if (!this.#table) return null;
      const players = people(this.#table, this.#send, () => this.#dialog?.close());
      return [requestBanners(this.#table, this.#send), toInvite ? [invitation, players] : [players, invitation]];
    });
  }
}
