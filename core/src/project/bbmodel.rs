//! A Blockbench project of format 4.10, whose keys have the signs of a clip file.
//!
//! Blockbench adds keys to the rest pose, so every clip is written as V2.

use base64::Engine as _;
use glam::{Vec2, Vec3};
use serde_json::{Map, Value, json};

use super::{Piece, Project, png};
use crate::bake::{BakeError, ConvertOptions, Layout, Tolerance, convert, key_times, sampled};
use crate::clip::{Clip, Convention, Key, Lane, LoopMode, Mode, Moment, Pose, Vector};
use crate::import::Import;
use crate::rig::{Rig, UNIT};
use crate::skeleton::{Bone, Channel, Side, Skeleton, TrackId};
use crate::{Progress, Time};

/// How many degrees converting may stray, and so may straight keys after that.
const STRAY: f32 = 0.04;
/// In the project's space, whose Y points up from the feet.
const EYE: Vec3 = Vec3::new(0.0, 28.0, 0.0);
/// Between the rig's axes and the project's.
const FLIP: Vec3 = Vec3::new(-1.0, -1.0, 1.0);

/// The same every time, so that two exports can be compared.
fn uuid(kind: u8, nth: usize) -> String {
    format!("{kind:08x}-0000-4000-8000-{nth:012x}")
}

fn group_id(bone: Bone) -> String {
    uuid(1, bone.slot().unwrap_or_default())
}

fn numbers(value: Vec3) -> [f64; 3] {
    value.to_array().map(|it| (f64::from(it) * 1e5).round() / 1e5 + 0.0)
}

impl Project {
    /// A point of view space, as an arm's group has it before that is turned.
    fn in_arm(&self, bone: Bone, point: Vec3) -> Vec3 {
        let arm = bone.side().map_or(bone, Side::arm);
        let model = Rig::of(self.version).model(arm, &Pose::rest(Convention::V2));
        self.origin(arm) + FLIP * model.inverse().transform_point3(FLIP * point / UNIT)
    }

    /// A grip's is where the game turns the item, and not where the mod's own rig has it.
    fn origin(&self, bone: Bone) -> Vec3 {
        let rig = Rig::of(self.version);
        if bone.is_grip() {
            return self.in_arm(bone, rig.node_at_rest(bone, self.pivot(bone)).w_axis.truncate());
        }
        Skeleton::arms().parent(bone).map_or(EYE, |it| self.origin(it)) + FLIP * rig.rest(bone).0
    }

    fn group(&self, bone: Bone) -> Value {
        let elements = self
            .pieces
            .iter()
            .enumerate()
            .filter(|(_, it)| it.bone == bone)
            .map(|(nth, _)| uuid(2, nth).into());
        let groups = Bone::ALL
            .into_iter()
            .filter(|&it| Skeleton::arms().parent(it) == Some(bone))
            .map(|it| self.group(it));
        json!({
            "name": bone.name(),
            "uuid": group_id(bone),
            "origin": numbers(self.origin(bone)),
            "rotation": numbers(FLIP * Rig::of(self.version).rest(bone).1),
            "isOpen": true,
            "children": Value::from_iter(elements.chain(groups)),
        })
    }

    fn element(&self, (nth, piece): (usize, &Piece)) -> Value {
        let size = Vec2::new(piece.mesh.image().width() as f32, piece.mesh.image().height() as f32);
        let (mut vertices, mut faces) = (Map::new(), Map::new());
        for (face, quad) in piece.mesh.quads().iter().map(|it| it.moved(piece.matrix)).enumerate() {
            let mut names = [0, 1, 2, 3].map(|corner| format!("v{face}_{corner}"));
            vertices.extend(
                names
                    .iter()
                    .cloned()
                    .zip(quad.corners.map(|it| json!(numbers(self.in_arm(piece.bone, it))))),
            );
            let uvs = Map::from_iter(
                names.iter().cloned().zip(quad.uvs.map(|it| json!((it * size).to_array()))),
            );
            let [first, second, third, _] = quad.corners;
            if (second - first).cross(third - first).dot(quad.normal) < 0.0 {
                names.reverse();
            }
            faces.insert(format!("f{face}"), json!({"vertices": names, "uv": uvs, "texture": nth}));
        }
        json!({"name": piece.name, "type": "mesh", "uuid": uuid(2, nth), "origin": [0, 0, 0], "rotation": [0, 0, 0], "vertices": vertices, "faces": faces})
    }
}

fn texture((nth, piece): (usize, &Piece)) -> Value {
    let (image, data) = (
        piece.mesh.image(),
        base64::engine::general_purpose::STANDARD.encode(png(piece.mesh.image())),
    );
    json!({
        "name": format!("{}.png", piece.name),
        "id": nth.to_string(),
        "uuid": uuid(3, nth),
        "uv_width": image.width(),
        "uv_height": image.height(),
        "source": format!("data:image/png;base64,{data}"),
    })
}

fn key(
    channel: &str,
    time: Time,
    interpolation: &str,
    points: impl IntoIterator<Item = Value>,
) -> Value {
    let seconds = (time.as_f64() * 1e6).round() / 1e6;
    json!({"channel": channel, "time": seconds, "interpolation": interpolation, "data_points": Value::from_iter(points)})
}

fn point(vector: &Vector) -> Value {
    Value::from_iter(["x", "y", "z"].into_iter().zip(vector.axes().iter().map(ToString::to_string)))
}

