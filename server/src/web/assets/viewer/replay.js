// A replay's messages, and a place among them. A step is one view, with the messages that led to it.

import { Game } from "./game.js";

/** @import { Message } from "./protocol" */

const STEPS_A_SECOND = 8;

export class Replay {
  game = new Game();
  step = 0;
  speed = 1;
  playing = true;
  /** Whether all of it has arrived. */
  whole = false;

  /** @type {Message[]} */ #messages = [];
  /** How many messages there are up to the end of each step. @type {number[]} */ #ends = [];
  #applied = 0;
  /** The part of a step that time has earned. */
  #owed = 0;

  get last() {
    return Math.max(0, this.#ends.length - 1);
  }

  /** Forgets the messages but not the place, since a new connection sends them all again. */
  restart() {
    [this.#messages, this.#ends] = [[], []];
  }

  /** @param {Message} message */
  add(message) {
    this.#messages.push(message);
    // The ending is a step of its own, so that the last view can be seen without its card.
    if (message.type === "view" || message.type === "ended") this.#ends.push(this.#messages.length);
    this.whole = message.type === "ended";
  }

  /** @param {number} step */
  seek(step) {
    this.step = Math.max(0, Math.min(step, this.last));
  }

  toggle() {
    this.playing = !this.playing;
    if (this.playing && this.whole && this.step === this.last) this.step = 0;
  }

  /**
   * Lets time pass, and brings `game` to the step. Returns whether it changed.
   * @param {number} seconds
   */
  advance(seconds) {
    if (this.step >= this.#ends.length) return false;
    if (this.playing) {
      this.#owed += seconds * STEPS_A_SECOND * this.speed;
      this.seek(this.step + Math.floor(this.#owed));
      this.#owed %= 1;
      if (this.whole && this.step === this.last) this.playing = false;
    }
    const end = this.#ends[this.step];
    if (end === this.#applied) return false;
    // A map cannot forget, so going back is starting again.
    if (end < this.#applied) [this.game, this.#applied] = [new Game(), 0];
    while (this.#applied < end) this.game.onMessage(this.#messages[this.#applied++]);
    return true;
  }
}
