/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * One of the server's reasons as a sentence.
 * @param {string} text
 */
export function sentence(text) {
  return capital(text) + (/[.?!…]$/.test(text) ? "" : ".");
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string[]} words */
export function listed(words) {
  return new Intl.ListFormat("en-GB").format(words);
}

/**
 * A code in two halves, which is easier to read out.
 * @param {string} code
 */
export function spacedCode(code) {
  return `${code.slice(0, 3)} ${code.slice(3)}`;
}
