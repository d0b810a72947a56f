// Draws a frame with WebGL 2: its quads on a small canvas, and that through the palette.
import { COVER_VERTEX, PALETTE_FRAGMENT, QUAD_VERTEX, quadFragment } from "./shaders.js";

/** A quad is so many vectors of four numbers. */
const VECTORS = 5;
/** The texture units. */
const [ATLAS, PLAIN, COLOURS] = [0, 1, 2];

/**
 * @param {HTMLCanvasElement} canvas
 * @throws With the browser's own reason, if it has no WebGL 2.
 */
export function openContext(canvas) {
  let reason = "";
  canvas.addEventListener("webglcontextcreationerror", (event) => {
    reason = /** @type {WebGLContextEvent} */ (event).statusMessage;
  });
  // Kept, so that a screenshot can be taken at rest.
  const options = { alpha: false, antialias: false, depth: false, preserveDrawingBuffer: true };
  const gl = canvas.getContext("webgl2", options);
  if (gl) return /** @type {WebGL2RenderingContext} */ (gl);
  const advice = "Turn on graphics acceleration in its settings, or update it.";
  const cause = reason ? ` It says: ${reason.slice(0, 200)}` : "";
  throw new Error(`The game needs WebGL 2, and this browser gives none. ${advice}${cause}`);
}

export class Painter {
  #gl;
  #quads;
  #palette;
  #target;
  #instances;

  /** @param {WebGL2RenderingContext} gl @param {Parameters<typeof quadFragment>[0]} art */
  constructor(gl, art) {
    this.#gl = gl;
    this.#quads = link(gl, QUAD_VERTEX, quadFragment(art));
    this.#palette = link(gl, COVER_VERTEX, PALETTE_FRAGMENT);
    this.#target = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#target);
    for (const unit of [ATLAS, PLAIN, COLOURS]) {
      const texture = gl.createTexture();
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
      this.#upload(unit, 1, 1, null);
      if (unit === PLAIN) {
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      }
    }
    gl.useProgram(this.#palette);
    gl.uniform1i(gl.getUniformLocation(this.#palette, "plain"), PLAIN);
    gl.uniform1i(gl.getUniformLocation(this.#palette, "colours"), COLOURS);

    this.#instances = gl.createVertexArray();
    gl.bindVertexArray(this.#instances);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    for (let vector = 0; vector < VECTORS; vector++) {
      gl.enableVertexAttribArray(vector);
      gl.vertexAttribPointer(vector, 4, gl.FLOAT, false, 16 * VECTORS, 16 * vector);
      gl.vertexAttribDivisor(vector, 1);
    }
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    // So that the first frame sizes the target.
    gl.canvas.width = 1;
  }

  /** @param {Uint8Array} bytes @param {number} width */
  setAtlas(bytes, width) {
    this.#upload(ATLAS, width, bytes.length / 4 / width, bytes);
  }

  /** @param {number[][]} colours None for no palette. */
  setPalette(colours) {
    const texels = Uint8Array.from(colours.flatMap((colour) => [...colour, 255]));
    if (colours.length) this.#upload(COLOURS, colours.length, 1, texels);
    this.#gl.useProgram(this.#palette);
    this.#gl.uniform1i(this.#gl.getUniformLocation(this.#palette, "count"), colours.length);
  }

  /** @param {number} width @param {number} height @param {Float32Array} quads */
  draw(width, height, quads) {
    const gl = this.#gl;
    if (gl.canvas.width !== width || gl.canvas.height !== height) {
      Object.assign(gl.canvas, { width, height });
      this.#upload(PLAIN, width, height, null);
      gl.viewport(0, 0, width, height);
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#target);
    gl.useProgram(this.#quads);
    gl.uniform2f(gl.getUniformLocation(this.#quads, "canvas"), width, height);
    gl.bindVertexArray(this.#instances);
    gl.bufferData(gl.ARRAY_BUFFER, quads, gl.STREAM_DRAW);
    gl.enable(gl.BLEND);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, quads.length / 4 / VECTORS);

    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.useProgram(this.#palette);
    gl.disable(gl.BLEND);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  /** @param {number} unit @param {number} width @param {number} height @param {Uint8Array | null} bytes */
  #upload(unit, width, height, bytes) {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  }
}

/** @param {WebGL2RenderingContext} gl @param {string} vertex @param {string} fragment */
function link(gl, vertex, fragment) {
  const program = gl.createProgram();
  [vertex, fragment].forEach((source, nth) => {
    const shader = gl.createShader(nth ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
    if (!shader) return;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  });
  gl.linkProgram(program);
  if (gl.getProgramParameter(program, gl.LINK_STATUS) || gl.isContextLost()) return program;
  throw new Error(`The graphics driver refused a shader: ${gl.getProgramInfoLog(program)}`);
}
