// Makes elements of the document's texts and controls, and keeps a list of them up to date.
import { icon, tint } from "./inks.js";

/** @import { Command, Control, LogLine, Text } from "./document" */

/** What each element was made from. @type {WeakMap<Element, string>} */
const sources = new WeakMap();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {(Node | string | null | undefined | false)[]} children
 */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), className ? { className } : {});
  element.append(...children.filter((it) => !!it).map((it) => /** @type {Node | string} */ (it)));
  return element;
}

/**
 * Leaves alone the elements that have not changed, so that none loses a touch, the focus or its
 * place in a screen reader.
 * @template Item
 * @param {Element} parent @param {Item[]} items @param {(item: Item) => HTMLElement} build
 * @param {(item: Item) => unknown} [identity]
 */
export function sync(parent, items, build, identity = (item) => item) {
  const unused = [...parent.children];
  const wanted = items.map((item) => {
    const source = JSON.stringify(identity(item));
    const found = unused.findIndex((it) => sources.get(it) === source);
    const element = found < 0 ? build(item) : unused.splice(found, 1)[0];
    sources.set(element, source);
    return element;
  });
  unused.forEach((it) => it.remove());
  wanted.forEach(
    (it, n) => parent.children[n] === it || parent.insertBefore(it, parent.children[n]),
  );
}

/** Isolated, so that text that runs from right to left cannot disturb what is beside it. */
function inked(/** @type {Text} */ { colour, text }, className = "") {
  const element = make("bdi", className, text);
  tint(element, colour);
  return element;
}

/** @param {Element} parent @param {Text[]} texts */
export function syncTexts(parent, texts) {
  sync(parent, texts, (it) => make("p", "", inked(it)));
}

/** @param {LogLine} line */
export function logLine(line) {
  return make(
    "li",
    "",
    line.from && make("bdi", "from", line.from),
    line.from && ": ",
    inked(line),
  );
}

/** @param {[number, number]} health */
export function healthBar([now, most]) {
  const bar = make("span", "health", `${now}/${most}`);
  bar.style.setProperty("--part", `${(100 * now) / Math.max(most, 1)}%`);
  bar.classList.toggle("low", now <= most / 4);
  return bar;
}

/** @param {HTMLElement} element @param {Command | null | undefined} command */
function commanding(element, command) {
  if (command) element.dataset.command = JSON.stringify(command);
  return element;
}

/** @param {Control} control */
function parts({ label, icon: cell, card, note, about = [], health }) {
  return [
    card && inked(card, "playing-card"),
    cell && icon(cell),
    label && make("bdi", "label", label),
    note && inked(note, "note"),
    health && healthBar(health),
    ...about.map((it) => make("span", "about", inked(it))),
  ];
}

/** One with no command is greyed out. @param {Control} control */
export function button(control) {
  const element = make("button", "control", ...parts(control));
  element.disabled = !control.command;
  return commanding(element, control.command);
}

/** One with no command only tells something. @param {Control} control */
export function row(control) {
  const { label, command, previous, field, note } = control;
  if (field) {
    const input = Object.assign(make("input", ""), {
      type: field.is_secret ? "password" : "text",
      maxLength: field.most_chars,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: false,
      enterKeyHint: "go",
      dir: "auto",
    });
    const [, , name, , , ...about] = parts(control);
    return make("label", "control field", name, commanding(input, command), ...about);
  }
  if (!previous) return command ? button(control) : make("div", "control", ...parts(control));
  const step = (/** @type {string} */ way, /** @type {Command | null | undefined} */ command) =>
    Object.assign(commanding(make("button", way), command), { ariaLabel: `${label}: ${way}` });
  const [, , name, , , ...about] = parts(control);
  const value = make(
    "span",
    "choice",
    step("previous", previous),
    note?.text,
    step("next", command),
  );
  return make("div", "control", name, value, ...about);
}

/** @param {Element} parent @param {Control[]} controls @param {typeof row} build */
export function syncControls(parent, controls, build = button) {
  sync(parent, controls, build, (it) => ({ ...it, is_chosen: null, field: it.field?.is_secret }));
  controls.forEach(({ is_chosen, field }, n) => {
    const [element, input] = [parent.children[n], parent.children[n].querySelector("input")];
    element.ariaCurrent = is_chosen ? "true" : null;
    if (!field || !input) return;
    // What is being typed or composed is ahead of the game, and the game keeps a secret to itself.
    const isAhead = field.text && (field.is_secret || input === document.activeElement);
    if (!isAhead && input.value !== field.text) input.value = field.text;
  });
}
