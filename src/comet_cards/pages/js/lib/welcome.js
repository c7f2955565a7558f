// What the host said in its welcome, which has arrived before any page is shown.

import { welcome } from "./api.js";

/** @type {Comet.Welcome} */
let welcomed;

export async function greetHost() {
  welcomed = await welcome();
}

/** The defaults and limits of house rules and names. */
export const options = () => welcomed.options;

/** The bots that may be seated. */
export const levels = () => welcomed.levels;

/** @param {number} players */
export const usualStock = (players) => welcomed.usual_stock[players];
