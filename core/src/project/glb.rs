//! Binary glTF: the nodes as joints of one skin, so that Blender makes an armature of them.

use std::borrow::Cow;

use glam::{Mat4, Vec3, Vec4};
use serde_json::{Value, json};

use super::{Piece, Project, png};
use crate::bake::{BakeError, key_times, sampled};
use crate::clip::{Clip, Convention, Moment, Pose};
use crate::rig::{FAR_PLANE, FIELD_OF_VIEW, NEAR_PLANE, Placing, Rig, UNIT};
use crate::skeleton::{Bone, Channel, Side};
use crate::{Progress, Time};

/// How many degrees the keys may stray, which leaves most of a tolerance for the way back.
const STRAY: f32 = 0.02;
/// The cosine of half the longest turn between two keys. Blender does not slerp, and strays on a longer one.
const LONGEST_TURN: f32 = 0.976;
/// In seconds. Blender merges keys within a hundredth of a frame, which makes a ramp of a jump.
const LEAST_GAP: f64 = 0.00045;
/// The nodes are the bones, then the two hands, and then these.
const ROOT: usize = Rig::NODES.len() + 2;
const CAMERA: usize = ROOT + 1;

const UNSIGNED_BYTE: u32 = 5121;
const FLOAT: u32 = 5126;
const NEAREST: u32 = 9728;

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    fn view(&mut self, bytes: &[u8]) -> usize {
        self.views
            .push(json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len()}));
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn accessor(&mut self, bytes: &[u8], mut accessor: Value) -> usize {
        accessor["bufferView"] = self.view(bytes).into();
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    fn floats<const N: usize>(&mut self, rows: impl IntoIterator<Item = [f32; N]>) -> usize {
        let rows = Vec::from_iter(rows);
        let shape = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
        let bound = |pick: fn(f32, f32) -> f32| {
            Vec::from_iter((0..N).filter_map(|nth| rows.iter().map(|it| it[nth]).reduce(pick)))
        };
        let accessor = json!({"componentType": FLOAT, "type": shape, "count": rows.len(), "min": bound(f32::min), "max": bound(f32::max)});
        self.accessor(
            &Vec::from_iter(rows.as_flattened().iter().flat_map(|it| it.to_le_bytes())),
            accessor,
        )
    }
}

fn index_of(bone: Bone) -> usize {
    Rig::NODES.iter().position(|it| *it == bone).unwrap_or_default()
}

fn node(name: &str, matrix: Mat4, children: &[usize]) -> Value {
    let (_, rotation, position) = matrix.to_scale_rotation_translation();
    let mut node = json!({"name": name, "rotation": rotation.normalize().to_array(), "translation": position.to_array()});
    if !children.is_empty() {
        node["children"] = json!(children);
    }
    node
}

/// With the inverse of each one's rest.
fn joints(project: &Project) -> (Vec<Value>, Vec<Mat4>) {
    let (rig, rest) = (Rig::of(project.version), Pose::rest(Convention::V2));
    let bones = Rig::NODES.map(|bone| {
        let children = match bone.side() {
            Some(side) if !bone.is_grip() => vec![Rig::NODES.len() + side as usize],
            _ => Rig::NODES
                .into_iter()
                .filter(|&it| Rig::node_parent(it) == Some(bone))
                .map(index_of)
                .collect(),
        };
        (node(bone.name(), rig.node(bone, &rest, project.pivot(bone)).matrix(), &children), bone)
    });
    let hands = Side::BOTH.map(|side| {
        let matrix = rig.hand_node(side, project.pivot(side.grip()));
        (node(&format!("hand{}", side.suffix()), matrix, &[index_of(side.grip())]), side.grip())
    });
    bones
        .into_iter()
        .chain(hands)
        .map(|(node, bone)| (node, rig.node_at_rest(bone, project.pivot(bone)).inverse()))
        .unzip()
}

