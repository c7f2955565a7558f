// Sentences for players: whole, and marked for gettext. `t`, `tn` and `tc` are gettext, ngettext and pgettext.
// Call them while drawing, never when a module loads, because the language can change at any time.

/**
 * A language's messages. A key is the English singular, after its context and U+0004 if it has one. A message with
 * a number is a list of plural forms. The key "" has a digit for each count below 200: the form that it takes.
 * @typedef {Record<string, string | string[]>} Catalogue
 * @typedef {Record<string, string | number>} Values
 */

let current = { language: "en", catalogue: /** @type {Catalogue} */ ({}) };

/** The reader's language, such as "fr". */
export function language() {
  return current.language;
}

/**
 * @param {string} language
 * @param {Catalogue} catalogue
 */
export function useCatalogue(language, catalogue) {
  current = { language, catalogue };
}

/**
 * A sentence with named placeholders: `t("{name} passes.", { name })`.
 * @param {string} message
 * @param {Values} [values]
 */
export function t(message, values = {}) {
  return filled(lookUp(message) ?? message, values);
}

/**
 * A sentence that depends on a number, which is its placeholder `{count}`.
 * @param {string} singular
 * @param {string} plural
 * @param {number} count
 * @param {Values} [values]
 */
export function tn(singular, plural, count, values = {}) {
  return filled(lookUp(singular, count) ?? (count === 1 ? singular : plural), { count, ...values });
}

/**
 * A word or phrase that needs a context to be translated: `tc("court letter", "K")`.
 * @param {string} context
 * @param {string} message
 * @param {Values} [values]
 */
export function tc(context, message, values = {}) {
  return filled(lookUp(`${context}\u0004${message}`) ?? message, values);
}

/** The tag to give `Intl`. Comet's English is British. */
export function locale() {
  return current.language === "en" ? "en-GB" : current.language;
}

/**
 * @param {string} key
 * @param {number} [count]
 */
function lookUp(key, count = 1) {
  const entry = Object.hasOwn(current.catalogue, key) ? current.catalogue[key] : undefined;
  if (!Array.isArray(entry)) return entry;
  const whole = Math.trunc(Math.abs(count));
  return entry[Number(current.catalogue[""][whole < 100 ? whole : 100 + (whole % 100)])] ?? entry.at(-1);
}

/**
 * @param {string} pattern
 * @param {Values} values
 * @returns {string}
 */
function filled(pattern, values) {
  return pattern.replace(/(\p{L}+ )?\{(\w+)\}/gu, (whole, word = "", name) => {
    const phrase = values[name] == null ? whole : word + values[name];
    if (/card$|^move$/.test(name)) return agreed(phrase, tc("before a card", "-"));
    return /^(name|player|owner)$/.test(name) ? agreed(phrase, tc("before a name", "-")) : phrase;
  });
}

/**
 * A word and the card or name after it, made to agree: "le dame de pique" becomes "la dame de pique".
 * @param {string} phrase
 * @param {string} entry The catalogue's list of changes.
 */
function agreed(phrase, entry) {
  const changes = entry.matchAll(/([^=, ][^=,]*)=([^,]+)/g);
  const change = [...changes].find(([, old]) => phrase.startsWith(old));
  return change ? phrase.replace(change[1], change[2]) : phrase;
}
