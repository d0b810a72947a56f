// Shows the game's document in the page around the canvas.
import {
  button,
  healthBar,
  logLine,
  make,
  row,
  sync,
  syncControls,
  syncTexts,
} from "./controls.js";
import { icon } from "./inks.js";

/** @import { Control, GameDocument, Hero, Sheet } from "./document" */

const MENU = { label: "Menu", command: "Menu" };
const FULLSCREEN = { label: "Fullscreen", command: "Fullscreen" };

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id @param {string} text */
function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {GameDocument} shown */
export function showPage(shown) {
  const { hero, watching, sheet } = shown;
  document.body.classList.toggle("watching", !!watching);
  document.body.dataset.sheet = sheet?.place ?? "";
  sync(byId("hero"), [hero, MENU].filter(Boolean), (it) =>
    it === hero ? heroCard(hero) : button(MENU),
  );
  syncControls(byId("party"), shown.party, row);
  syncControls(byId("pad"), shown.pad);
  syncControls(byId("actions"), shown.actions);
  syncControls(byId("tools"), shown.tools);
  syncTexts(byId("alerts"), shown.alerts);
  syncTexts(byId("notices"), shown.notices);
  sync(byId("log"), shown.log, logLine);
  sync(byId("said"), shown.log.filter((line) => line.from).slice(-1), logLine);
  showLinks(shown);
  byId("watching").hidden = !watching;
  if (watching) {
    write("state", watching.state);
    syncControls(byId("others"), watching.heroes.map(toWatch));
    const seek = /** @type {HTMLInputElement} */ (byId("seek"));
    if (!seek.matches(":active")) seek.valueAsNumber = watching.percent;
  }
  showSheet(sheet, shown);
  // What is not on the screen is for screen readers, and is no stop for Tab.
  const tabIndex = document.body.matches(".compact") ? 0 : -1;
  for (const it of byId("game").querySelectorAll("button, input, a")) {
    if (it instanceof HTMLElement && it.tabIndex !== tabIndex) it.tabIndex = tabIndex;
  }
}

/** @param {Control} hero */
function toWatch(hero) {
  return { ...hero, label: `Watch ${hero.label}` };
}

/** @param {Hero | null} hero */
function heroCard(hero) {
  if (!hero) return make("div", "");
  const { name, statuses, place } = hero;
  const note = make("span", statuses ? "place gold" : "place dim", statuses || place);
  return make(
    "div",
    "card-of-hero",
    icon(hero.icon),
    make("bdi", "name", name),
    healthBar(hero.health),
    note,
  );
}

/** @param {string} run */
function summary(run) {
  const href = `runs/${encodeURIComponent(run)}`;
  return Object.assign(make("a", "button", "The run's summary"), { href });
}

/** @param {GameDocument} shown */
function showLinks({ watching, has_link, finished_run }) {
  const link = { label: watching ? "Copy link" : "Invite a friend", command: "CopyLink" };
  const links = [
    ...(watching?.heroes.map(toWatch) ?? []),
    ...(finished_run ? [finished_run] : []),
    ...(has_link ? [link] : []),
    ...(document.fullscreenEnabled ? [FULLSCREEN] : []),
  ];
  sync(byId("links"), links, (it) => (typeof it === "string" ? summary(it) : button(it)));
}

/** @param {Sheet | null} sheet @param {GameDocument} shown */
function showSheet(sheet, { alerts, finished_run }) {
  const isNew = byId("heading").textContent !== (sheet?.title ?? "");
  const tabs = JSON.stringify(sheet?.tabs);
  byId("sheet").hidden = !sheet;
  write("heading", sheet?.title ?? "");
  syncTexts(byId("alert"), sheet ? [...alerts, ...(sheet.alert ? [sheet.alert] : [])] : []);
  syncControls(byId("tabs"), sheet?.tabs ?? []);
  syncTexts(byId("intro"), sheet?.intro ?? []);
  syncControls(byId("rows"), sheet?.rows ?? [], row);
  syncControls(byId("buttons"), sheet?.buttons ?? []);
  const isEnd = finished_run && (sheet?.place === "for_floor" || sheet?.title === "Menu");
  sync(byId("onward"), isEnd ? [finished_run] : [], summary);
  if (isNew || byId("tabs").dataset.shown !== tabs) byId("body").scrollTop = 0;
  if (isNew) byId("tabs").scrollLeft = 0;
  byId("tabs").dataset.shown = tabs;
  followCursor(!!sheet?.asks && isNew);
}

/** @type {Element | null} */
let cursor = null;

/** The field under the game's cursor has the keys. A phone's keyboard comes up only if `asks`. */
function followCursor(/** @type {boolean} */ asks) {
  const chosen = byId("rows").querySelector("[aria-current]");
  const [field, focused] = [chosen?.querySelector("input"), document.activeElement];
  if (field && field !== focused && (asks || !document.body.matches(".touch"))) field.focus();
  if (focused instanceof HTMLInputElement && focused !== field && focused.id !== "seek")
    focused.blur();
  if (chosen !== cursor) chosen?.scrollIntoView({ block: "nearest" });
  cursor = chosen;
}
