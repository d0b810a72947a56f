// Keeps a served page fresh, by fetching it again and swapping the sections that have changed.

import { correctAddress } from "./commands.js";
import { secretsFor } from "./secrets.js";

const EVERY_MS = 3000;
/** A frozen server keeps a request open. */
const PATIENCE_MS = 5000;

const secrets = secretsFor(`run ${location.pathname.split("/").pop()}`);
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let timer = 0;
let refusals = 0;

function knownSecrets() {
  const form = new URLSearchParams();
  for (const secret of /** @type {const} */ (["password", "key"])) {
    const value = secrets.get(secret);
    if (value !== undefined) form.set(secret, value);
  }
  return form;
}

/** One that a visitor types in or copies from never changes. @param {Element} old @param {Element} fresh */
function isSame(old, fresh) {
  return old.isEqualNode(fresh) || (old.matches("#named, #join") && old.id === fresh.id);
}

/** @param {Element} fresh */
function show(fresh) {
  correctAddress(fresh);
  const focused = document.activeElement?.getAttribute("href");
  const [before, after] = [[...main.children], [...fresh.children]];
  after.forEach((section, n) => {
    if (!before[n]) main.append(section);
    else if (!isSame(before[n], section)) before[n].replaceWith(section);
  });
  before.slice(after.length).forEach((old) => old.remove());
  main.toggleAttribute("data-changes", fresh.hasAttribute("data-changes"));
  if (focused && document.activeElement === document.body) {
    const link = [...main.querySelectorAll("a")].find((it) => it.getAttribute("href") === focused);
    link?.focus({ preventScroll: true });
  }
  // Sent again, a wrong secret would use up the visitor's guesses.
  const refused = main.querySelector("[data-refused]")?.getAttribute("data-refused");
  if (refused) {
    secrets.set(refused, undefined);
    // Counted, since one refusal looks just like the last.
    if (++refusals > 1) main.querySelector(".gate .bad")?.append(` That is ${refusals} tries.`);
    const input = /** @type {HTMLInputElement} */ (document.getElementById("secret"));
    input.value = "";
    input.focus();
  } else {
    refusals = 0;
  }
}

async function refresh() {
  const body = knownSecrets();
  try {
    const post = String(body) ? { method: "POST", body } : {};
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(location.href, { ...post, signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = response.status < 500 && page.querySelector("main");
    document.body.classList.toggle("stale", !fresh);
    if (fresh) {
      document.title = page.title;
      show(fresh);
    }
  } catch {
    document.body.classList.add("stale");
  }
  plan();
}

function plan() {
  clearTimeout(timer);
  if (!main.hasAttribute("data-changes")) return;
  // A hidden tab gets no animation frames, and so asks for nothing until it is looked at.
  timer = setTimeout(() => requestAnimationFrame(refresh), EVERY_MS);
}

main.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.method !== "post") return;
  event.preventDefault();
  new FormData(form).forEach((value, secret) => secrets.set(secret, String(value)));
  refresh();
});

correctAddress(main);
if (main.querySelector("#secret") && String(knownSecrets())) refresh();
else plan();
