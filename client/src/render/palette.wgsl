// Maps the canvas's sRGB bytes through `shown`, which is written for each palette.

@group(1) @binding(0) var canvas: texture_2d<f32>;
@group(3) @binding(1) var colours: texture_2d<f32>;

// Read from an sRGB texture, since only the GPU's own decoding encodes back to the same bytes.
fn colour(index: i32) -> vec3<f32> {
    return textureLoad(colours, vec2(index, 0), 0).rgb;
}

fn squared(difference: vec3<i32>) -> i32 {
    return dot(difference, difference);
}

@fragment
fn fs_main(@builtin(position) position: vec4<f32>, @location(0) uv: vec2<f32>, @location(1) tint: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = textureLoad(canvas, vec2<i32>(position.xy), 0).rgb;
    return vec4(shown(vec3<i32>(round(pixel * 255.0))), 1.0);
}
