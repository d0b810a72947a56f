// Hands the game the keys, the mouse, fingers and the page's own controls.
import { byId } from "./page.js";

/** @import { Game } from "../built/deepwarren.js" */

/** How far a touchpad scrolls for one row, in pixels. */
const ROW_OF_SCROLL = 40;
/** What a field leaves to the game. */
const BESIDE_TEXT = /^(Enter|NumpadEnter|Escape|Tab|ArrowUp|ArrowDown|F\d+)$/;

/** @param {Game} game @param {() => void} update Shows what an event has done. */
export function listen(game, update) {
  /**
   * @template {keyof WindowEventMap} Name
   * @param {EventTarget} target @param {Name} name @param {(event: WindowEventMap[Name]) => unknown} handle
   * It returns false if nothing has happened.
   */
  const on = (target, name, handle) =>
    target.addEventListener(
      name,
      (event) => handle(/** @type {WindowEventMap[Name]} */ (event)) === false || update(),
      { passive: false },
    );
  listenToKeys(game, on);
  listenToStage(game, on);
  listenToControls(game, on);
  on(window, "focus", () => game.set_focus(true));
  on(window, "blur", () => game.set_focus(false));
}

/**
 * @typedef {<Name extends keyof WindowEventMap>(target: EventTarget, name: Name,
 *   handle: (event: WindowEventMap[Name]) => unknown) => void} On
 */

/** @param {Game} game @param {On} on */
function listenToKeys(game, on) {
  on(window, "keydown", (event) => {
    const { shiftKey, ctrlKey, altKey, metaKey } = event;
    // A phone's keyboard names few keys by their position.
    const code = event.key === "Enter" ? "Enter" : event.code;
    if (isForPage(event, code)) return false;
    const held = [shiftKey, ctrlKey, altKey, metaKey].reduce((all, it, n) => all | (+it << n), 0);
    const isTaken = game.press(code, event.key, held, event.repeat);
    // Even a key that only stopped a journey must not start the browser's search.
    if (isTaken || held <= 1) event.preventDefault();
  });
  on(window, "keyup", ({ code }) => game.release(code));
}

/** @param {KeyboardEvent} event @param {string} code */
function isForPage({ target, isComposing, shiftKey, ctrlKey, metaKey }, code) {
  if (isComposing || (code === "KeyV" && (ctrlKey || metaKey))) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches("input:not(#seek)")) return !BESIDE_TEXT.test(code);
  // Shift+Tab is the way out of the game, to the page's own controls. A click gives none the focus.
  if (target.matches("button, a, #seek")) return /^(Tab|Enter|Space)$/.test(code);
  return code === "Tab" && shiftKey && byId("sheet").hidden;
}

/** @param {Game} game @param {On} on */
function listenToStage(game, on) {
  const stage = byId("stage");
  const place = (/** @type {MouseEvent} */ { clientX, clientY }) => {
    const { left, top } = stage.getBoundingClientRect();
    return [clientX - left, clientY - top].map((it) => it * devicePixelRatio);
  };
  on(stage, "pointermove", (event) => event.pointerType === "mouse" && game.point(...place(event)));
  on(stage, "pointerleave", (event) => event.pointerType === "mouse" && game.point());
  on(stage, "pointerdown", (event) => {
    const [x, y] = place(event);
    if (event.pointerType !== "mouse") return game.tap(x, y);
    if (document.activeElement?.matches("button, a"))
      /** @type {HTMLElement} */ (document.activeElement).blur();
    game.point(x, y);
    game.click(event.button === 0 && event.ctrlKey ? 1 : event.button);
  });
  on(stage, "wheel", (event) => {
    if (event.ctrlKey) return false;
    event.preventDefault();
    const rows =
      event.deltaMode === event.DOM_DELTA_PIXEL ? event.deltaY / ROW_OF_SCROLL : event.deltaY;
    game.scroll(Math.max(-1, Math.min(rows, 1)));
  });
  for (const it of [stage, byId("pad")]) it.oncontextmenu = () => false;
}

/** @param {Game} game @param {On} on */
function listenToControls(game, on) {
  const commandOf = (/** @type {Event} */ { target }, /** @type {string} */ selector) => {
    const control = target instanceof Element ? target.closest(selector) : null;
    return control instanceof HTMLElement ? control.dataset.command : undefined;
  };
  const choose = (/** @type {string | undefined} */ command) => !!command && game.choose(command);

  // The keys stay with the game, or with its field, whatever is clicked.
  document.addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest("button, #stage"))
      event.preventDefault();
  });
  // A step starts as the finger lands, and walks on until it lifts.
  on(byId("pad"), "pointerdown", (event) => choose(commandOf(event, "button")));
  on(window, "pointerup", (event) =>
    event.target !== byId("seek") ? game.release() : byId("seek").blur(),
  );
  on(window, "pointercancel", () => game.release());
  on(document, "click", (event) => {
    if (event.detail > 0 && commandOf(event, "#pad button")) return false;
    choose(commandOf(event, "button"));
    game.release();
  });
  on(document, "focusin", (event) => choose(commandOf(event, "label:not([aria-current]) input")));
  on(document, "input", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return false;
    if (target.id === "seek") game.choose(JSON.stringify({ Seek: target.valueAsNumber }));
    else game.set_text(target.value);
  });
}
