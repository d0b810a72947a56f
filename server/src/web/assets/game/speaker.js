// Plays the game's sounds with Web Audio. A browser lets it start only after a key or a click.

/** @import { Sound } from "../built/deepwarren.js" */
/** @typedef {{ clip: number | null, gains: number[], speed: number, delay: number, bed: number | null }} Plan */
/** @typedef {{ clip: number | null, source: AudioBufferSourceNode, ears: GainNode[] }} Voice */

/** These three are as in the window's mixer. */
const [VOICES, FADE, CEILING] = [32, 0.25, 0.95];
/** The limiter's curve covers sums up to this, and is flat beyond. */
const HEADROOM = 8;
/** With more samples than this, the buffers are made again as they are needed. */
const KEPT_SAMPLES = 8_000_000;
/** After so many milliseconds of silence, the sound card is let go. */
const REST_AFTER = 3000;

export class Speaker {
  #rate;
  /** @type {{ context: AudioContext, merger: ChannelMergerNode } | undefined} */
  #output;
  /** @type {Map<number | null, AudioBuffer>} */
  #buffers = new Map();
  /** @type {Map<number, Voice>} */
  #beds = new Map();
  /** Those asked for before it could start. @type {Map<number, Sound>} */
  #waiting = new Map();
  #playing = 0;
  #restTimer = 0;

  /** @param {number} rate */
  constructor(rate) {
    this.#rate = rate;
    // Safari lets a context resume only within such an event.
    for (const name of ["keydown", "pointerup"]) addEventListener(name, () => this.wake(), true);
  }

  /** The player has done something. */
  wake() {
    if (typeof AudioContext === "undefined") return;
    this.#output ??= open();
    this.#output.context.resume().catch(() => {});
    const beds = [...this.#waiting.values()];
    this.#waiting.clear();
    this.play(beds);
    this.#restIfSilent();
  }

  /** @param {Sound[]} sounds It frees them. */
  play(sounds) {
    for (const sound of sounds) {
      const plan = /** @type {Plan} */ (JSON.parse(sound.describe()));
      if (!this.#output && plan.bed !== null) {
        this.#waiting.get(plan.bed)?.free();
        this.#waiting.set(plan.bed, sound);
        continue;
      }
      if (this.#output) this.#start(this.#output, plan, sound);
      sound.free();
    }
  }

  /** @param {ReturnType<typeof open>} output @param {Plan} plan @param {Sound} sound */
  #start({ context, merger }, { clip, gains, speed, delay, bed }, sound) {
    const now = context.currentTime;
    const fade = (/** @type {Voice} */ voice, /** @type {number[]} */ to) =>
      voice.ears.forEach((ear, side) => ear.gain.setTargetAtTime(to[side], now, FADE));
    const playing = bed === null ? undefined : this.#beds.get(bed);
    if (playing?.clip === clip) {
      playing.source.playbackRate.value = speed;
      return fade(playing, gains);
    }
    if (playing && bed !== null) {
      fade(playing, [0, 0]);
      playing.source.stop(now + 8 * FADE);
      this.#beds.delete(bed);
    }
    if (clip === null || (bed === null && this.#playing >= VOICES)) return;
    const options = { buffer: this.#buffer(clip, sound), playbackRate: speed, loop: bed !== null };
    const source = new AudioBufferSourceNode(context, options);
    const ears = gains.map((gain) => new GainNode(context, { gain: bed === null ? gain : 0 }));
    ears.forEach((ear, side) => source.connect(ear).connect(merger, 0, side));
    source.onended = () => {
      ears.forEach((ear) => ear.disconnect());
      this.#playing--;
      this.#restIfSilent();
    };
    this.#playing++;
    source.start(now + delay);
    if (context.state === "suspended") context.resume().catch(() => {});
    if (bed === null) return;
    this.#beds.set(bed, { clip, source, ears });
    fade({ clip, source, ears }, gains);
  }

  /** @param {number} clip @param {Sound} sound */
  #buffer(clip, sound) {
    let buffer = this.#buffers.get(clip);
    if (buffer) return buffer;
    const kept = [...this.#buffers.values()].reduce((sum, it) => sum + it.length, 0);
    if (kept > KEPT_SAMPLES) this.#buffers.clear();
    const samples = sound.samples();
    buffer = new AudioBuffer({ length: samples.length, sampleRate: this.#rate });
    buffer.getChannelData(0).set(samples);
    this.#buffers.set(clip, buffer);
    return buffer;
  }

  #restIfSilent() {
    clearTimeout(this.#restTimer);
    if (this.#playing > 0) return;
    this.#restTimer = setTimeout(
      () => this.#playing || this.#output?.context.suspend(),
      REST_AFTER,
    );
  }
}

function open() {
  const context = new AudioContext();
  const merger = new ChannelMergerNode(context, { numberOfInputs: 2 });
  const curve = Float32Array.from(
    { length: 4097 },
    (_, n) => CEILING * Math.tanh(HEADROOM * (n / 2048 - 1)),
  );
  merger
    .connect(new GainNode(context, { gain: 1 / HEADROOM }))
    .connect(new WaveShaperNode(context, { curve }))
    .connect(context.destination);
  return { context, merger };
}
