// What the static site's build says of the site, in a meta element. A server's pages have none.

/** @typedef {{url: string, username?: string, password?: string}} Relay */

const said = document.querySelector("meta[name=comet-site]")?.getAttribute("content");

/** Whether an HTTP server runs this page's application. Otherwise a worker in this browser does. */
export const isServed = !said;

/** @type {{version: string, relays: Relay[]}} */
export const site = said ? JSON.parse(said) : { version: "", relays: [] };

/** Whether other devices can join. */
export const canInvite = isServed || site.relays.length > 0;

/** Names what this site stores. Sites at two paths of one origin share no games. */
export const SITE_NAME = `comet ${new URL(".", location.href).pathname}`;

/** Fired on the window when other devices can newly reach this host, or no longer can. */
export const REACH_CHANGED = "comet-reach";

/**
 * Above zero if that version of Comet is newer than this one, and below if it is older.
 * @param {unknown} version
 */
export function compareVersion(version) {
  return String(version).localeCompare(site.version, "en", { numeric: true });
}

/** Whether the page that is shown is a table or a pad on another phone. */
export function isVisiting() {
  return isInvitation(location.hash.split("/")[2] ?? "");
}

/**
 * Whether two invitations differ at most in the host's name, which follows their first 112 letters.
 * @param {string} one
 * @param {string} other
 */
export function isSameTable(one, other) {
  return one.slice(0, 112) === other.slice(0, 112);
}

/**
 * Whether the code in an address is an invitation to another phone.
 * @param {string} code
 */
export function isInvitation(code) {
  return /^[A-Z][\w-]{31,}$/.test(code);
}
