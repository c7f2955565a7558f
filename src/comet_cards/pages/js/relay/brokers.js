// The connections to the site's MQTT brokers. They are open only while something is listened for.

import { t } from "../lib/text.js";
import { listed } from "../lib/words.js";
import mqtt from "../libraries/mqtt.js";
import { site } from "../transport/site.js";
import { randomBytes, toBase64url } from "./bytes.js";

/** @typedef {import("../libraries/mqtt.js").Client} Broker */
/**
 * @typedef {object} Listener
 * @property {(bytes: import("./bytes.js").Bytes, broker: Broker) => unknown} heard
 * @property {(broker: Broker) => void} found
 * @property {(broker: Broker) => void} lost
 */

/** Each conversation has a random id of this length, which begins its messages. The first half names the guest's topic. */
export const ID_BYTES = 18;
/** A gap this long between two ticks of a visible page means that the phone has slept. */
const SLEPT_MS = 4000;
/** How long the brokers may take to be reached before they are called unreachable. */
export const PATIENCE_MS = 3000;

/** @type {Map<string, Listener>} */
const listeners = new Map();
/** @type {Broker[]} */
let brokers = [];
/** Since when no broker has been connected. Infinity while one is. */
let soughtSince = Infinity;
let tickedAt = Date.now();
setInterval(noticeSleep, 500);
document.addEventListener("visibilitychange", noticeSleep);
addEventListener("online", connectAfresh);

/**
 * The topic on which an invitation's host listens, or with a conversation's id, its guest.
 * @param {import("./invitation.js").Invitation} invitation
 * @param {Uint8Array} [id]
 */
export function topicOf(invitation, id) {
  return `comet/${invitation.id}/${id ? toBase64url(id.subarray(0, ID_BYTES / 2)) : "host"}`;
}

/**
 * Listen at every broker. Returns what stops it.
 * @param {string} topic
 * @param {Listener} listener
 */
export function listen(topic, listener) {
  listeners.set(topic, listener);
  reachable().forEach((broker) => broker.subscribe([topic]));
  if (!brokers.length) connectAfresh();
  return () => {
    listeners.delete(topic);
    if (listeners.size) reachable().forEach((broker) => broker.unsubscribe(topic));
    else connectAfresh();
  };
}

export function reachable() {
  return brokers.filter((broker) => broker.connected);
}

/** Names the relays if none has been reached for a few seconds, and is empty otherwise. */
export function relayTrouble() {
  const names = listed(site.relays.map(({ url }) => new URL(url).host));
  const isOut = performance.now() - soughtSince >= PATIENCE_MS;
  return !isOut ? "" : t("The relay at {names} cannot be reached. Check your connection.", { names });
}

/** After sleep or a change of network, a socket can look open for long after it has died. */
function connectAfresh() {
  const old = brokers;
  brokers = listeners.size ? site.relays.map(connect) : [];
  soughtSince = performance.now();
  for (const broker of old) {
    listeners.forEach((listener) => listener.lost(broker));
    broker.end(true);
  }
}

/** @param {import("../transport/site.js").Relay} relay */
function connect({ url, ...credentials }) {
  const broker = mqtt.connect(url, {
    ...credentials,
    clientId: `comet${toBase64url(randomBytes(12)).replace(/[-_]/g, "0")}`,
    keepalive: 10,
    connectTimeout: 6000,
    reconnectPeriod: 1000 + Math.random() * 1000,
    reconnectOnConnackError: true,
    resubscribe: false,
    queueQoSZero: false,
    timerVariant: "native", // Its own timers need a worker that the content policy forbids.
  });
  broker.on("connect", () => {
    soughtSince = Infinity;
    broker.subscribe([...listeners.keys()]);
    listeners.forEach((listener) => listener.found(broker));
  });
  broker.on("message", (topic, bytes) => {
    noticeSleep(); // What arrived during sleep may come before the next tick, and is out of date.
    if (brokers.includes(broker)) listeners.get(topic)?.heard(new Uint8Array(bytes), broker);
  });
  broker.on("close", () => {
    if (!reachable().length) soughtSince = Math.min(soughtSince, performance.now());
    listeners.forEach((listener) => listener.lost(broker));
  });
  broker.on("error", () => {}); // It tries again by itself.
  return broker;
}

function noticeSleep() {
  const hasSlept = Date.now() - tickedAt > SLEPT_MS;
  if (hasSlept && document.hidden) return; // A hidden page's timers are only slowed.
  if (hasSlept) connectAfresh();
  tickedAt = Date.now();
}
