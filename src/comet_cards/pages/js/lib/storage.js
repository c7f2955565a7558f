// JSON that this browser keeps. Storage may be blocked, full or damaged, and none of that is an error.

/** Whether an earlier visit had left anything when this one began. */
export const foundStored = storedKeys().some((key) => key.startsWith("comet-"));

/**
 * Null if there is nothing that can be read.
 * @param {string} key
 */
export function readStored(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null removes the key.
 */
export function store(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {}
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
