// The transport to a table or a pad on another phone. To its guests, the invitation is its code.

import { language, t } from "../lib/text.js";
import { keepSite } from "../offline/updates.js";
import { compareVersion, site } from "../transport/site.js";
import { ID_BYTES, listen, reachable, relayTrouble, topicOf } from "./brokers.js";
import { joined, randomBytes, toBase64url } from "./bytes.js";
import { readInvitation } from "./invitation.js";
import { kept } from "./kept.js";
import { ownKeys } from "./keys.js";
import { inTurn, sayHello } from "./seal.js";

/** @typedef {import("../transport/transports.js").Transport} Transport */
/** @typedef {import("./brokers.js").Broker} Broker */
/** @typedef {import("./bytes.js").Bytes} Bytes */
/** @typedef {{hear: (sealed: Bytes, broker: Broker) => unknown, greet: () => void, lost: (broker: Broker) => void}} Conversation */

const HELLO_EVERY_MS = 1000;
const REPLY_MS = 5000;
/** How long the brokers are kept after the last conversation, for the next. */
const LINGER_MS = 20_000;
const [CLOSED, BROKEN] = [1000, 1006];

/**
 * @param {string} text The invitation, as its link has it.
 * @returns {Promise<Transport>}
 */
export async function transportThrough(text) {
  if (!site.relays.length) throw new Error(t("This link needs a relay, and this site has none."));
  const [invitation, keys] = await Promise.all([readInvitation(text), ownKeys()]);
  return new Guest(text, invitation, keys);
}

/** @implements {Transport} */
class Guest {
  /** @type {Map<string, Conversation>} */
  #conversations = new Map();
  #topicId = randomBytes(ID_BYTES / 2);
  /** @type {(() => void) | undefined} */
  #stopListening;
  #lingering = 0;
  #text;
  #invitation;
  #keys;

  /**
   * @param {string} text
   * @param {import("./invitation.js").Invitation} invitation
   * @param {import("./seal.js").Keys} keys
   */
  constructor(text, invitation, keys) {
    this.#text = text;
    this.#invitation = invitation;
    this.#keys = keys;
  }

  /** A host who opens their own link is taken to the table itself. */
  async started() {
    const own = Object.entries(kept().invited).find(([, { secret }]) => secret === this.#invitation.secret);
    if (own) await new Promise(() => location.replace(`#/${own[0]}`));
  }

  trouble() {
    const name = this.#invitation.hostName;
    const waiting = name
      ? t("Waiting for {name}’s phone. Comet must be open on it.", { name })
      : t("Waiting for the phone that sent this link. Comet must be open on it.");
    return relayTrouble() || waiting;
  }

  /** @type {Transport["connect"]} */
  connect(path, { message, closed }) {
    return this.#converse(path, true, (heard) => ("closed" in heard ? closed(heard.closed) : message(heard.text)));
  }

  /** @type {Transport["request"]} */
  request(path) {
    return new Promise((resolve, reject) => {
      const finish = (/** @type {Relay.ToGuest} */ heard) => {
        clearTimeout(timer);
        conversation.close();
        if ("closed" in heard) reject(new Error(this.trouble()));
        else resolve(new Response(heard.text || null, heard));
      };
      const conversation = this.#converse(path, false, finish);
      const timer = setTimeout(finish, REPLY_MS, { closed: BROKEN });
    });
  }

  /**
   * Greet the host at every broker until it answers at one, and go on there. Nothing is told after `close`.
   * @param {string} path
   * @param {boolean} isSocket
   * @param {(message: Relay.ToGuest) => void} tell
   */
  #converse(path, isSocket, tell) {
    const id = joined(this.#topicId, randomBytes(ID_BYTES / 2));
    const handshake = sayHello(this.#invitation, this.#keys, { version: site.version });
    const publish = (/** @type {Broker} */ broker, /** @type {Uint8Array} */ sealed) =>
      broker.publish(topicOf(this.#invitation), joined(id, sealed));
    /** @type {{channel: import("./seal.js").Channel, broker: Broker} | undefined} */
    let host;
    const isOpen = () => this.#conversations.has(toBase64url(id));
    const say = (/** @type {Relay.ToHost} */ message, to = host) =>
      Boolean(to?.channel.seal(message).then((sealed) => publish(to.broker, sealed)));
    const greet = () =>
      handshake.then(
        ({ hello }) => host || reachable().forEach((broker) => publish(broker, hello)),
        () => refuse(t("This link is damaged. Ask for it again, or scan the QR code.")),
      );
    const greeter = setInterval(greet, HELLO_EVERY_MS);
    const close = () => {
      if (isOpen() && isSocket) say({ closed: CLOSED });
      clearInterval(greeter);
      this.#forget(id);
    };
    const pass = (/** @type {Relay.ToGuest} */ message) => {
      if (!isOpen()) return;
      if ("closed" in message) close();
      tell("text" in message ? { ...message, text: message.text.replace(CODE, `"code":"${this.#text}"`) } : message);
    };
    const refuse = (/** @type {string} */ why) => {
      pass({ text: JSON.stringify({ type: "closed", text: why, error: why }), status: 409 });
      pass({ closed: CLOSED });
    };

    /** @param {[Bytes, Broker]} heard */
    const hear = async ([sealed, broker]) => {
      if (host) return host.channel.open(sealed).then(pass, () => {});
      const welcomed = await handshake.then(({ accept }) => accept(sealed)).catch(() => null);
      if (!welcomed || !isOpen()) return;
      const { channel, greeting, proof } = welcomed;
      this.#invitation.hostName = greeting.name;
      if (compareVersion(greeting.version)) return refuse(whoMustUpdate(greeting.version));
      host = { channel, broker };
      say({ proof, path: path.replace(this.#text, "-"), language: language(), isSocket });
    };
    const hearInTurn = inTurn(hear);
    this.#add(id, {
      hear: (sealed, broker) => hearInTurn([sealed, broker]),
      greet,
      lost: (broker) => broker === host?.broker && pass({ closed: BROKEN }),
    });
    greet();
    return { send: (/** @type {string} */ text) => say({ text }), close };
  }

  /**
   * @param {Uint8Array} id
   * @param {Conversation} conversation
   */
  #add(id, conversation) {
    const all = this.#conversations.set(toBase64url(id), conversation);
    clearTimeout(this.#lingering);
    this.#stopListening ??= listen(topicOf(this.#invitation, id), {
      heard: (bytes, broker) =>
        all.get(toBase64url(bytes.subarray(0, ID_BYTES)))?.hear(bytes.subarray(ID_BYTES), broker),
      found: () => all.forEach((each) => each.greet()),
      lost: (broker) => all.forEach((each) => each.lost(broker)),
    });
  }

  /** @param {Uint8Array} id */
  #forget(id) {
    if (!this.#conversations.delete(toBase64url(id)) || this.#conversations.size) return;
    this.#lingering = setTimeout(() => (this.#stopListening = void this.#stopListening?.()), LINGER_MS);
  }
}

/** A snapshot's own code, which is the first in it. Within a name, the quotes would be escaped. */
const CODE = /"code":"[A-Z]{6}"/;

/** @param {string} hostVersion */
function whoMustUpdate(hostVersion) {
  if (compareVersion(hostVersion) < 0)
    return t("The phone that sent this link has an older Comet, and must reload it.");
  keepSite();
  return t("This phone has an older Comet than the one that sent this link. Reload this page to update.");
}
