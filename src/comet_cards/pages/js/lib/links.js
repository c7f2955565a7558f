// Reads every kind of link, from the address bar or from a box. Apps add tracking to a link, and people add
// punctuation and words, so each kind says what its code looks like, and whatever follows the code is dropped.

/** An invitation to another phone, which mail may break into lines, or six letters, which may be typed in two groups. */
const SHORT_CODE = /^[\w-]{8}(?:\s*[\w-]){104}[\w-]*|^[\w-]{32,}|^[a-z]{3} ?[a-z]{3}(?![a-z\d])|^[a-z\d-]+/i;
/** A date, or whatever stands in its place, so that the page can say that it is not one. */
const DATE = /^\d+(-\d+)*|^[a-z]+/i;
/** A date or a challenge. Mail breaks a challenge into lines. It marks its own end, so words may be joined on. */
const DEALS = /^\d{4}-\d\d-\d\d|^\d+-[a-z\d\s]*/i;
/** Parts in the letters of base64url, with "/" between them. */
const PATH = /^[\w/-]+/;

/**
 * By the name of a page, what follows it in a link. A page that is not listed takes a `PATH`.
 * @type {Map<string, RegExp>}
 */
const CODES = new Map([
  ["t", SHORT_CODE],
  ["pad", SHORT_CODE],
  ["settle", SHORT_CODE],
  ["daily", DATE],
  ["challenge", DEALS],
  ["deals", DEALS],
]);

/**
 * The address of the first link in a text, such as "#/daily/2027-03-15", or null if it holds none.
 * @param {string} text
 */
export function addressIn(text) {
  const link = unescaped(text).match(/#\/([a-z]*)(?:\/(.*))?/is);
  if (!link) return null;
  const page = link[1].toLowerCase();
  const code = link[2]?.match(CODES.get(page) ?? PATH)?.[0].replace(/\s/g, "");
  return code ? `#/${page}/${code}` : `#/${page}`;
}

/**
 * The address for what was typed or pasted into a box: a link of any kind, or the code of a challenge or a table.
 * @param {string} typed
 * @param {"t" | "challenge"} page Where anything else is sent, to be told what is wrong with it.
 */
export function addressTyped(typed, page) {
  const last = typed.trim().replace(/^.*\//s, "");
  const challenge = /^\d+-/.test(last) && addressIn(`#/challenge/${last}`);
  return addressIn(typed) || challenge || `#/${page}/${last.replace(/[^a-z\d]/gi, "").toUpperCase() || "-"}`;
}

/**
 * The address of a page of this Comet, without the tracking that it may have been opened with.
 * @param {string} [address] Such as "#/daily".
 */
export function linkTo(address = "") {
  return location.origin + location.pathname + address;
}

/**
 * A text without its %-escapes, and without the invisible marks that apps put into long words.
 * @param {string} text
 */
function unescaped(text) {
  return (new URLSearchParams(`text=${text.replaceAll("&", "%26")}`).get("text") ?? "").replace(/\p{Cf}/gu, "");
}
