// What an invitation's link carries: a format's number, a secret, the host's public key, and the host's name.

import { t } from "../lib/text.js";
import { digest, fromBase64url, joined, toBase64url, utf8 } from "./bytes.js";

const FORMAT = 1;
export const SECRET_BYTES = 18;
const NAME_AT = 1 + SECRET_BYTES + 65;

/**
 * @typedef {object} Invitation
 * @property {string} id The same for every link to one table or pad, whatever name it carries. The relay sees it.
 * @property {string} secret
 * @property {Uint8Array} key Shared by all who hold the link.
 * @property {Uint8Array} hostKey
 * @property {string} hostName Empty if the host had given none.
 */

/**
 * @param {Uint8Array} secret
 * @param {Uint8Array} hostKey
 * @param {string} hostName
 */
export function writeInvitation(secret, hostKey, hostName) {
  return toBase64url(joined(Uint8Array.of(FORMAT), secret, hostKey, utf8(hostName)));
}

/**
 * @param {string} text
 * @returns {Promise<Invitation>}
 */
export async function readInvitation(text) {
  const bytes = fromBase64url(text.length % 4 === 1 ? text.slice(0, -1) : text);
  if (bytes[0] > FORMAT) throw new Error(t("This link was made by a newer Comet. Reload this page to update."));
  if (bytes.length < NAME_AT) throw new Error(t("This link is cut short. Ask for it again, or scan the QR code."));
  const fixed = bytes.subarray(0, NAME_AT);
  return {
    id: toBase64url((await digest("comet topic", fixed)).subarray(0, 15)),
    secret: toBase64url(fixed.subarray(1, 1 + SECRET_BYTES)),
    key: await digest("comet key", fixed),
    hostKey: fixed.slice(1 + SECRET_BYTES),
    hostName: new TextDecoder().decode(bytes.subarray(NAME_AT, NAME_AT + 100)).replaceAll("\ufffd", ""),
  };
}
