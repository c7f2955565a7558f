// The transport to a table or a pad on another phone. To its guests, the invitation is its code.

import { t } from "../lib/text.js";
import { Unanswered } from "../transport/transports.js";
import { ID_BYTES, listen, reachable, relayTrouble, topicOf } from "./brokers.js";
import { joined, randomBytes, toBase64url } from "./bytes.js";
import { GuestConversation } from "./guest-conversation.js";
import { readInvitation } from "./invitation.js";
import { kept } from "./kept.js";
import { ownKeys } from "./keys.js";

/** @typedef {import("../transport/transports.js").Transport} Transport */

const REPLY_MS = 5000;
/** How long the brokers are kept after the last conversation, for the next. */
const LINGER_MS = 20_000;
/** A snapshot's own code, which is the first in it. Within a name, the quotes would be escaped. */
const CODE = /"code":"[A-Z]{6}"/;

/**
 * @param {string} text The invitation, as its link has it.
 * @returns {Promise<Transport>}
 */
export async function transportThrough(text) {
  const [invitation, keys] = await Promise.all([readInvitation(text), ownKeys()]);
  return new Guest(text, invitation, keys);
}

/** @implements {Transport} */
class Guest {
  /** @type {Map<string, GuestConversation>} */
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
    return reachable().length ? this.#waiting() : relayTrouble();
  }

  #waiting() {
    const name = this.#invitation.hostName;
    return name
      ? t("Waiting for {name}’s phone. Comet must be open on it.", { name })
      : t("Waiting for the phone that sent this link. Comet must be open on it.");
  }

  /** @type {Transport["connect"]} */
  connect(path, { message, closed }) {
    const tell = (/** @type {Relay.ToGuest} */ heard) =>
      "closed" in heard ? closed(heard.closed) : message(heard.text);
    const conversation = this.#converse(path, true, tell);
    return { send: (text) => conversation.say({ text }), close: () => conversation.close() };
  }

  /** @type {Transport["request"]} */
  request(path) {
    return new Promise((resolve, reject) => {
      const finish = (/** @type {Relay.ToGuest | undefined} */ heard) => {
        clearTimeout(timer);
        conversation.close();
        if (heard && "text" in heard) resolve(new Response(heard.text || null, heard));
        else reject(new Unanswered(relayTrouble() || this.#waiting()));
      };
      const conversation = this.#converse(path, false, finish);
      const timer = setTimeout(finish, REPLY_MS);
    });
  }

  /**
   * The host knows the table or pad by a code of its own, which is swapped for the invitation on the way.
   * @param {string} path
   * @param {boolean} isSocket
   * @param {(message: Relay.ToGuest) => void} tell
   */
  #converse(path, isSocket, tell) {
    const id = joined(this.#topicId, randomBytes(ID_BYTES / 2));
    const opening = { path: path.replace(this.#text, "-"), isSocket };
    const conversation = new GuestConversation(this.#invitation, this.#keys, opening, {
      publish: (broker, sealed) => broker.publish(topicOf(this.#invitation), joined(id, sealed)),
      tell: (heard) =>
        tell("text" in heard ? { ...heard, text: heard.text.replace(CODE, `"code":"${this.#text}"`) } : heard),
      ended: () => this.#forget(id),
    });
    const all = this.#conversations.set(toBase64url(id), conversation);
    clearTimeout(this.#lingering);
    this.#stopListening ??= listen(topicOf(this.#invitation, id), {
      heard: (bytes, broker) =>
        all.get(toBase64url(bytes.subarray(0, ID_BYTES)))?.hear(bytes.subarray(ID_BYTES), broker),
      found: () => all.forEach((each) => each.greet()),
      lost: (broker) => all.forEach((each) => each.lose(broker)),
    });
    return conversation;
  }

  /** @param {Uint8Array} id */
  #forget(id) {
    this.#conversations.delete(toBase64url(id));
    if (this.#conversations.size) return;
    this.#lingering = setTimeout(() => {
      this.#stopListening?.();
      this.#stopListening = undefined;
    }, LINGER_MS);
  }
}
