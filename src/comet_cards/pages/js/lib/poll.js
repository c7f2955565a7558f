export const SOON_MS = 700;
export const LATER_MS = 1500;

/**
 * Ask again and again, until the answer is ready or the element has left the page.
 * @param {Element} element
 * @param {() => Promise<number | null>} ask Gives the milliseconds to wait before asking again, or null to stop.
 * @param {Promise<number | null> | number | null} [first] What the first `ask` gave, if it has been made.
 */
export async function poll(element, ask, first = ask()) {
  for (let wait = await first; wait !== null; wait = element.isConnected ? await ask() : null)
    await new Promise((done) => setTimeout(done, wait ?? 0));
}
