// Keeping the screen on.

import { h } from "./dom.js";

/** Returns what lets the screen sleep again. */
export function keepAwake() {
  const ways = "wakeLock" in navigator ? [wakeLock()] : [];
  // Before iOS 18.4, an installed app has a wake lock that does nothing (WebKit's bug 254545).
  if (!ways.length || Reflect.get(navigator, "standalone")) ways.push(silentVideo());
  const hold = () => ways.forEach((way) => way.hold());
  const stopped = new AbortController();
  // A hidden page loses its hold, and some browsers grant one only after a tap.
  for (const type of ["visibilitychange", "click"]) document.addEventListener(type, hold, { signal: stopped.signal });
  hold();
  return () => {
    stopped.abort();
    ways.forEach((way) => way.release());
  };
}

/** @returns {{hold: () => void, release: () => void}} */
function wakeLock() {
  /** @type {Promise<WakeLockSentinel | null>} */
  let lock = Promise.resolve(null);
  const request = () => navigator.wakeLock.request("screen").catch(() => null);
  return {
    hold: () => void (lock = lock.then((held) => (held && !held.released ? held : request()))),
    release: () => void lock.then((held) => held?.release()),
  };
}

/** Plain HTTP has no wake lock, but a browser keeps the screen on for a live video in view, however small. */
function silentVideo() {
  const canvas = h("canvas", { width: 2, height: 2 });
  const video = h("video", { class: "keep-awake", playsinline: true, "aria-hidden": true });
  const context = canvas.getContext("2d");
  const stream = canvas.captureStream();
  const paint = () => context?.fillRect(0, 0, 2, 2);
  const painter = setInterval(paint, 1000);
  video.muted = true;
  video.srcObject = stream;
  document.body.append(video);
  return {
    hold: () => {
      paint();
      video.play().catch(() => {});
    },
    release: () => {
      clearInterval(painter);
      stream.getTracks().forEach((track) => track.stop());
      video.remove();
    },
  };
}
