/**
 * Keep the screen on where the browser offers that, which it does not over plain HTTP. Returns what stops it.
 */
export function keepAwake() {
  /** @type {Promise<WakeLockSentinel | void> | undefined} */
  let lock;
  const request = () => (lock = navigator.wakeLock?.request("screen").catch(() => {}));
  document.addEventListener("visibilitychange", request);
  request();
  return () => {
    document.removeEventListener("visibilitychange", request);
    lock?.then((held) => held?.release());
  };
}
