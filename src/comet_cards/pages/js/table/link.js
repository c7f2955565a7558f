// The socket to a table, which comes back by itself after sleep, a lost network or a restart of the server.

import { openSocket, ready } from "../lib/api.js";
import { clearToast, toast } from "../lib/notices.js";
import { t } from "../lib/text.js";
import { isInvitation } from "../transport/site.js";
import { hasStarted } from "../transport/worker.js";
import { forgetAsLeft, noteAsLeft, tableAsLeft } from "./as-left.js";
import { forgetLobby, noteLobby } from "./last-lobby.js";

const PING_MS = 5000;
/** A relay can be listened to, so there the pings come at random, and a private command passes for one. */
const pause = (/** @type {string} */ code) => PING_MS * (isInvitation(code) ? 0.1 + 0.7 * Math.random() : 1);
const SILENCE_MS = 4000;
/** Commands leave at least this far apart, which keeps a held key under the server's limit. */
const SPACING_MS = 70;
const TRY_AGAIN_LATER = 1013;

export class Link {
  /** @type {ReturnType<typeof openSocket> | null} */
  #socket = null;
  #isOpen = false;
  /** Commands that wait for their turn to leave. @type {Map<string, Comet.Command>} */
  #outbox = new Map();
  /** While the table is shown as it was left, the commands that wait for Python. @type {Comet.Command[] | null} */
  #early = null;
  #spacer = 0;
  #failures = 0;
  #retry = 0;
  #deadline = 0;
  #pinger = 0;
  #stopped = new AbortController();
  #code;
  #receive;
  #lost;

  /**
   * @param {string} code
   * @param {(message: Comet.Outgoing) => void} receive
   * @param {(failures: number) => void} lost Told how many tries in a row have failed.
   */
  constructor(code, receive, lost) {
    this.#code = code;
    this.#receive = receive;
    this.#lost = lost;
    const { signal } = this.#stopped;
    document.addEventListener("visibilitychange", () => document.hidden || this.#check(true), { signal });
    addEventListener("online", () => this.#check(true), { signal });
    addEventListener("offline", () => this.#check(), { signal });
    const left = tableAsLeft(code);
    if (left) this.#startFrom(left);
    else this.open();
    this.#pingLater();
  }

  /** @param {Comet.Update} left */
  async #startFrom(left) {
    this.#early = [];
    document.body.classList.add("as-left");
    queueMicrotask(() => this.#receive(left));
    await ready(this.#code);
    if (!this.#stopped.signal.aborted) this.open();
  }

  /**
   * Stop showing the table as it was left, and send what was pressed meanwhile.
   * @param {Comet.Outgoing} first
   */
  #goLive(first) {
    const early = this.#early ?? [];
    this.#early = null;
    document.body.classList.remove("as-left");
    if (early.length) clearToast();
    this.#receive(first);
    early.forEach((command) => this.send(command));
  }

  /** Connect afresh, and so be sent the whole table again, in the reader's present language. */
  open() {
    if (this.#early && !hasStarted()) return;
    this.#drop();
    let turnedAway = false;
    this.#expectAnswer();
    this.#socket = openSocket(this.#code, {
      message: (message) => {
        clearTimeout(this.#deadline);
        this.#deadline = 0;
        turnedAway = message.type === "closed";
        this.#isOpen = !turnedAway;
        if (!turnedAway) this.#failures = 0;
        if (message.type === "update") {
          noteAsLeft(message);
          noteLobby(message.table);
        } else if (turnedAway) {
          forgetAsLeft(this.#code);
          forgetLobby(this.#code);
        }
        if (this.#early) this.#goLive(message);
        else this.#receive(message);
      },
      closed: (code) => {
        if (!turnedAway) this.#reconnect();
        else if (code === TRY_AGAIN_LATER) this.#retry = setTimeout(() => this.open(), 7000);
        else this.close();
      },
    });
  }

  /** @param {Comet.Command} command */
  send(command) {
    if (this.#early) {
      this.#early = [...this.#early.filter(({ type }) => type !== command.type), command];
      toast(t("Comet is starting. Your tap is kept."));
      return true;
    }
    if (!this.#isOpen) return false;
    this.#outbox.set(subjectOf(command), command);
    if (!this.#spacer) this.#sendNext();
    return true;
  }

  /**
   * Send the page's own answer to an update. The table as it was left needs none, since a live one follows.
   * @param {Comet.Command} command
   */
  answer(command) {
    if (!this.#early) this.send(command);
  }

  close() {
    this.#stopped.abort();
    document.body.classList.remove("as-left");
    clearTimeout(this.#pinger);
    this.#outbox.forEach((command) => this.#socket?.send(command));
    this.#drop();
  }

  #sendNext() {
    const [next] = this.#outbox;
    this.#spacer = next ? setTimeout(() => this.#sendNext(), SPACING_MS) : 0;
    if (!next) return;
    this.#outbox.delete(next[0]);
    this.#socket?.send(next[1]);
  }

  #pingLater() {
    this.#pinger = setTimeout(() => [this.#check(), this.#pingLater()], pause(this.#code));
  }

  /** A socket can look open long after it has died, so ask it. */
  #check(eager = false) {
    if (this.#socket?.send({ type: "ping" })) this.#expectAnswer();
    else if (eager && !this.#socket) this.open();
  }

  #expectAnswer() {
    this.#deadline ||= setTimeout(() => this.#reconnect(), SILENCE_MS);
  }

  #reconnect() {
    this.#drop();
    const wait = Math.min(isInvitation(this.#code) ? 200 : 3000, 200 * 2 ** this.#failures++);
    this.#retry = setTimeout(() => this.open(), wait * (0.75 + Math.random() / 2));
    this.#lost(this.#failures);
  }

  #drop() {
    clearTimeout(this.#retry);
    clearTimeout(this.#deadline);
    this.#deadline = 0;
    this.#outbox.clear();
    this.#socket?.close();
    this.#socket = null;
    this.#isOpen = false;
  }
}

/**
 * Of the waiting commands with one subject, only the latest is sent.
 * @param {Comet.Command} command
 */
function subjectOf(command) {
  if (command.type === "set_seat") return `seat ${command.seat}`;
  return ["set_rules", "pace", "look"].includes(command.type) ? command.type : JSON.stringify(command);
}
