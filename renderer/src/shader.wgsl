struct Globals {
    camera: mat4x4<f32>,
    // Packed colours, from the top of the picture to its bottom.
    backdrop: vec4<u32>,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(1) @binding(0) var image: texture_2d<f32>;
// Four texels for each matrix.
@group(2) @binding(0) var joints: texture_2d<f32>;

const JOINTS_IN_A_ROW: u32 = 256u;

fn premultiplied(colour: vec4<f32>) -> vec4<f32> {
    return vec4<f32>(colour.rgb * colour.a, colour.a);
}

struct Coloured {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec4<f32>,
}

// Two quads of six corners: the sky, then the ground.
@vertex
fn backdrop_vertex(@builtin(vertex_index) index: u32) -> Coloured {
    let band: u32 = index / 6u;
    let is_right: u32 = (0x1Au >> (index % 6u)) & 1u;
    let is_lower: u32 = (0x34u >> (index % 6u)) & 1u;
    let position = vec4<f32>(f32(is_right) * 2.0 - 1.0, 1.0 - f32(band + is_lower), 1.0, 1.0);
    return Coloured(position, unpack4x8unorm(globals.backdrop[band * 2u + is_lower]));
}

@vertex
fn line_vertex(@location(0) position: vec3<f32>, @location(1) colour: vec4<f32>) -> Coloured {
    return Coloured(globals.camera * vec4<f32>(position, 1.0), colour);
}

@fragment
fn coloured_fragment(input: Coloured) -> @location(0) vec4<f32> {
    return premultiplied(input.colour);
}

struct Textured {
    @builtin(position) position: vec4<f32>,
    // At the centroid, so that a pixel on an edge does not read the face beside it in the skin.
    @location(0) @interpolate(perspective, centroid) uv: vec2<f32>,
    @location(1) brightness: f32,
    @location(2) tint: vec4<f32>,
    @location(3) opacity: f32,
    // 1 if it is hidden where its corners go anticlockwise, -1 if clockwise, and 0 if never.
    @location(4) @interpolate(flat) back: f32,
}

// Minecraft's two fixed lights for entities: flat for each face, with no highlights or shadows.
fn brightness(normal: vec3<f32>) -> f32 {
    let first: f32 = max(0.0, dot(normal, normalize(vec3<f32>(0.2, 1.0, -0.7))));
    let second: f32 = max(0.0, dot(normal, normalize(vec3<f32>(-0.2, 1.0, 0.7))));
    return min(1.0, 0.4 + 0.6 * (first + second));
}

struct Corner {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) x: vec4<f32>,
    @location(4) y: vec4<f32>,
    @location(5) z: vec4<f32>,
    @location(6) w: vec4<f32>,
    @location(7) tint: vec4<f32>,
    @location(8) opacity: f32,
    @location(9) first_joint: u32,
    @location(12) finish: vec2<f32>,
}

fn placed(corner: Corner, matrix: mat4x4<f32>) -> Textured {
    // The cofactors carry a normal through an uneven or mirroring scale.
    let cofactors = mat3x3<f32>(
        cross(matrix[1].xyz, matrix[2].xyz),
        cross(matrix[2].xyz, matrix[0].xyz),
        cross(matrix[0].xyz, matrix[1].xyz),
    );
    let side: f32 = select(1.0, -1.0, dot(matrix[0].xyz, cofactors[0]) < 0.0);
    let world: vec4<f32> = matrix * vec4<f32>(corner.position, 1.0);
    let light: f32 = max(corner.finish.x, brightness(side * normalize(cofactors * corner.normal)));
    return Textured(globals.camera * world, corner.uv, light, corner.tint, corner.opacity, side * corner.finish.y);
}

@vertex
fn mesh_vertex(corner: Corner) -> Textured {
    return placed(corner, mat4x4<f32>(corner.x, corner.y, corner.z, corner.w));
}

fn joint(index: u32) -> mat4x4<f32> {
    let first = vec2<u32>(index % JOINTS_IN_A_ROW * 4u, index / JOINTS_IN_A_ROW);
    return mat4x4<f32>(
        textureLoad(joints, first, 0),
        textureLoad(joints, first + vec2<u32>(1u, 0u), 0),
        textureLoad(joints, first + vec2<u32>(2u, 0u), 0),
        textureLoad(joints, first + vec2<u32>(3u, 0u), 0),
    );
}

@vertex
fn skinned_vertex(corner: Corner, @location(10) slots: vec4<u32>, @location(11) weights: vec4<f32>) -> Textured {
    let at: vec4<u32> = slots + corner.first_joint;
    let skin: mat4x4<f32> = joint(at.x) * weights.x + joint(at.y) * weights.y + joint(at.z) * weights.z + joint(at.w) * weights.w;
    return placed(corner, mat4x4<f32>(corner.x, corner.y, corner.z, corner.w) * skin);
}

fn painted(input: Textured, uv: vec2<f32>) -> vec4<f32> {
    let size = vec2<f32>(textureDimensions(image));
    let texel: vec4<f32> = textureLoad(image, vec2<i32>(clamp(uv * size, vec2<f32>(0.0), size - 1.0)), 0);
    if texel.a < 0.1 {
        discard;
    }
    let colour: vec3<f32> = mix(texel.rgb * input.brightness, input.tint.rgb, input.tint.a);
    return premultiplied(vec4<f32>(colour, texel.a * input.opacity));
}

@fragment
fn mesh_fragment(input: Textured, @builtin(front_facing) is_anticlockwise: bool) -> @location(0) vec4<f32> {
    if input.back * select(-1.0, 1.0, is_anticlockwise) > 0.0 {
        discard;
    }
    return painted(input, input.uv);
}

@fragment
fn repeating_fragment(input: Textured) -> @location(0) vec4<f32> {
    return painted(input, fract(input.uv));
}
