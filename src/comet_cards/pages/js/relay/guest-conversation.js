// The guest's side of a conversation: it greets the host at every broker, and goes on at the first to bring a welcome.

import { language, t } from "../lib/text.js";
import { keepSite } from "../offline/updates.js";
import { compareVersion, site } from "../transport/site.js";
import { reachable } from "./brokers.js";
import { inTurn, sayHello } from "./seal.js";

/** @typedef {import("./brokers.js").Broker} Broker */
/** @typedef {import("./bytes.js").Bytes} Bytes */
/**
 * @typedef {object} Hooks
 * @property {(broker: Broker, sealed: Uint8Array) => void} publish
 * @property {(message: Relay.ToGuest) => void} tell Never called after `close`.
 * @property {() => void} ended
 */

const HELLO_EVERY_MS = 1000;
/** A table answers a ping at least this often. */
const SILENCE_MS = 4000;
const [CLOSED, BROKEN, TRY_AGAIN_LATER] = [1000, 1006, 1013];

export class GuestConversation {
  /** @type {{channel: import("./seal.js").Channel, broker: Broker} | undefined} */
  #host;
  #isOver = false;
  #heardAt = 0;
  #greeter = setInterval(() => this.greet(), HELLO_EVERY_MS);
  #readInTurn = inTurn((/** @type {[Bytes, Broker]} */ heard) => this.#read(...heard));
  #invitation;
  #handshake;
  #opening;
  #hooks;

  /**
   * @param {import("./invitation.js").Invitation} invitation
   * @param {import("./seal.js").Keys} keys
   * @param {{path: string, isSocket: boolean}} opening
   * @param {Hooks} hooks
   */
  constructor(invitation, keys, opening, hooks) {
    this.#invitation = invitation;
    this.#handshake = sayHello(invitation, keys, { version: site.version });
    this.#opening = opening;
    this.#hooks = hooks;
    this.greet();
  }

  async greet() {
    const handshake = await this.#handshake.catch(() => null);
    if (!handshake) this.#refuse(t("This link is damaged. Ask for it again, or scan the QR code."), CLOSED);
    else if (!this.#host && !this.#isOver)
      reachable().forEach((broker) => this.#hooks.publish(broker, handshake.hello));
  }

  /**
   * @param {Bytes} sealed
   * @param {Broker} broker
   */
  hear(sealed, broker) {
    return this.#readInTurn([sealed, broker]);
  }

  /** @param {Broker} broker */
  lose(broker) {
    if (broker === this.#host?.broker) this.#tell({ closed: BROKEN });
  }

  /**
   * False if the host has yet to answer.
   * @param {Relay.ToHost} message
   */
  say(message) {
    const host = this.#host;
    host?.channel.seal(message).then((sealed) => this.#hooks.publish(host.broker, sealed));
    return Boolean(host);
  }

  /** A silent host is told nothing. It may be asleep, and on waking would take a goodbye for a guest who has left. */
  close() {
    if (this.#isOver) return;
    this.#isOver = true;
    if (this.#opening.isSocket && Date.now() - this.#heardAt < SILENCE_MS) this.say({ closed: CLOSED });
    clearInterval(this.#greeter);
    this.#hooks.ended();
  }

  /**
   * What cannot be opened was not sent by the host, or not now, and does nothing.
   * @param {Bytes} sealed
   * @param {Broker} broker
   */
  async #read(sealed, broker) {
    if (this.#host) {
      const message = await this.#host.channel.open(sealed).catch(() => null);
      if (!message) return;
      this.#heardAt = Date.now();
      this.#invitation.hostName = message.hostName ?? this.#invitation.hostName;
      return this.#tell(message);
    }
    const welcomed = await this.#handshake.then(({ accept }) => accept(sealed)).catch(() => null);
    if (!welcomed || this.#isOver) return;
    const { channel, greeting, proof } = welcomed;
    this.#invitation.hostName = greeting.name;
    if (compareVersion(greeting.version)) return this.#refuse(whoMustUpdate(greeting.version), TRY_AGAIN_LATER);
    this.#host = { channel, broker };
    this.#heardAt = Date.now();
    this.say({ ...this.#opening, proof, language: language() });
  }

  /** @param {Relay.ToGuest} message */
  #tell(message) {
    if (this.#isOver) return;
    if ("closed" in message) this.close();
    this.#hooks.tell(message);
  }

  /**
   * End as the application does when it turns a socket or a call away.
   * @param {string} why
   * @param {number} code
   */
  #refuse(why, code) {
    const refusal = this.#opening.isSocket ? { type: "closed", text: why } : { error: why };
    this.#tell({ text: JSON.stringify(refusal), status: 409 });
    this.#tell({ closed: code });
  }
}

/** @param {string} hostVersion */
function whoMustUpdate(hostVersion) {
  if (compareVersion(hostVersion) < 0)
    return t("The phone that sent this link has an older Comet, and must reload it.");
  keepSite();
  return t("This phone has an older Comet than the one that sent this link. Reload this page to update.");
}
