// A guest's connection: it says hello, makes one request, asks for secrets, follows redirects,
// fetches the catalog, and comes back after a break.

import { ROOT, Shelf, secretsFor } from "../secrets.js";
import { announce, ask } from "./curtain.js";

/** @import { Catalog, Message } from "./protocol" */
/** @typedef {(catalog: Catalog) => Promise<void>} OnCatalog */

const PROTOCOL = 1;
/** What a floor with no `pack_hash` plays: it is from before there were packs. */
const FIRST_PACK = "classic";
const KICKED = 4000;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 10_000;
/** In a cluster, so many retries come within a second of each other: another node is taking over. */
const QUICK_RETRIES = 20;
const QUICK_RETRY_MS = 1000;
/** For a node of a cluster to say `welcome`. */
const HANDSHAKE_MS = 3000;
/** A node is asked something after this much silence, and given up after as much again. */
const QUIET_MS = 2000;
/** Redirects in a row that are followed at once. More than this is a loop. */
const HOPS = 3;
const KNOWN_NODES = 8;
const PASSING_ERRORS = ["rate_limited", "server_full", "dungeon_full", "unavailable", "internal"];

const shelf = new Shelf(() => localStorage);

/** Where to open the next socket: at the page's own server, or at another node of its cluster. */
export class Nodes {
  #given;
  /** The next to try comes first. */
  #known;
  #hops = 0;

  /** @param {string} given */
  constructor(given) {
    this.current = this.#given = given;
    this.#known = [given];
  }

  /** The token goes where a redirect leads, so TLS is never given up. @param {string} url */
  allows(url) {
    const scheme = this.current.startsWith("wss:") ? /^wss:\/\// : /^wss?:\/\//;
    try {
      return scheme.test(new URL(url).href);
    } catch {
      return false;
    }
  }

  /** Takes a redirect, unless it is one of a loop. @param {string} url */
  follow(url) {
    if (++this.#hops > HOPS) return false;
    this.current = new URL(url).href.split("#")[0];
    if (!this.#known.includes(this.current)) this.#known.push(this.current);
    const spare = this.#known.findIndex((node) => node !== this.#given);
    if (this.#known.length > KNOWN_NODES) this.#known.splice(spare, 1);
    return true;
  }

  /** The current node works, so the next trouble is a new one. */
  settle() {
    this.#hops = 0;
  }

  /** @param {boolean} isFirstFailure The given address comes first then. */
  fallBack(isFirstFailure) {
    const moved = isFirstFailure ? this.#given : this.current;
    const others = this.#known.filter((node) => node !== moved);
    this.#known = isFirstFailure ? [moved, ...others] : [...others, moved];
    this.current = this.#known[0];
    this.#hops = 0;
  }
}

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #nodes = new Nodes(new URL("ws", ROOT).href.replace(/^http/, "ws"));
  #isCluster = false;
  /** Since the last view. */
  #failures = 0;
  /** @type {number | undefined} */
  #silence;
  #secrets;
  #request;
  #onCatalog;
  #onMessage;
  /** The pack whose catalog is in use. */
  #pack = "";
  /** The messages that wait for the catalog of another. @type {{ pack: string, messages: Message[] } | undefined} */
  #held;

  /**
   * @param {{ type: "watch" | "replay" }} request Sent after each `welcome`, as it then stands.
   * @param {string} subject What its key is kept under.
   * @param {OnCatalog} onCatalog Finishes before the first `floor` of its pack is passed on.
   * @param {(message: Message) => void} onMessage
   */
  constructor(request, subject, onCatalog, onMessage) {
    this.#request = request;
    this.#secrets = secretsFor(subject);
    this.#onCatalog = onCatalog;
    this.#onMessage = onMessage;
    this.#open();
  }

  close() {
    this.#held = undefined;
    clearTimeout(this.#silence);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }

  #open() {
    const socket = new WebSocket(this.#nodes.current);
    this.#socket = socket;
    if (this.#isCluster) this.#giveUpIn(HANDSHAKE_MS);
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
    this.#nodes.fallBack(this.#failures === 0);
    const isQuick = this.#isCluster && this.#failures < QUICK_RETRIES;
    const longest = isQuick ? QUICK_RETRY_MS : LAST_RETRY_MS;
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, longest);
    // The chance part keeps a restarted server's audience from all coming back at once.
    setTimeout(() => this.#open(), wait * (0.5 + Math.random() / 2));
  }

  /** @param {number} ms */
  #giveUpIn(ms) {
    this.#silence = setTimeout(() => this.#retry("Reconnecting…", "the server is silent"), ms);
  }

  /** A frozen node keeps its sockets open. A page cannot ping, so it asks for something small. */
  #mindSilence() {
    clearTimeout(this.#silence);
    if (!this.#isCluster || this.#request.type !== "watch") return;
    this.#silence = setTimeout(() => {
      this.#socket?.send(JSON.stringify({ type: "list" }));
      this.#giveUpIn(QUIET_MS);
    }, QUIET_MS);
  }

  /** @param {string} url */
  #follow(url) {
    this.close();
    if (!this.#nodes.allows(url)) {
      announce("Nothing to watch", `the server gave ${url}, which is not a safe websocket address`);
    } else if (this.#nodes.follow(url)) {
      this.#open();
    } else {
      this.#retry("Reconnecting…", "the nodes keep redirecting");
    }
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "welcome") this.#isCluster = !!message.features?.includes("cluster");
    this.#mindSilence();
    if (message.type === "welcome") {
      shelf.set("token", message.token);
      this.#socket?.send(JSON.stringify({ ...this.#request, key: this.#secrets.get("key") }));
    } else if (message.type === "redirect") {
      this.#follow(message.url);
    } else if (message.type === "catalog") {
      this.#release(message);
    } else if (message.type === "error" && this.#held && !PASSING_ERRORS.includes(message.code)) {
      // A game with plain names is better than none.
      this.#release({});
    } else if (message.type === "error") {
      this.#refused(message.code, message.message);
    } else if (message.type === "left") {
      this.#retry("Waiting…", "nobody is playing in that dungeon now");
    } else if (message.type !== "dungeons") {
      this.#pass(message);
    }
  }

  /** @param {Message} message */
  #pass(message) {
    const pack = message.type === "floor" ? (message.pack_hash ?? FIRST_PACK) : this.#pack;
    if (pack !== this.#pack && !this.#held) {
      this.#held = { pack, messages: [] };
      this.#socket?.send(JSON.stringify({ type: "catalog", pack }));
    }
    if (this.#held) return this.#held.messages.push(message);
    if (message.type === "ended") this.close();
    if (message.type === "view" && this.#request.type === "watch") {
      this.#failures = 0;
      this.#nodes.settle();
    }
    this.#onMessage(message);
  }

  /** @param {Catalog} catalog */
  async #release(catalog) {
    const held = this.#held;
    if (!held) return;
    this.#pack = "";
    await this.#onCatalog(catalog);
    // The socket may have closed meanwhile.
    if (held !== this.#held) return;
    [this.#pack, this.#held] = [held.pack, undefined];
    for (const message of held.messages) this.#pass(message);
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
