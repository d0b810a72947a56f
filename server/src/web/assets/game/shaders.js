// The two passes, as the desktop's `quads.wgsl` and `palette.wgsl` make them.

const HEAD = "#version 300 es\nprecision highp float;\nprecision highp int;\n";

export const QUAD_VERTEX = `${HEAD}
uniform vec2 canvas;
layout(location = 0) in vec4 area;
layout(location = 1) in vec4 source;
layout(location = 2) in vec4 quadColour;
layout(location = 3) in vec4 quadAmounts;
layout(location = 4) in vec4 cellEffectTurn;
out vec2 place;
out vec2 across;
flat out ivec3 cellAndEffect;
flat out vec4 colour;
flat out vec4 amounts;

void main() {
  across = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 arm = (across - 0.5) * area.zw;
  float turn = cellEffectTurn.w;
  if (turn != 0.0) arm = arm * cos(turn) + vec2(-arm.y, arm.x) * sin(turn);
  vec2 point = (area.xy + 0.5 * area.zw + arm) / canvas * 2.0 - 1.0;
  gl_Position = vec4(point.x, -point.y, 0.0, 1.0);
  place = source.xy + across * source.zw;
  cellAndEffect = ivec3(cellEffectTurn.xyz);
  colour = quadColour;
  amounts = quadAmounts;
}`;

/** @param {{ size: number, luma: number[], tint: number[], saturation: number }} art */
export const quadFragment = ({ size, luma, tint, saturation }) => `${HEAD}
uniform sampler2D atlas;
in vec2 place;
in vec2 across;
flat in ivec3 cellAndEffect;
flat in vec4 colour;
flat in vec4 amounts;
out vec4 pixel;

// Clear outside the cell, so that an outline of any thickness needs no padding in the atlas.
vec4 ink(ivec2 texel) {
  ivec2 inside = clamp(texel, 0, ${size - 1});
  return texelFetch(atlas, cellAndEffect.xy + inside, 0) * float(texel == inside);
}

void main() {
  ivec2 texel = ivec2(floor(place));
  vec4 own = ink(texel);
  int effect = cellAndEffect.z;
  if (effect == 0) {
    vec2 rows = mix(amounts.xz, amounts.yw, across.x);
    pixel = vec4(own.rgb * mix(rows.x, rows.y, across.y), own.a) * colour;
  } else if (effect == 1) {
    vec3 faded = mix(vec3(dot(own.rgb, vec3(${luma}))), own.rgb, float(${saturation}));
    pixel = vec4(faded * vec3(${tint}), own.a);
  } else if (effect == 2) {
    pixel = vec4(colour.rgb, colour.a * own.a);
  } else {
    int thickness = int(amounts.x);
    bool isNear = false;
    for (int y = -thickness; y <= thickness; y++) {
      for (int x = -thickness; x <= thickness; x++) {
        bool isWithin = x * x + y * y <= thickness * thickness;
        isNear = isNear || (isWithin && ink(texel + ivec2(x, y)).a == 1.0);
      }
    }
    pixel = vec4(colour.rgb, colour.a * float(isNear && own.a < 1.0));
  }
}`;

/** One triangle that covers the canvas. */
export const COVER_VERTEX = `${HEAD}
void main() {
  gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
}`;

/** The first colour wins a tie. With no colours, a pixel stays as it is. */
export const PALETTE_FRAGMENT = `${HEAD}
uniform sampler2D plain;
uniform sampler2D colours;
uniform int count;
out vec4 pixel;

void main() {
  vec3 own = texelFetch(plain, ivec2(gl_FragCoord.xy), 0).rgb;
  pixel = vec4(own, 1.0);
  float best = 1e9;
  for (int index = 0; index < count; index++) {
    vec3 colour = texelFetch(colours, ivec2(index, 0), 0).rgb;
    vec3 apart = round(own * 255.0) - round(colour * 255.0);
    if (dot(apart, apart) < best) {
      best = dot(apart, apart);
      pixel.rgb = colour;
    }
  }
}`;
