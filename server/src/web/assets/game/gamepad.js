// Hands the game the gamepad whose button was last pressed. A pad has no events, so while there is
// one it is read at each frame.

/** @import { Game } from "../built/deepwarren.js" */

/** The standard mapping has this many buttons that the game uses. */
const BUTTONS = 16;

/** @param {Game} game @param {(isNews: boolean) => void} onChange */
export function listenToGamepads(game, onChange) {
  let [index, last, isReading] = [0, "", false];
  const read = () => {
    const pads = navigator.getGamepads().filter((it) => it !== null);
    const pad =
      pads.find((it) => pressed(it) > 0) ?? pads.find((it) => it.index === index) ?? pads.at(0);
    index = pad?.index ?? 0;
    const [x, y] = [0, 1].map((axis) => Math.round((pad?.axes[axis] ?? 0) * 16) / 16);
    const buttons = pad && pressed(pad);
    const state = JSON.stringify([buttons, x, y]);
    if (state !== last) onChange(game.set_pad(buttons, x, y, vendor(pad?.id ?? "")));
    [last, isReading] = [state, !!pad];
    if (pad) requestAnimationFrame(read);
  };
  addEventListener("gamepadconnected", () => isReading || read());
  // One may have been pressed while the game was loading. A page without TLS may be given none.
  if (navigator.getGamepads?.().some(Boolean)) read();
}

/** @param {Gamepad} pad */
function pressed({ buttons }) {
  return buttons.slice(0, BUTTONS).reduce((all, it, n) => all | (+it.pressed << n), 0);
}

/** Chromium writes `Vendor: 054c`, and Firefox starts with `054c-`. @param {string} id */
function vendor(id) {
  return parseInt(/(?:^|Vendor: )([0-9a-f]{3,4})[- ]/.exec(id)?.[1] ?? "0", 16);
}
