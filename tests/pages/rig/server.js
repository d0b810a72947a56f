// A real server with its own data, and the bots and scripted people who play on it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import WebSocket from "ws";

import { until } from "./wait.js";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const EXAMPLE_MOD = join(ROOT, "docs/examples/rats");
export const PROGRAMS = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug");

/** Heroes fall to the first blow, and cannot get the better of a goblin. */
export const FRAIL = `
hero = { health = 1, dodge = 0 }
monsters.goblin = { health = 500 }
`;

/** Whatever floor the secret seed gives, nothing comes in a scripted hero's way. */
const PEACEFUL = `
hero = { health = 900 }
tribe = { per_room = 0, asleep = 100 }
`;

export class Server {
  #children = [];
  #sockets = [];

  /** It stops, with all its players, when the test ends. With no `rules`, it favours the Warren. */
  static async start(test, { rules = PEACEFUL, password, packs = [], flags = [] } = {}) {
    const server = new Server();
    server.flags = password ? ["--password", password] : [];
    server.flags.push(...flags, ...packs.flatMap((path) => ["--pack", path]));
    server.folder = await mkdtemp(join(tmpdir(), "deepwarren-pages-"));
    test.after(() => server.#discard());
    server.hasRules = !!rules;
    await writeFile(join(server.folder, "rules.toml"), rules);
    await server.listen("127.0.0.1:0");
    return server;
  }

  async listen(address = this.host) {
    const files = [
      ...(this.flags.includes("--database") ? [] : ["--data", join(this.folder, "data")]),
      ...(this.hasRules ? ["--rules", join(this.folder, "rules.toml")] : []),
    ];
    this.process = this.#spawn("deepwarren-server", "--listen", address, ...files, ...this.flags);
    for await (const line of createInterface(this.process.stdout)) {
      this.host = line.match(/wss?:\/\/([^/]+)/)?.[1];
      if (this.host) break;
    }
    if (!this.host) throw new Error(`the server did not start: ${this.process.complaints}`);
    this.process.stdout.resume();
    this.url = `http${this.flags.includes("--tls-cert") ? "s" : ""}://${this.host}`;
  }

  async stop() {
    this.process.kill();
    await once(this.process, "exit");
  }

  /** Resolves when the bot's run has ended. */
  async bot(...flags) {
    const bot = this.#spawn("deepwarren-bot", "play", "--server", this.url, ...flags);
    bot.stdout.resume();
    const [code] = await once(bot, "close");
    if (code) throw new Error(`the bot failed: ${bot.complaints}`);
  }

  /** A person who has sent `entry`, such as a `join`, and seen the first view. */
  async person(name, entry, password) {
    const socket = new WebSocket(`ws://${this.host}/ws`);
    this.#sockets.push(socket);
    const heard = [];
    let seq = 0;
    socket.on("message", (data) => heard.push(JSON.parse(data)));
    await once(socket, "open");
    const send = (message) => socket.send(JSON.stringify(message));
    const hear = (type, fits = () => true) =>
      until(`${name} hears ${type}`, () => heard.find((it) => it.type === type && fits(it)));
    const act = (action) => {
      send({ type: "act", seq: ++seq, action });
      return hear("view", (view) => view.ack === seq);
    };
    const giveUp = () => {
      send({ type: "leave", abandon: true });
      return hear("ended");
    };
    send({ type: "hello", protocol: 1, name, password });
    send(entry);
    await hear("view");
    return { send, hear, act, giveUp, heard };
  }

  /** A person plays a round and gives up, and a `FRAIL` bot that has joined meanwhile is slain. */
  async finishRun(person, bot, dungeon) {
    const player = await this.person(person, { type: "join", dungeon });
    await player.act({ kind: "wait" });
    const playing = this.bot("--strategy", "bump", "--name", bot, "--dungeon", dungeon);
    await player.hear("party", (party) => party.heroes.length > 0);
    await player.giveUp();
    await playing;
    const latest = async () => (await this.status()).runs.recent.find((it) => it.name === bot);
    await until("the run is ranked", latest);
  }

  /** Waits until a run has its replay. */
  replayOf(run) {
    const summary = async () => (await fetch(`${this.url}/runs/${run}`)).text();
    return until("the replay is made", async () => (await summary()).includes("Watch the replay"));
  }

  async status() {
    return (await fetch(`${this.url}/api/status`)).json();
  }

  #spawn(program, ...args) {
    // A home of its own keeps the developer's settings and tokens out of the test.
    const child = spawn(join(PROGRAMS, program), args, { env: { HOME: this.folder } });
    child.complaints = "";
    child.stderr.on("data", (text) => (child.complaints += text));
    this.#children.push(child);
    return child;
  }

  async #discard() {
    for (const socket of this.#sockets) socket.terminate();
    const running = this.#children.filter((child) => child.kill("SIGKILL"));
    await Promise.all(running.map((child) => once(child, "exit")));
    await rm(this.folder, { recursive: true });
  }
}
