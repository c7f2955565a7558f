// The transport to a server. Paths are relative, so that the pages work under any sub-path.

import { t } from "../lib/text.js";

/** @typedef {import("./transports.js").Transport} Transport */

/** @type {Transport["request"]} */
export function request(path, options) {
  return fetch(`api/${path}`, options).catch(() => {
    throw new Error(t("The server cannot be reached. Is Comet still running?"));
  });
}

/** @type {Transport["connect"]} */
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
