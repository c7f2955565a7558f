// This browser's own key pair, by which hosts and guests know it.

import { kept, keep } from "./kept.js";
import { keysOf, newKey } from "./seal.js";

/** @type {Promise<import("./seal.js").Keys> | undefined} */
let keys;

/** A key that is missing or damaged is replaced. */
export function ownKeys() {
  return (keys ??= keysOf(kept().key ?? {}).catch(async () => {
    const key = await newKey();
    keep({ key });
    return keysOf(key);
  }));
}
