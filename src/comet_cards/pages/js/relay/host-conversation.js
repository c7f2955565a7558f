// The host's side of a conversation with a guest: the handshake, and then one socket or one call to the application.

import { toast } from "../lib/notices.js";
import { prefs } from "../lib/prefs.js";
import { t } from "../lib/text.js";
import { keepSite } from "../offline/updates.js";
import { compareVersion, site } from "../transport/site.js";
import * as worker from "../transport/worker.js";
import { ownKeys } from "./keys.js";
import { HELLO_BYTES, answerHello, inTurn } from "./seal.js";

/** @typedef {import("./brokers.js").Broker} Broker */
/** @typedef {import("./bytes.js").Bytes} Bytes */
/**
 * @typedef {object} Hooks
 * @property {(broker: Broker, sealed: Uint8Array) => void} publish
 * @property {() => void} proved
 * @property {() => void} ended
 */

const PROOF_MS = 10_000;
/** What exceeds these is dropped unread. The application limits what a socket then says. */
const [MAX_SEALED_BYTES, MAX_BACKLOG, MAX_CALLS] = [16_384, 128, 8];

/** The guests' calls that the application has yet to answer. */
let calls = 0;

export class HostConversation {
  /** The one by which the guest's proof came. @type {Broker | undefined} */
  broker;
  /** @type {Awaited<ReturnType<typeof answerHello>> | undefined} */
  #guest;
  /** @type {import("../transport/transports.js").Socket | undefined} */
  #socket;
  #isOver = false;
  #backlog = 0;
  #unproved = setTimeout(() => this.end(), PROOF_MS);
  #readInTurn = inTurn((/** @type {[Bytes, Broker]} */ heard) => this.#read(...heard));
  #page;
  #invitation;
  #hooks;

  /**
   * @param {string} page Such as "t/BCDFGH".
   * @param {import("./invitation.js").Invitation} invitation
   * @param {Hooks} hooks
   */
  constructor(page, invitation, hooks) {
    this.#page = page;
    this.#invitation = invitation;
    this.#hooks = hooks;
  }

  /**
   * What cannot be opened was not sent by this guest, or not now, and does nothing.
   * @param {Bytes} sealed
   * @param {Broker} broker
   */
  async hear(sealed, broker) {
    if (sealed.length > MAX_SEALED_BYTES || this.#backlog >= MAX_BACKLOG) return;
    this.#backlog++;
    await this.#readInTurn([sealed, broker]).catch(() => {});
    this.#backlog--;
  }

  end() {
    if (this.#isOver) return;
    this.#isOver = true;
    clearTimeout(this.#unproved);
    this.#socket?.close();
    this.#hooks.ended();
  }

  /**
   * @param {Bytes} sealed
   * @param {Broker} broker
   */
  async #read(sealed, broker) {
    if (this.#isOver) return;
    if (!this.broker && sealed.length === HELLO_BYTES) return this.#welcome(sealed, broker);
    /** @type {Relay.ToHost} */
    const message = await this.#guest?.channel.open(sealed);
    if (this.#isOver || !this.#guest) return;
    if (this.#socket) return "text" in message ? void this.#socket.send(String(message.text)) : this.end();
    if (!("proof" in message) || message.proof !== this.#guest.proof) return this.end();
    clearTimeout(this.#unproved);
    this.broker = broker;
    this.#hooks.proved();
    const caller = { page: this.#page, device: this.#guest.device };
    return message.isSocket ? this.#connect(message, caller) : this.#call(message, caller);
  }

  /**
   * Each copy of the hello gets the same welcome, since an earlier one may be lost, or its broker may be failing.
   * @param {Bytes} hello
   * @param {Broker} broker
   */
  async #welcome(hello, broker) {
    if (!this.#guest) {
      const greeting = { name: prefs.name.trim(), version: site.version };
      this.#guest = await answerHello(this.#invitation, await ownKeys(), hello, greeting);
      if (compareVersion(this.#guest.greeting.version) > 0) {
        keepSite();
        toast(t("A guest has a newer Comet. Reload this page to update."));
      }
    }
    this.#hooks.publish(broker, this.#guest.welcome);
  }

  /**
   * @param {Relay.Opening} opening
   * @param {Offline.Guest} caller
   */
  #connect({ path }, caller) {
    const closed = (/** @type {number} */ code) => {
      this.#say({ closed: code });
      this.end();
    };
    const message = (/** @type {string} */ text) => this.#say({ text, hostName: prefs.name.trim() }); // They may sit down late.
    this.#socket = worker.connect(String(path), { message, closed }, caller);
  }

  /**
   * A guest only ever reads.
   * @param {Relay.Opening} opening
   * @param {Offline.Guest} caller
   */
  async #call({ path, language }, caller) {
    this.end();
    if (calls >= MAX_CALLS) return;
    const call = { method: "GET", headers: { "Accept-Language": String(language) } };
    const asking = worker.request(String(path), call, caller);
    calls++;
    const reply = await asking.finally(() => calls--);
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(await reply.arrayBuffer());
    this.#say({ text, status: reply.status, headers: [...reply.headers] });
  }

  /** @param {Relay.ToGuest} message */
  async #say(message) {
    if (this.#guest && this.broker) this.#hooks.publish(this.broker, await this.#guest.channel.seal(message));
  }
}
