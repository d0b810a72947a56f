// Finds and makes elements. Text only ever goes in as text nodes, so it is never read as HTML.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** @type {Map<string, string>} */
const shown = new Map();

/**
 * Fills an element afresh, unless its facts are those that it shows already.
 * @template T @param {string} id @param {T} facts @param {(facts: T) => (Node | string)[]} render
 */
export function fill(id, facts, render) {
  const key = JSON.stringify(facts);
  if (shown.get(id) !== key) byId(id).replaceChildren(...render(facts));
  shown.set(id, key);
}

/** @param {string} id @param {string} text */
export const write = (id, text) => fill(id, text, () => [text]);