fn primitive(piece: &Piece, material: usize, buffer: &mut Buffer) -> Value {
    let mut corners = Vec::new();
    for quad in piece.mesh.quads().iter().map(|it| it.moved(piece.matrix)) {
        let [first, second, third, _] = quad.corners;
        let is_anticlockwise = (second - first).cross(third - first).dot(quad.normal) > 0.0;
        let order = if is_anticlockwise { [0, 1, 2, 0, 2, 3] } else { [0, 2, 1, 0, 3, 2] };
        corners.extend(
            order.map(|nth| (quad.corners[nth], quad.normal.normalize_or(Vec3::Y), quad.uvs[nth])),
        );
    }
    let joints = [index_of(piece.bone) as u8, 0, 0, 0].repeat(corners.len());
    let attributes = json!({
        "POSITION": buffer.floats(corners.iter().map(|it| it.0.to_array())),
        "NORMAL": buffer.floats(corners.iter().map(|it| it.1.to_array())),
        "TEXCOORD_0": buffer.floats(corners.iter().map(|it| it.2.to_array())),
        "JOINTS_0": buffer.accessor(&joints, json!({"componentType": UNSIGNED_BYTE, "type": "VEC4", "count": corners.len()})),
        "WEIGHTS_0": buffer.floats(corners.iter().map(|_| Vec4::X.to_array())),
    });
    json!({"attributes": attributes, "material": material})
}

/// Ascending times up to `end`, with each that is too near the last one put off or left out.
fn spaced(times: impl Iterator<Item = Time>, end: Time) -> Vec<Time> {
    let mut kept = vec![Time::ZERO];
    for time in times {
        let last = kept[kept.len() - 1];
        let moved = Time::rounded(last.as_f64() + LEAST_GAP).map(|it| it.max(time));
        kept.extend(moved.filter(|it| time > last && it.as_f64() + LEAST_GAP <= end.as_f64()));
    }
    kept.extend((end > Time::ZERO).then_some(end));
    kept
}

fn keys(
    project: &Project,
    clip: &Clip,
    bone: Bone,
    progress: &Progress,
) -> Result<Vec<(Time, Placing)>, BakeError> {
    let placing = |time, last: Option<Placing>| {
        let pose = clip.sample_bones(Moment::at(time), project.version, |it| it == bone);
        let node = Rig::of(project.version).node(bone, &pose, project.pivot(bone));
        let is_opposite = last.is_some_and(|it| it.rotation.dot(node.rotation) < 0.0);
        Placing { rotation: if is_opposite { -node.rotation } else { node.rotation }, ..node }
    };
    let is_between = |[from, to]: [Placing; 2], share, probe: Placing| {
        from.rotation.dot(to.rotation) > LONGEST_TURN
            && (from.rotation.slerp(to.rotation, share).normalize() - probe.rotation).length()
                <= STRAY.to_radians() / 2.0
            && from.position.lerp(to.position, share).distance(probe.position)
                <= STRAY / 10.0 * UNIT
            && from.scale.lerp(to.scale, share).abs_diff_eq(probe.scale, STRAY / 100.0)
    };
    let samples = sampled((bone, &key_times(clip, bone)), placing, is_between, progress)?;
    let mut keys = Vec::<(Time, Placing)>::new();
    for time in spaced(samples.into_iter().map(|(time, _)| time), clip.end()) {
        keys.push((time, placing(time, keys.last().map(|it| it.1))));
    }
    let is_sound = keys.iter().all(|(_, it)| it.matrix().is_finite());
    if is_sound { Ok(keys) } else { Err(BakeError::TooMuchWork(bone.track(Channel::Position))) }
}

