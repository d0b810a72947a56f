// The address bar: what it asks for as the page opens, and what a reload should come back to.
import { ROOT, secretsFor } from "../secrets.js";

/** @import { GameDocument } from "./document" */

/** Browsers refuse changes that come much faster than this. */
const SPACING_MS = 400;

const query = Object.fromEntries([...new URLSearchParams(location.search)].filter(([, it]) => it));
const secrets = secretsFor(query.run ? `run ${query.run}` : `dungeon ${query.dungeon}`);

/** What the game is to open. The invitation's code leaves the address bar, and stays with the tab. */
export function takeLink() {
  const given = new URLSearchParams(location.hash.slice(1)).get("invite");
  if (given) secrets.set("invite", given);
  if (location.hash) history.replaceState(history.state, "", location.pathname + location.search);
  return {
    ...query,
    name: query.name ?? history.state?.name,
    root: ROOT.href,
    page: location.pathname.split("/").pop(),
    still: matchMedia("(prefers-reduced-motion: reduce)").matches,
    password: secrets.get("password"),
    key: secrets.get("key"),
    invite: secrets.get("invite"),
  };
}

let [kept, timer] = ["", 0];
/** @type {{ address: string, name?: string } | undefined} */
let wanted;

/** @param {GameDocument} shown */
export function keepUp({ address, secrets: taken }) {
  const news = JSON.stringify([address, taken]);
  if (news === kept) return;
  kept = news;
  if (taken) {
    const scopes = [`dungeon ${taken.dungeon}`, ...(taken.run ? [`run ${taken.run}`] : [])];
    for (const scope of scopes.map(secretsFor)) {
      if (taken.password) scope.set("password", taken.password);
      if (taken.key) scope.set("key", taken.key);
      // It has served, and would keep the next run from making a dungeon of that name.
      scope.set("invite", undefined);
    }
  }
  // The name stays with the tab, so that two tabs can be two heroes.
  if (address) wanted = { address, name: taken?.name ?? undefined };
  if (!timer) write();
}

function write() {
  timer = 0;
  if (!wanted) return;
  history.replaceState({ name: wanted.name }, "", new URL(wanted.address, ROOT));
  wanted = undefined;
  timer = setTimeout(write, SPACING_MS);
}
