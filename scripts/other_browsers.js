// The player that other_browsers.py puts into the page.

import { get, post } from "./js/lib/api.js";
import { site } from "./js/transport/site.js";

const ASKED = ".dock.asked:not([inert])";
const find = (selector) => document.querySelector(selector);
const pause = () => new Promise((done) => setTimeout(done, 600));
const report = (text) => fetch(`report?${encodeURIComponent(text)}`);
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

async function playAlone() {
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

/** The host begins at the page that sets a table up, and reports its link's address. A guest begins at the link. */
async function playTogether() {
  if (location.hash === "#/setup") {
    location.hash = `#/t/${(await post("tables", { rules: { players: 3 }, seats: [{ name: "Host" }, {}, {}] })).code}`;
    await until(() => find(".invitation input"));
    report(new URL(find(".invitation input").value).hash);
    await until(() => document.querySelectorAll(".seat-list .person").length === 3);
    [...document.querySelectorAll("button")].find((button) => button.textContent === "Start").click();
  } else {
    await until(() => find(".lobby form input"));
    find(".lobby form input").value = "Guest";
    find(".lobby form").requestSubmit();
  }
  while (await takeTurn());
  let games = [];
  while (!games[0]?.summary.totals.some(Boolean)) games = await pause().then(() => get("games"));
  return `passed, with totals of ${games[0].summary.totals.join(", ")} in its own games, in ${navigator.userAgent}`;
}

const playing = site.relays.length ? playTogether() : playAlone();
report(await Promise.race([playing, trouble()]).catch((error) => `failed: ${error.message}`));
