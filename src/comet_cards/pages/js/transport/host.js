// The host is what runs the application. This one is a server. The static site puts `offline/host.js` in its place.
// Paths are relative, so that the pages work under any sub-path.

import { t } from "../lib/text.js";

/**
 * @param {string} path
 * @param {{method: string, headers: Record<string, string>, body?: Blob | string}} options
 * @returns {Promise<Response>}
 */
export function request(path, options) {
  return fetch(`api/${path}`, options).catch(() => {
    throw new Error(t("The server cannot be reached. Is Comet still running?"));
  });
}

/**
 * @param {string} path
 * @param {{message: (text: string) => void, closed: (code: number) => void}} listeners
 * @returns {{send: (text: string) => boolean, close: () => void}}
 */
export function connect(path, { message, closed }) {
  const socket = new WebSocket(new URL(`api/${path}`, location.href.replace(/^http/, "ws")));
  socket.onmessage = (event) => message(event.data);
  socket.onclose = (event) => closed(event.code);
  return {
    send(text) {
      if (socket.readyState === WebSocket.OPEN) socket.send(text);
      return socket.readyState === WebSocket.OPEN;
    },
    close() {
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}

/** A server is running before any page is. */
export async function started() {}

/**
 * What the first page says about installing Comet on this device.
 * @returns {HTMLElement | null}
 */
export function installation() {
  return null;
}
