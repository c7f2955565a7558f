// The socket to a table, which comes back by itself after sleep, a lost network or a restart of the server.

const PING_MS = 5000;
const SILENCE_MS = 4000;
const TRY_AGAIN_LATER = 1013;

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #retry = 0;
  #deadline = 0;
  #pinger = setInterval(() => this.#check(), PING_MS);
  #stopped = new AbortController();
  #url;
  #receive;
  #lost;

  /**
   * @param {string} code
   * @param {(message: Comet.Outgoing) => void} receive
   * @param {() => void} lost
   */
  constructor(code, receive, lost) {
    this.#url = new URL(`api/tables/${encodeURIComponent(code)}/socket`, location.href.replace(/^http/, "ws"));
    this.#receive = receive;
    this.#lost = lost;
    const { signal } = this.#stopped;
    document.addEventListener("visibilitychange", () => document.hidden || this.#check(true), { signal });
    addEventListener("online", () => this.#check(true), { signal });
    addEventListener("offline", () => this.#check(), { signal });
    this.#open();
  }

  /** @param {Comet.Command} command */
  send(command) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(command));
    return true;
  }

  close() {
    this.#stopped.abort();
    clearInterval(this.#pinger);
    this.#drop();
  }

  #open() {
    this.#drop();
    const socket = (this.#socket = new WebSocket(this.#url));
    let turnedAway = false;
    this.#expectAnswer();
    socket.onmessage = (event) => {
      /** @type {Comet.Outgoing} */
      const message = JSON.parse(event.data);
      clearTimeout(this.#deadline);
      this.#deadline = 0;
      turnedAway = message.type === "closed";
      if (!turnedAway) this.#failures = 0;
      this.#receive(message);
    };
    socket.onclose = (event) => {
      if (!turnedAway) this.#reconnect();
      else if (event.code === TRY_AGAIN_LATER) this.#retry = setTimeout(() => this.#open(), 7000);
      else this.close();
    };
  }

  /** A socket can look open long after it has died, so ask it. */
  #check(eager = false) {
    if (this.send({ type: "ping" })) this.#expectAnswer();
    else if (eager && !this.#socket) this.#open();
  }

  #expectAnswer() {
    this.#deadline ||= setTimeout(() => this.#reconnect(), SILENCE_MS);
  }

  #reconnect() {
    this.#drop();
    this.#lost();
    const wait = Math.min(3000, 200 * 2 ** this.#failures++);
    this.#retry = setTimeout(() => this.#open(), wait * (0.75 + Math.random() / 2));
  }

  #drop() {
    clearTimeout(this.#retry);
    clearTimeout(this.#deadline);
    this.#deadline = 0;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
