// The player that other_browsers.py puts into the page.

import { get, post } from "./js/lib/api.js";

const ASKED = ".dock.asked:not([inert])";
const find = (selector) => document.querySelector(selector);
const pause = () => new Promise((done) => setTimeout(done, 600));
const position = () => [...document.querySelectorAll(".held, .pile")].map((e) => e.getAttribute("aria-label")).join();

async function until(condition) {
  do await pause();
  while (!condition());
}

async function trouble() {
  await until(() => find(".insistent"));
  throw new Error(find(".insistent").textContent);
}

/** False once the round is over. */
async function takeTurn() {
  await until(() => find(`${ASKED}, .ending`));
  find(`.held[aria-disabled="false"]`)?.click();
  return !find(".ending");
}

async function play() {
  if (!sessionStorage.position) {
    const seats = [{ name: "Me" }, { bot: "expert" }, { bot: "expert" }];
    location.hash = `#/t/${(await post("tables", { rules: { players: 3 }, seats, starter: 0 })).code}`;
    await until(() => find(ASKED) && navigator.serviceWorker.controller);
    const dealt = position();
    await takeTurn();
    await until(() => find(ASKED) && position() !== dealt);
    sessionStorage.position = position();
    location.reload();
    return new Promise(() => {});
  }
  await until(() => find(ASKED));
  if (position() !== sessionStorage.position) throw new Error(`${sessionStorage.position} came back as ${position()}`);
  while (await takeTurn());
  const [{ summary }] = await get("games");
  return `passed, with totals of ${summary.totals.join(", ")}, in ${navigator.userAgent}`;
}

const report = await Promise.race([play(), trouble()]).catch((error) => `failed: ${error.message}`);
fetch(`report?${encodeURIComponent(report)}`);
