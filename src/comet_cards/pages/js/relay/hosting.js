// The host's side of a relay: it makes invitations, and passes each guest's conversation to this phone's application.

import { linkTo } from "../lib/links.js";
import { prefs } from "../lib/prefs.js";
import { renderSVG } from "../libraries/uqr.js";
import { REACH_CHANGED, isInvitation } from "../transport/site.js";
import * as worker from "../transport/worker.js";
import { ID_BYTES, PATIENCE_MS, listen, relayTrouble, topicOf } from "./brokers.js";
import { fromBase64url, joined, randomBytes, toBase64url } from "./bytes.js";
import { HostConversation } from "./host-conversation.js";
import { SECRET_BYTES, readInvitation, writeInvitation } from "./invitation.js";
import { keep, kept } from "./kept.js";
import { ownKeys } from "./keys.js";
import { HELLO_BYTES } from "./seal.js";

/** A hello costs two key agreements, so a flood of them is cut short. */
const HELLOS_PER_SECOND = 40;

/** By the page that each shares. @type {Map<string, Promise<() => void>>} */
const hosted = new Map();
let hellos = { second: 0, count: 0 };
worker.stopped.then(() => hosted.forEach(async (stop) => (await stop)()));

/**
 * Answer the guests of a table or pad from now on.
 * @param {string} page Such as "t/BCDFGH".
 */
export async function host(page) {
  if (!kept().invited[page]) noteUse(page);
  if (!hosted.has(page)) hosted.set(page, answerGuests(page));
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
  noteUse(page);
  await host(page);
  if (relayTrouble()) throw new Error(relayTrouble());
  return invitationOf(`${kind}/${await invitationText(page)}`);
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
  if (toldOf === relayTrouble()) return;
  toldOf = relayTrouble();
  dispatchEvent(new Event(REACH_CHANGED));
}

/** By then, it is known whether a broker has been reached. */
function tellOfReachLater() {
  setTimeout(tellOfReach, PATIENCE_MS + 100);
}

function mayGreet() {
  const second = Math.floor(Date.now() / 1000);
  if (hellos.second !== second) hellos = { second, count: 0 };
  return hellos.count++ < HELLOS_PER_SECOND;
}

/**
 * Returns what stops it.
 * @param {string} page
 */
async function answerGuests(page) {
  const [invitation] = await Promise.all([invitationText(page).then(readInvitation), worker.started()]);
  /** @type {Map<string, HostConversation>} */
  const conversations = new Map();
  tellOfReachLater();
  return listen(topicOf(invitation), {
    heard(bytes, broker) {
      const [id, sealed] = [bytes.subarray(0, ID_BYTES), bytes.subarray(ID_BYTES)];
      const name = toBase64url(id);
      const isHello = sealed.length === HELLO_BYTES;
      if (isHello && !mayGreet()) return;
      if (isHello && !conversations.has(name)) {
        const conversation = new HostConversation(page, invitation, {
          publish: (broker, reply) => broker.publish(topicOf(invitation, id), joined(id, reply)),
          proved: () => noteUse(page),
          ended: () => conversations.delete(name),
        });
        conversations.set(name, conversation);
      }
      conversations.get(name)?.hear(sealed, broker);
    },
    found: tellOfReach,
    lost(broker) {
      const cut = [...conversations.values()].filter((each) => each.broker === broker);
      if (cut.length) worker.expectGuests();
      cut.forEach((each) => each.end());
      tellOfReachLater();
    },
  });
}
