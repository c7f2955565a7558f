// A sealed channel between a guest and a host: one HPKE context (RFC 9180, PSK mode) in each direction.
// docs/operators/relay.md describes the handshake, and what it does and does not hide.

import { AEAD_AES_128_GCM, CipherSuite, KDF_HKDF_SHA256, KEM_DHKEM_P256_HKDF_SHA256 } from "../libraries/hpke.js";
import { digest, fromBase64url, joined, toBase64url, utf8 } from "./bytes.js";

/** @typedef {import("./bytes.js").Bytes} Bytes */
/** @typedef {import("./invitation.js").Invitation} Invitation */
/** @typedef {import("../libraries/hpke.js").SenderContext} Sender */
/** @typedef {import("../libraries/hpke.js").RecipientContext} Recipient */
/** @typedef {CryptoKeyPair & {publicBytes: Bytes}} Keys */
/** @typedef {{block: number, isDeflated: boolean}} Packing */

const SUITE = new CipherSuite(KEM_DHKEM_P256_HKDF_SHA256, KDF_HKDF_SHA256, AEAD_AES_128_GCM);
const CURVE = { name: "ECDH", namedCurve: "P-256" };
const KEY_BYTES = 65;
const TAG_BYTES = 16;
/** Messages are padded to whole blocks, so that a size tells nothing of a hand. Only a host's are worth deflating. */
const TO_HOST = { block: 256, isDeflated: false };
const TO_GUEST = { block: 2048, isDeflated: true };
export const HELLO_BYTES = KEY_BYTES + TO_HOST.block + TAG_BYTES;

/** A private key, in the form in which it is stored. */
export async function newKey() {
  const { privateKey } = await crypto.subtle.generateKey(CURVE, true, ["deriveBits"]);
  return crypto.subtle.exportKey("jwk", privateKey);
}

/**
 * @param {JsonWebKey} key
 * @returns {Promise<Keys>}
 */
export async function keysOf({ kty, crv, x, y, d }) {
  const privateKey = await crypto.subtle.importKey("jwk", { kty, crv, x, y, d }, CURVE, false, ["deriveBits"]);
  const publicKey = await crypto.subtle.importKey("jwk", { kty, crv, x, y }, CURVE, true, []);
  return { privateKey, publicKey, publicBytes: new Uint8Array(await crypto.subtle.exportKey("raw", publicKey)) };
}

/**
 * The guest's half of the handshake. `accept` rejects anything but the true host's welcome to this very hello.
 * @param {Invitation} invitation
 * @param {Keys} keys
 * @param {object} greeting
 */
export async function sayHello(invitation, keys, greeting) {
  const hostKey = await SUITE.DeserializePublicKey(invitation.hostKey);
  const { encapsulatedSecret, ctx } = await SUITE.SetupSender(hostKey, withKey("hello", invitation.key));
  const sealed = await ctx.Seal(await pack({ ...greeting, key: toBase64url(keys.publicBytes) }, TO_HOST));
  return {
    hello: joined(encapsulatedSecret, sealed),
    async accept(/** @type {Bytes} */ welcome) {
      const options = withKey("welcome", await exported(ctx));
      const back = await SUITE.SetupRecipient(keys, welcome.slice(0, KEY_BYTES), options);
      const channel = new Channel(ctx, TO_HOST, back, TO_GUEST);
      const greeting = await channel.open(welcome.subarray(KEY_BYTES));
      return { channel, greeting, proof: toBase64url(await exported(back)) };
    },
  };
}

/**
 * The host's half. A hello can be replayed, or claim another's key, so the guest is `device` only once its next
 * message has quoted `proof`, which takes that private key and this welcome.
 * @param {Invitation} invitation
 * @param {Keys} keys
 * @param {Bytes} hello
 * @param {object} ownGreeting
 */
export async function answerHello(invitation, keys, hello, ownGreeting) {
  const back = await SUITE.SetupRecipient(keys, hello.slice(0, KEY_BYTES), withKey("hello", invitation.key));
  const greeting = await unpack(await back.Open(hello.subarray(KEY_BYTES)), TO_HOST);
  const guestKey = fromBase64url(greeting.key);
  const options = withKey("welcome", await exported(back));
  const { encapsulatedSecret, ctx } = await SUITE.SetupSender(await SUITE.DeserializePublicKey(guestKey), options);
  const channel = new Channel(ctx, TO_GUEST, back, TO_HOST);
  return {
    channel,
    greeting,
    welcome: joined(encapsulatedSecret, await channel.seal(ownGreeting)),
    proof: toBase64url(await exported(ctx)),
    device: toBase64url((await digest("comet device", guestKey)).subarray(0, 24)),
  };
}

/** HPKE numbers the messages, so `open` rejects one that is repeated, early or altered, and is none the worse. */
export class Channel {
  /**
   * @param {Sender} sender
   * @param {Packing} out
   * @param {Recipient} recipient
   * @param {Packing} back
   */
  constructor(sender, out, recipient, back) {
    this.seal = inTurn(async (/** @type {object} */ message) => sender.Seal(await pack(message, out)));
    this.open = inTurn(async (/** @type {Bytes} */ sealed) => unpack(await recipient.Open(sealed), back));
  }
}

/**
 * Makes each call wait for the one before.
 * @template A, R
 * @param {(argument: A) => Promise<R>} work
 */
export function inTurn(work) {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return (/** @type {A} */ argument) => {
    const result = last.then(() => work(argument));
    last = result.catch(() => {});
    return result;
  };
}

/**
 * @param {string} step
 * @param {Uint8Array} psk
 */
function withKey(step, psk) {
  return { info: utf8(`comet ${step}`), psk, pskId: utf8("comet") };
}

/** @param {Sender | Recipient} context */
function exported(context) {
  return context.Export(utf8("comet"), 32);
}

/**
 * JSON after its length, and then zeros.
 * @param {object} message
 * @param {Packing} packing
 */
async function pack(message, { block, isDeflated }) {
  const json = utf8(JSON.stringify(message));
  const body = isDeflated ? await through(new CompressionStream("deflate"), json) : json;
  const packed = new Uint8Array(Math.ceil((4 + body.length) / block) * block);
  new DataView(packed.buffer).setUint32(0, body.length);
  packed.set(body, 4);
  return packed;
}

/**
 * @param {Uint8Array} packed
 * @param {Packing} packing
 */
async function unpack(packed, { isDeflated }) {
  const body = packed.slice(4, 4 + new DataView(packed.buffer, packed.byteOffset).getUint32(0));
  return JSON.parse(
    new TextDecoder().decode(isDeflated ? await through(new DecompressionStream("deflate"), body) : body),
  );
}

/**
 * @param {CompressionStream | DecompressionStream} stream
 * @param {Bytes} bytes
 */
async function through(stream, bytes) {
  const source = new ReadableStream({ start: (queue) => [queue.enqueue(bytes), queue.close()] });
  return new Uint8Array(await new Response(source.pipeThrough(stream)).arrayBuffer());
}