/// Every bone gets keys, so that none keeps the pose of the clip that was open before.
fn animation(
    project: &Project,
    clip: &Clip,
    buffer: &mut Buffer,
    progress: &Progress,
) -> Result<Value, BakeError> {
    let (mut samplers, mut channels) = (Vec::new(), Vec::new());
    for bone in Rig::NODES {
        let keys = keys(project, clip, bone, progress)?;
        let mut add = |path: &str, value: fn(&Placing) -> Vec4| {
            let is_still =
                keys.iter().all(|(_, it)| value(it).abs_diff_eq(value(&keys[0].1), 1e-6));
            let kept = || {
                keys.iter()
                    .enumerate()
                    .filter(|&(nth, _)| !is_still || nth == 0 || nth == keys.len() - 1)
                    .map(|(_, it)| it)
            };
            let (input, values) = (
                buffer.floats(kept().map(|(time, _)| [time.seconds()])),
                kept().map(|(_, it)| value(it)),
            );
            let output = if path == "rotation" {
                buffer.floats(values.map(|it| it.to_array()))
            } else {
                buffer.floats(values.map(|it| it.truncate().to_array()))
            };
            channels.push(json!({"sampler": samplers.len(), "target": {"node": index_of(bone), "path": path}}));
            samplers.push(json!({"input": input, "output": output, "interpolation": "LINEAR"}));
        };
        add("rotation", |it| it.rotation.into());
        add("translation", |it| it.position.extend(0.0));
        add("scale", |it| it.scale.extend(0.0));
    }
    Ok(json!({"name": clip.name(), "samplers": samplers, "channels": channels}))
}

pub(super) fn write(project: &Project, progress: &Progress) -> Result<Vec<u8>, BakeError> {
    let (mut buffer, (mut nodes, binds)) = (Buffer::default(), joints(project));
    let binds = buffer.floats(binds.iter().map(Mat4::to_cols_array));
    nodes.push(json!({"name": "arms", "children": [index_of(Bone::Camera)]}));
    nodes.push(json!({"name": "player_view", "camera": 0}));
    let [mut meshes, mut materials, mut textures, mut images] = std::array::from_fn(|_| Vec::new());
    for (nth, piece) in project.pieces.iter().enumerate() {
        let name = &piece.name;
        nodes.push(json!({"name": name, "mesh": nth, "skin": 0}));
        meshes.push(json!({"name": name, "primitives": [primitive(piece, nth, &mut buffer)]}));
        let paint = json!({"baseColorTexture": {"index": nth}, "metallicFactor": 0});
        materials.push(json!({"name": name, "pbrMetallicRoughness": paint, "alphaMode": "MASK", "doubleSided": true}));
        textures.push(json!({"source": nth, "sampler": 0}));
        images.push(json!({"name": name, "mimeType": "image/png", "bufferView": buffer.view(&png(piece.mesh.image()))}));
    }
    let animations = project
        .clips
        .iter()
        .map(|clip| animation(project, clip, &mut buffer, progress))
        .collect::<Result<Vec<_>, _>>()?;
    let lens = json!({"yfov": FIELD_OF_VIEW.to_radians(), "aspectRatio": 16.0 / 9.0, "znear": NEAR_PLANE, "zfar": FAR_PLANE});
    let document = json!({
        "asset": {"version": "2.0", "generator": "Haymaker"},
        "scene": 0,
        "scenes": [{"nodes": Vec::from_iter([ROOT].into_iter().chain(CAMERA..nodes.len()))}],
        "nodes": nodes,
        "skins": [{"name": "arms", "joints": Vec::from_iter(0..ROOT), "inverseBindMatrices": binds}],
        "cameras": [{"type": "perspective", "perspective": lens}],
        "meshes": meshes,
        "materials": materials,
        "textures": textures,
        "images": images,
        "samplers": [{"magFilter": NEAREST, "minFilter": NEAREST}],
        "animations": animations,
        "buffers": [{"byteLength": buffer.bytes.len()}],
        "bufferViews": buffer.views,
        "accessors": buffer.accessors,
    });
    // The library works out the length.
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    let glb = gltf::Glb {
        header,
        json: Cow::Owned(document.to_string().into_bytes()),
        bin: Some(Cow::Owned(buffer.bytes)),
    };
    glb.to_vec().map_err(|_| BakeError::TooMuchWork(Bone::Body.track(Channel::Position)))
}
