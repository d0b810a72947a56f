// Draws every quad of the canvas, in sRGB: lit and remembered sprites, silhouettes and outlines.

const LIT = 0;
const REMEMBERED = 1;
const SILHOUETTE = 2;

// Laid over ggez's own instance: a colour, a source box and a matrix.
struct Quad {
    unused: vec3<f32>,
    turn: f32,
    cell: vec2<f32>,
    effect: f32,
    area: vec4<f32>,
    source: vec4<f32>,
    colour: vec4<f32>,
    amounts: vec4<f32>,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) texel: vec2<f32>,
    @location(1) across: vec2<f32>,
    @location(2) @interpolate(flat) cell_and_effect: vec3<i32>,
    @location(3) @interpolate(flat) colour: vec4<f32>,
    @location(4) @interpolate(flat) amounts: vec4<f32>,
}

@group(0) @binding(0) var<uniform> projection: mat4x4<f32>;
@group(1) @binding(0) var atlas: texture_2d<f32>;
@group(2) @binding(0) var<storage, read> quads: array<Quad>;

@vertex
fn vs_main(@builtin(instance_index) index: u32, @location(0) across: vec2<f32>) -> Fragment {
    let quad = quads[index];
    var arm = (across - 0.5) * quad.area.zw;
    if quad.turn != 0.0 {
        arm = arm * cos(quad.turn) + vec2(-arm.y, arm.x) * sin(quad.turn);
    }
    return Fragment(
        projection * vec4(quad.area.xy + 0.5 * quad.area.zw + arm, 0.0, 1.0),
        quad.source.xy + across * quad.source.zw,
        across,
        vec3<i32>(vec3(quad.cell, quad.effect)),
        quad.colour,
        quad.amounts,
    );
}

// Clear outside the cell, so that an outline of any thickness needs no padding in the atlas.
fn ink(cell: vec2<i32>, texel: vec2<i32>) -> vec4<f32> {
    let inside = clamp(texel, vec2(0), vec2(SIZE - 1));
    return textureLoad(atlas, cell + inside, 0) * f32(all(texel == inside));
}

@fragment
fn fs_main(in: Fragment) -> @location(0) vec4<f32> {
    let cell = in.cell_and_effect.xy;
    let effect = in.cell_and_effect.z;
    let texel = vec2<i32>(floor(in.texel));
    let own = ink(cell, texel);
    if effect == LIT {
        let rows = mix(in.amounts.xz, in.amounts.yw, in.across.x);
        return vec4(own.rgb * mix(rows.x, rows.y, in.across.y), own.a) * in.colour;
    }
    if effect == REMEMBERED {
        let faded = mix(vec3(dot(own.rgb, LUMA)), own.rgb, REMEMBERED_SATURATION);
        return vec4(faded * REMEMBERED_TINT, own.a);
    }
    if effect == SILHOUETTE {
        return vec4(in.colour.rgb, in.colour.a * own.a);
    }
    let thickness = i32(in.amounts.x);
    var near = false;
    for (var y = -thickness; y <= thickness; y++) {
        for (var x = -thickness; x <= thickness; x++) {
            let within = x * x + y * y <= thickness * thickness;
            near |= within && ink(cell, texel + vec2(x, y)).a == 1.0;
        }
    }
    return vec4(in.colour.rgb, in.colour.a * f32(near && own.a < 1.0));
}