fn own_keys(clip: &Clip, id: TrackId) -> Vec<Value> {
    let own = |it: &Key| {
        let sides = if it.is_split() && clip.reads_sides(id, it.time()) {
            vec![it.pre(), it.post()]
        } else {
            vec![it.value()]
        };
        let is_smooth = clip.track_mode_at(id, it.time()) == Mode::CatmullRom;
        key(
            id.channel.name(),
            it.time(),
            if is_smooth { "catmullrom" } else { "linear" },
            sides.into_iter().map(point),
        )
    };
    clip.played(id).keys().map(own).collect()
}

/// For a motion that Blockbench would play differently from the clip's own keys.
fn straight_keys(
    project: &Project,
    clip: &Clip,
    id: TrackId,
    progress: &Progress,
) -> Result<Vec<Value>, BakeError> {
    let limit = Tolerance::from_degrees(STRAY).unwrap_or_default().of(id.channel) / 2.0;
    let value = |time, _| clip.sample_track(id, Moment::at(time), project.version);
    let is_between =
        |[from, to]: [Vec3; 2], share, probe| from.lerp(to, share).abs_diff_eq(probe, limit);
    let samples = sampled((id.bone, &key_times(clip, id.bone)), value, is_between, progress)?;
    let straight = |(time, value)| {
        Some(key(id.channel.name(), time, "linear", [point(&Vector::rounded(value)?)]))
    };
    Ok(samples.into_iter().filter_map(straight).collect())
}

fn animation(
    clip: &Clip,
    keys_of: impl Fn(TrackId) -> Result<Vec<Value>, BakeError>,
) -> Result<Value, BakeError> {
    let mut animators = Map::new();
    for bone in clip.bones() {
        let keyed = Channel::ALL
            .map(|it| bone.track(it))
            .into_iter()
            .filter(|&id| !clip.played(id).is_empty());
        let keys = keyed.map(&keys_of).collect::<Result<Vec<_>, _>>()?.concat();
        animators.insert(
            group_id(bone),
            json!({"name": bone.name(), "type": "bone", "keyframes": keys}),
        );
    }
    let tokens = clip
        .effects()
        .iter()
        .map(|it| (Time::ZERO, it))
        .chain(clip.markers(Lane::Events).iter().map(|it| (it.time, &it.text)));
    let mut tokens = Vec::from_iter(tokens);
    tokens.sort_by_key(|(time, _)| *time);
    let scripts = tokens.chunk_by(|a, b| a.0 == b.0).map(|group| {
        let script = Vec::from_iter(group.iter().map(|(_, text)| format!("{text};"))).join("\n");
        key("timeline", group[0].0, "linear", [json!({"script": script})])
    });
    let sounds = clip.markers(Lane::Sounds).chunk_by(|a, b| a.time == b.time);
    let sounds = sounds.map(|group| {
        key("sound", group[0].time, "linear", group.iter().map(|it| json!({"effect": it.text})))
    });
    animators.insert("effects".to_owned(), json!({"name": "Effects", "type": "effect", "keyframes": Value::from_iter(scripts.chain(sounds))}));
    let mode = match clip.loop_mode() {
        LoopMode::Once => "once",
        LoopMode::Loop => "loop",
        LoopMode::Hold => "hold",
    };
    let length = (clip.end().as_f64() * 1e6).round() / 1e6;
    Ok(
        json!({"name": clip.name(), "loop": mode, "length": length, "snapping": 24, "animators": animators}),
    )
}

fn file(animations: &[Value]) -> Value {
    json!({"meta": {"format_version": "4.10", "model_format": "free", "box_uv": false}, "name": "arms", "animations": animations})
}

pub(super) fn write(project: &Project, progress: &Progress) -> Result<Vec<u8>, BakeError> {
    let (version, mut animations) = (project.version, Vec::new());
    let options = ConvertOptions {
        to: Layout::V2,
        tolerance: Tolerance::from_degrees(STRAY).unwrap_or_default(),
        version,
        ..ConvertOptions::default()
    };
    for (nth, clip) in project.clips.iter().enumerate() {
        let clip = convert(clip, &options, progress)?.clip;
        // Importing plays keys as Blockbench does, so it tells which of them will not do.
        let trial = file(&[animation(&clip, |id| Ok(own_keys(&clip, id)))?]).to_string();
        let unlike = Import::read(&trial.into_bytes().into())
            .map_or(Ok(Bone::ALL.to_vec()), |it| it.unlike(&clip, version, progress))?;
        let keys_of = |id: TrackId| {
            if unlike.contains(&id.bone) {
                straight_keys(project, &clip, id, progress)
            } else {
                Ok(own_keys(&clip, id))
            }
        };
        let mut animation = animation(&clip, keys_of)?;
        animation["uuid"] = uuid(4, nth).into();
        animations.push(animation);
    }
    let mut file = file(&animations);
    file["resolution"] = json!({"width": 64, "height": 64});
    file["elements"] = project.pieces.iter().enumerate().map(|it| project.element(it)).collect();
    file["outliner"] = Bone::ALL
        .into_iter()
        .filter(|&it| Skeleton::arms().parent(it).is_none())
        .map(|it| project.group(it))
        .collect();
    file["textures"] = project.pieces.iter().enumerate().map(texture).collect();
    Ok(file.to_string().into_bytes())
}
