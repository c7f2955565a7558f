// The host's side of a relay: it makes invitations, and passes each guest's conversation to this phone's application.

import { linkTo } from "../lib/links.js";
import { toast } from "../lib/notices.js";
import { prefs } from "../lib/prefs.js";
import { t } from "../lib/text.js";
import { renderSVG } from "../libraries/uqr.js";
import { REACH_CHANGED, compareVersion, isInvitation, site } from "../transport/site.js";
import * as worker from "../transport/worker.js";
import { ID_BYTES, listen, reachable, relayTrouble, topicOf } from "./brokers.js";
import { fromBase64url, joined, randomBytes, toBase64url } from "./bytes.js";
import { SECRET_BYTES, readInvitation, writeInvitation } from "./invitation.js";
import { keep, kept } from "./kept.js";
import { ownKeys } from "./keys.js";
import { HELLO_BYTES, answerHello, inTurn } from "./seal.js";

/** @typedef {import("./brokers.js").Broker} Broker */
/** @typedef {import("./bytes.js").Bytes} Bytes */
/** @typedef {{broker: Broker, hear: (sealed: Bytes) => Promise<void>, end: () => void}} Conversation */

/** A hello costs two key agreements, so a flood of them is cut short. The application limits what follows. */
const HELLOS_PER_SECOND = 20;
const PROOF_MS = 10_000;
/** How long a broker may take to be reached before it is called unreachable. */
const PATIENCE_MS = 4000;

/** By the page that each shares. @type {Map<string, Promise<() => void>>} */
const hosted = new Map();
let isPatient = true;
let hellos = 0;
setInterval(() => (hellos = 0), 1000);
worker.stopped.then(() => hosted.forEach(async (stop) => (await stop)()));

/**
 * Answer the guests of a table or pad from now on.
 * @param {string} page Such as "t/BCDFGH".
 */
export async function host(page) {
  if (!hosted.size) setTimeout(() => [(isPatient = false), tellOfReach()], PATIENCE_MS);
  if (!hosted.has(page)) {
    noteUse(page);
    hosted.set(page, answerGuests(page));
  }
  await hosted.get(page);
}

/**
 * The link to a page, once it is hosted. A guest passes on the link that it came by.
 * @param {string} page
 * @returns {Promise<Comet.Invitation>}
 */
export async function invitationTo(page) {
  const [kind, code] = page.split("/");
  if (isInvitation(code)) return invitationOf(page);
  if (!kept().invited[page]) return { shared: false, may_share: true, links: [] };
  await host(page);
  if (trouble()) throw new Error(trouble());
  return invitationOf(`${kind}/${await invitationText(page)}`);
}

/** Why guests cannot come, if they cannot. */
export function trouble() {
  return isPatient ? "" : relayTrouble();
}

/** @param {string} page */
function invitationOf(page) {
  const url = linkTo(`#/${page}`);
  const qr = `data:image/svg+xml,${encodeURIComponent(renderSVG(url, { border: 3 }))}`;
  return { shared: true, may_share: false, links: [{ address: linkTo(), url, qr }] };
}

/** @param {string} page */
async function invitationText(page) {
  return writeInvitation(fromBase64url(kept().invited[page].secret), (await ownKeys()).publicBytes, prefs.name.trim());
}

/**
 * Renew a page's invitation, or make it.
 * @param {string} page
 */
function noteUse(page) {
  const { invited } = kept();
  const secret = invited[page]?.secret ?? toBase64url(randomBytes(SECRET_BYTES));
  keep({ invited: { ...invited, [page]: { secret, used: Date.now() } } });
}

let toldOf = "";
function tellOfReach() {
  if (toldOf !== (toldOf = trouble())) dispatchEvent(new Event(REACH_CHANGED));
}

/**
 * Returns what stops it.
 * @param {string} page
 */
async function answerGuests(page) {
  const [invitation] = await Promise.all([invitationText(page).then(readInvitation), worker.started()]);
  /** @type {Map<string, Conversation>} */
  const conversations = new Map();
  return listen(topicOf(invitation), {
    heard(bytes, broker) {
      const [id, sealed] = [bytes.subarray(0, ID_BYTES), bytes.subarray(ID_BYTES)];
      const name = toBase64url(id);
      if (!conversations.has(name) && sealed.length === HELLO_BYTES && hellos++ < HELLOS_PER_SECOND) {
        const publish = (/** @type {Uint8Array} */ reply) => broker.publish(topicOf(invitation, id), joined(id, reply));
        conversations.set(name, { broker, ...converse(page, invitation, publish, () => conversations.delete(name)) });
      }
      conversations.get(name)?.hear(sealed);
    },
    found: tellOfReach,
    lost(broker) {
      const cut = [...conversations.values()].filter((each) => each.broker === broker);
      if (cut.length) worker.expectGuests();
      cut.forEach((each) => each.end());
      setTimeout(tellOfReach, reachable().length ? 0 : PATIENCE_MS);
    },
  });
}

/**
 * One conversation: the handshake, and then one socket or one call.
 * @param {string} page
 * @param {import("./invitation.js").Invitation} invitation
 * @param {(sealed: Uint8Array) => void} publish
 * @param {() => void} forget
 */
function converse(page, invitation, publish, forget) {
  /** @type {Awaited<ReturnType<typeof answerHello>> | undefined} */
  let guest;
  /** @type {import("../transport/transports.js").Socket | undefined} */
  let socket;
  let isOver = false;
  const unproved = setTimeout(end, PROOF_MS);
  const say = (/** @type {Relay.ToGuest} */ message) => guest?.channel.seal(message).then(publish);

  function end() {
    if (isOver) return;
    isOver = true;
    socket?.close();
    forget();
  }

  /** @param {Bytes} sealed */
  async function hear(sealed) {
    if (isOver) return;
    if (!guest) {
      guest = await answerHello(invitation, await ownKeys(), sealed, {
        name: prefs.name.trim(),
        version: site.version,
      });
      if (compareVersion(guest.greeting.version) > 0)
        toast(t("A guest has a newer Comet. Reload this page to update."));
      return publish(guest.welcome);
    }
    /** @type {Relay.ToHost} */
    const message = await guest.channel.open(sealed);
    if (isOver) return;
    if (socket) return "text" in message ? void socket.send(String(message.text)) : end();
    if (!("proof" in message) || message.proof !== guest.proof) return end();
    clearTimeout(unproved);
    noteUse(page);
    const [path, caller] = [String(message.path), { page, device: guest.device }];
    if (message.isSocket) {
      const closed = (/** @type {number} */ code) => [say({ closed: code }), end()];
      socket = worker.connect(path, { message: (text) => say({ text }), closed }, caller);
      return;
    }
    end();
    const headers = { "Accept-Language": String(message.language) };
    const reply = await worker.request(path, { method: "GET", headers }, caller);
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(await reply.arrayBuffer());
    say({ text, status: reply.status, headers: [...reply.headers] });
  }

  // What cannot be opened was not sent by this guest, or not now.
  return { hear: inTurn((/** @type {Bytes} */ sealed) => hear(sealed).catch(() => void (guest || end()))), end };
}
