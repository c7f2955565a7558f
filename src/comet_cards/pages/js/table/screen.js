// A live table: keeps what the server last said, and shows the lobby or the board.

import { Board } from "../board/board.js";
import { standings } from "../board/scores.js";
import { COMET, cardOf } from "../cards/names.js";
import { h, patch } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { onLanguageChange } from "../lib/language.js";
import { announce, clearToast, toast } from "../lib/notices.js";
import { t, tc } from "../lib/text.js";
import { keepAwake } from "../lib/wake.js";
import { bar, button, openDialog } from "../lib/widgets.js";
import { capital, spacedCode } from "../lib/words.js";
import { showRules } from "../dialogs/rules.js";
import { showSettings } from "../dialogs/settings.js";
import { followRounds } from "../relay/rounds.js";
import { REACH_CHANGED, canInvite, isInvitation, isServed } from "../transport/site.js";
import { transportTo } from "../transport/transports.js";
import { advicePanel, spokenAdvice } from "./advice.js";
import { callOf, nudged, showCall } from "./attention.js";
import { Banners } from "./banners.js";
import { actions, isAsked, ownSeats, tags, tapArmsComet, toggleComet } from "./controls.js";
import { curtain } from "./curtains.js";
import { Ending } from "./ending.js";
import { Habits } from "./habits.js";
import { invitationPanel } from "./invitation.js";
import { Link } from "./link.js";
import { editRules, lobby } from "./lobby.js";
import { askAgain, people } from "./people.js";
import { prompt } from "./prompt.js";
import { SharedDevice } from "./shared-device.js";
import { Tips } from "./tips.js";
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
  /** @type {Comet.LogEntry[]} */
  #log = [];
  /** What the last skip passed over. It is shown until play moves on. */
  #missed = { step: "", text: "" };
  /** @type {Comet.Advice | null} */
  #advice = null;
  /** @type {ReturnType<typeof openDialog> | null} */
  #dialog = null;
  /** @type {HTMLElement | null} */
  #invitation = null;
  /** Null while connected, and else the cause, if one is known. @type {string | null} */
  #lostFor = "";
  /** Whether the next update comes over a new connection. */
  #reconnecting = false;
  #stopped = new AbortController();
  #board = new Board(
    (move) => this.#table && this.#send({ type: "play", step: this.#table.step, move }),
    (card) => this.#intercept(card),
  );
  #root;
  #link;
  #device;
  #banners;
  #ending;
  #tips = new Tips();
  #habits;

  /**
   * @param {HTMLElement} root
   * @param {string} code
   */
  constructor(root, code) {
    this.#root = root;
    const redraw = () => this.#draw();
    this.#device = new SharedDevice((command) => this.#link.send(command), redraw);
    this.#habits = new Habits((command) => this.#link.answer(command));
    this.#banners = new Banners(this.#send, redraw, () => this.#showPeople());
    this.#ending = new Ending(this.#send, redraw);
    const { signal } = this.#stopped;
    addEventListener(REACH_CHANGED, () => this.#table && this.#banners.checkSharing(this.#table.code), { signal });
    document.addEventListener("visibilitychange", () => document.hidden && this.#device.hide(), { signal });
    onLanguageChange(root, () => {
      this.#invitation = this.#advice = null;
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
      this.#log = message.fresh_log ? message.log : [...this.#log, ...message.log];
      if (this.#table) this.#noticeChanges(this.#table, message.table);
      if (this.#table && this.#reconnecting) askAgain(this.#table, message.table, this.#send);
      this.#reconnecting = false;
      this.#table = message.table;
      if (this.#lostFor !== null) this.#banners.checkSharing(message.table.code);
      this.#lostFor = null;
      if (isInvitation(message.table.code)) followRounds(message.table);
      this.#follow(message);
    } else if (message.type === "advice" && this.#playing()?.round.hand) {
      this.#advice = message;
      clearToast();
      this.#draw();
      announce(...spokenAdvice(message));
    } else if (message.type === "refused") toast(message.text);
    else if (message.type === "nudge") nudged(message.text);
    else if (message.type === "closed") patch(this.#root, noTable(message.text));
  }

  /** @param {Comet.Update} update */
  #follow({ table, spoken = [], missed }) {
    if (missed) this.#missed = { step: table.step, text: missed };
    this.#device.follow(table, (command) => this.#link.answer(command));
    this.#habits.follow(table);
    this.#draw();
    const wasJustCovered = table.round?.hand && !this.#playing()?.round.hand;
    if (!wasJustCovered) announce(...spoken);
    if (missed && table.round?.result) toast(missed);
  }

  /**
   * @param {Comet.TableSnapshot} before
   * @param {Comet.TableSnapshot} now
   */
  #noticeChanges(before, now) {
    if (before.round?.hand?.moves.length && before.step !== now.step) clearToast();
    if (before.phase === "playing" && now.round?.result) this.#ending.arrive(now);
    if (ownSeats(before).length !== ownSeats(now).length) dispatchEvent(new Event(REACH_CHANGED)); // The link has a name.
    if (!before.match !== !now.match) this.#dialog?.close();
  }

  /** @param {string} card */
  #intercept(card) {
    const table = this.#playing();
    if (!table || card !== COMET || !tapArmsComet(table)) return false;
    toggleComet(table, this.#send);
    return true;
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
      this.#invitation ??= h(
        "section",
        { class: "panel", key: "invite" },
        h("h2", {}, t("Invite")),
        invitationPanel(`t/${table.code}`, { code: table.code, atOnce: true }),
      );
    const title = isServed ? t("Table {code}", { code: spacedCode(table.code) }) : t("Play with family");
    const main = this.#root.querySelector("main.lobby") ?? h("main", { class: "page lobby", key: "lobby" });
    const openRules = () => (this.#dialog = editRules(() => this.#table, this.#send));
    patch(this.#root, bar(title, "", this.#commonTools(table)), this.#banners.draw(table, this.#lostFor), main);
    patch(main, lobby(table, this.#invitation, this.#send, openRules));
  }

  /** @param {Playing} table */
  #drawBoard(table) {
    const { round, match, rules } = table;
    const own = ownSeats(table);
    const you = round.hand?.seat ?? null;
    const pause = table.may_manage && table.pace !== "tap" && table.phase === "playing" && !table.paused;
    const title = table.practice ? t("Practice") : t("Round {number}", { number: match.round_number });
    const tools = [
      this.#board.ledgerButton(),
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
      this.#board.element,
    );
    const advice = this.#advice?.step === table.step && round.hand?.seat === round.turn ? this.#advice : null;
    const join = () =>
      !own.length && !table.duplicate && button(t("Take a seat"), () => this.#showPeople(), { key: "join" });
    const news = this.#habits.news(table);
    const note = this.#missed.step === table.step ? this.#missed.text : news;
    const latest = this.#log.filter((entry) => entry.card).at(-1);
    this.#device.wipeAfter(table);
    this.#board.element.classList.toggle("flowing", table.flowing);
    this.#board.show({
      id: table.round_key,
      round: table.flowing && latest ? { ...round, turn: latest.seat } : round, // The light follows the cards.
      silent: true,
      seats: table.seats,
      log: this.#log,
      you,
      shared: table.shared,
      totals: match.totals,
      asked: isAsked(table),
      prompt: prompt(table),
      beat: table.waiting === "beat" && round.lead_pile === null && !table.flowing ? table.beat : 0,
      actions: () => [actions(table, this.#send, this.#device), join()],
      tags: { ...tags(table), ...(advice ? { [cardOf(advice.moves[0].move)]: tc("tag on a card", "Best") } : {}) },
      advice: advice ? () => advicePanel(advice) : note && (() => h("p", { class: "story aside", key: "aside" }, note)),
      tip: !advice && !news && this.#tips.at(table),
      curtain: round.result ? this.#ending.draw(table, round.result, join()) : curtain(table, this.#send, this.#device),
      side: () => [
        h("h2", {}, t("Totals")),
        standings(table.seats, match.totals, rules.target, own.length === 1 ? own[0] : null),
      ],
    });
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

  #showPeople() {
    const code = this.#table?.code;
    const invitation = invitationPanel(`t/${code}`, { code });
    this.#dialog = openDialog(
      t("Players"),
      () => this.#table && [people(this.#table, this.#send, () => this.#dialog?.close()), invitation],
    );
  }
}
