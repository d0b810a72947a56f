// The card over the canvas, which says why there is nothing to see, or asks for a secret.

import { byId, write } from "./dom.js";
import * as words from "./narrate.js";

/** @param {string} headline @param {string} notice */
export function announce(headline, notice = "") {
  write("headline", headline);
  write("notice", notice.replace(/^./, (first) => first.toUpperCase()).replace(/\w$/, "$&."));
  byId("gate").hidden = true;
  byId("curtain").hidden = false;
}

export function raise() {
  byId("curtain").hidden = true;
}

/** @param {string} why @returns {Promise<string>} What the visitor types. */
export function ask(why) {
  announce("Locked", why);
  const input = /** @type {HTMLInputElement} */ (byId("secret"));
  byId("gate").hidden = false;
  input.value = "";
  input.focus();
  return new Promise((resolve) => {
    byId("gate").onsubmit = (event) => {
      event.preventDefault();
      announce("Knocking…");
      resolve(input.value);
    };
  });
}

/** @param {import("./protocol").Ended} ending */
export function announceEnding({ outcome, cause, depth, rounds, kills, score, run }) {
  const headline = { won: "Victory", died: "Defeat", abandoned: "Given up" }[outcome];
  const fall = cause && outcome !== "won" ? `Fell ${words.cause(cause, "to")}` : "Ended";
  const facts = `${fall} on floor ${depth}, in round ${rounds}. Kills: ${kills}. Score: ${score}`;
  announce(headline ?? "The end", facts);
  if (!run) return;
  const href = `runs/${encodeURIComponent(run)}`;
  Object.assign(byId("onward"), { href, textContent: "The run's summary" });
}
