// Sounds, made on the spot from a few tones.

import { prefs } from "./prefs.js";

/** Each tone is its pitch in hertz, its start and its length in seconds, and its volume. */
const SOUNDS = {
  played: [
    [190, 0, 0.07, 0.3],
    [620, 0, 0.03, 0.08],
  ],
  passed: [[140, 0, 0.05, 0.1]],
  drew: [
    [140, 0, 0.05, 0.1],
    [260, 0.06, 0.05, 0.1],
  ],
  blocked: [
    [330, 0.12, 0.14, 0.12],
    [247, 0.24, 0.22, 0.12],
  ],
  comet: [
    [784, 0, 0.3, 0.1],
    [1047, 0.07, 0.3, 0.1],
    [1319, 0.14, 0.3, 0.1],
    [1760, 0.21, 0.5, 0.08],
  ],
  out: [
    [523, 0.2, 0.25, 0.14],
    [659, 0.33, 0.25, 0.14],
    [784, 0.46, 0.6, 0.14],
  ],
  fanfare: [
    [784, 0.9, 0.15, 0.13],
    [784, 1.05, 0.15, 0.13],
    [1047, 1.2, 0.9, 0.14],
    [1319, 1.2, 0.9, 0.07],
  ],
  turn: [[880, 0.15, 0.2, 0.07]],
};

/** @type {AudioContext | null} */
let context = null;

// Phones allow sound only after a tap.
addEventListener("click", () => prefs.sound && (context ??= new AudioContext()).resume());

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!prefs.sound || context?.state !== "running") return;
  for (const [frequency, start, length, volume] of SOUNDS[name]) {
    const at = context.currentTime + start;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const level = new GainNode(context, { gain: 0 });
    level.gain.setValueAtTime(volume, at).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(level).connect(context.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}
