// A guest's connection: it says hello, makes one request, asks for secrets, and comes back after a break.

import { ROOT, Shelf, secretsFor } from "../secrets.js";
import { announce, ask } from "./curtain.js";

/** @import { Message } from "./protocol" */

const PROTOCOL = 1;
const KICKED = 4000;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 10_000;
const PASSING_ERRORS = ["rate_limited", "server_full", "dungeon_full", "unavailable", "internal"];

const shelf = new Shelf(() => localStorage);

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #retryMs = FIRST_RETRY_MS;
  #secrets;
  #request;
  #hear;

  /**
   * @param {{ type: "watch" | "replay" }} request Sent after each `welcome`, as it then stands.
   * @param {string} door What its key is kept under.
   * @param {(message: Message) => void} hear
   */
  constructor(request, door, hear) {
    this.#request = request;
    this.#secrets = secretsFor(door);
    this.#hear = hear;
    this.#open();
  }

  close() {
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }

  #open() {
    const socket = new WebSocket(new URL("ws", ROOT).href.replace(/^http/, "ws"));
    this.#socket = socket;
    socket.onopen = () => {
      const [token, password] = [shelf.get("token"), this.#secrets.get("password")];
      socket.send(JSON.stringify({ type: "hello", protocol: PROTOCOL, token, password }));
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) => {
      if (code === KICKED) announce("Sent away", reason);
      else this.#retry("Reconnecting…", reason || "the server cannot be reached");
    };
  }

  /** @param {string} headline @param {string} why */
  #retry(headline, why) {
    this.close();
    announce(headline, why);
    // The chance part keeps a restarted server's audience from all coming back at once.
    setTimeout(() => this.#open(), this.#retryMs * (0.5 + Math.random() / 2));
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "welcome") {
      shelf.set("token", message.token);
      this.#socket?.send(JSON.stringify({ ...this.#request, key: this.#secrets.get("key") }));
    } else if (message.type === "error") {
      this.#refused(message.code, message.message);
    } else if (message.type === "left") {
      this.#retry("Waiting…", "nobody is playing in that dungeon now");
    } else {
      if (message.type === "ended") this.close();
      if (message.type === "view" && this.#request.type === "watch") this.#retryMs = FIRST_RETRY_MS;
      this.#hear(message);
    }
  }

  /** @param {string} code @param {string} why */
  async #refused(code, why) {
    // Nobody could type a password within the server's deadline for `hello`.
    this.close();
    if (code === "bad_token") {
      shelf.set("token", undefined);
      this.#open();
    } else if (code === "bad_password" || code === "bad_key") {
      const secret = code === "bad_key" ? "key" : "password";
      this.#secrets.set(secret, undefined);
      this.#secrets.set(secret, await ask(why));
      this.#open();
    } else if (
      PASSING_ERRORS.includes(code) ||
      (code === "not_found" && this.#request.type === "watch")
    ) {
      this.#retry("Waiting…", why);
    } else {
      announce("Nothing to watch", why);
    }
  }
}
