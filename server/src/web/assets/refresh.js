// Keeps a served page fresh, by fetching it again and swapping the sections that have changed.

import { ROOT, secretsFor } from "./secrets.js";

const EVERY_MS = 3000;

const secrets = secretsFor(`run ${location.pathname.split("/").pop()}`);
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let timer = 0;

function knownSecrets() {
  const form = new URLSearchParams();
  for (const secret of /** @type {const} */ (["password", "key"])) {
    const value = secrets.get(secret);
    if (value !== undefined) form.set(secret, value);
  }
  return form;
}

/**
 * The browser knows better than the server what a proxy has done to the address.
 * @param {Element} page
 */
function correctAddress(page) {
  for (const address of page.querySelectorAll(".address")) {
    address.textContent = ROOT.href.replace(/\/$/, "");
  }
}

/** @param {Element} fresh */
function show(fresh) {
  correctAddress(fresh);
  const focused = document.activeElement?.getAttribute("href");
  const [before, after] = [[...main.children], [...fresh.children]];
  if (before.length !== after.length) main.replaceChildren(...after);
  else before.forEach((old, n) => old.isEqualNode(after[n]) || old.replaceWith(after[n]));
  main.toggleAttribute("data-changes", fresh.hasAttribute("data-changes"));
  if (focused && document.activeElement === document.body) {
    const link = [...main.querySelectorAll("a")].find((it) => it.getAttribute("href") === focused);
    link?.focus({ preventScroll: true });
  }
  // Sent again, a wrong secret would use up the visitor's guesses.
  const refused = main.querySelector("[data-refused]")?.getAttribute("data-refused");
  if (refused) {
    secrets.set(refused, undefined);
    document.getElementById("secret")?.focus();
  }
}

async function refresh() {
  const body = knownSecrets();
  try {
    const response = await fetch(location.href, String(body) ? { method: "POST", body } : {});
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
  event.preventDefault();
  const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
  form.forEach((value, secret) => secrets.set(secret, String(value)));
  refresh();
});

correctAddress(main);
if (main.querySelector(".gate") && String(knownSecrets())) refresh();
else plan();
