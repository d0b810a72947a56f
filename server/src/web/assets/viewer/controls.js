// A replay's pause, speed and seek, by pointer and by key.

import { byId, write } from "./dom.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
const LEAP = 100;

/**
 * Returns a function that makes the controls show the replay's state.
 * @param {import("./replay.js").Replay} replay
 */
export function attachControls(replay) {
  const seek = /** @type {HTMLInputElement} */ (byId("seek"));
  const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  speed.append(...SPEEDS.map((it) => new Option(`${it}×`, String(it), false, it === replay.speed)));

  const nudge = (/** @type {number} */ by) => {
    replay.playing = false;
    replay.seek(replay.step + by);
  };
  const shift = (/** @type {number} */ by) => {
    replay.speed = SPEEDS[SPEEDS.indexOf(replay.speed) + by] ?? replay.speed;
    speed.value = String(replay.speed);
  };
  byId("play").onclick = () => replay.toggle();
  byId("back").onclick = () => nudge(-1);
  byId("forward").onclick = () => nudge(1);
  speed.onchange = () => (replay.speed = Number(speed.value));
  seek.oninput = () => replay.seek(seek.valueAsNumber);
  let isDragging = false;
  seek.onpointerdown = () => (isDragging = true);
  onpointerup = onpointercancel = () => (isDragging = false);

  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    " ": () => replay.toggle(),
    ArrowLeft: () => nudge(-1),
    ArrowRight: () => nudge(1),
    PageUp: () => replay.seek(replay.step - LEAP),
    PageDown: () => replay.seek(replay.step + LEAP),
    Home: () => replay.seek(0),
    End: () => replay.seek(replay.last),
    "+": () => shift(1),
    "=": () => shift(1),
    "-": () => shift(-1),
  };
  onkeydown = (event) => {
    const owners = event.key === " " ? "#secret, select, button" : "#secret, select";
    const isTaken = event.target instanceof Element && event.target.matches(owners);
    const obey = keys[event.key];
    if (!obey || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    obey();
  };

  return () => {
    write("play", replay.playing ? "Pause" : "Play");
    if (seek.max !== String(replay.last)) seek.max = String(replay.last);
    if (!isDragging && seek.valueAsNumber !== replay.step) seek.valueAsNumber = replay.step;
  };
}
