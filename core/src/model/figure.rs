//! The default character: a blocky figure, and its clips from `assets/playtest/figure.json`.

use std::f32::consts::PI;
use std::sync::{Arc, LazyLock};

use glam::{Mat4, Quat, Vec3, vec3};
use serde::Deserialize;

use super::gait::Gait;
use super::motion::Track;
use super::stance::{BONES, Keyed, PIXEL, Stance};
use super::{Model, Motion, Node, Surface, Transform};
use crate::look::Skin;
use crate::skeleton::Channel;
use crate::tables::table;

table!(CLIPS: Vec<(String, Source)> = "playtest/figure.json");

const KEYS_A_SECOND: f32 = 60.0;

/// The bone that each block follows, its part of the skin and its rows of that, and how many
/// pixels above the bone it begins.
const BLOCKS: [(u16, &str, [f32; 2], f32); 11] = [
    (0, "body", [8.0, 4.0], 4.0),
    (1, "body", [0.0, 9.0], 9.0),
    (2, "head", [0.0, 8.0], 8.0),
    (3, "left_arm", [0.0, 7.0], 2.0),
    (4, "left_arm", [5.0, 7.0], 1.0),
    (6, "right_arm", [0.0, 7.0], 2.0),
    (7, "right_arm", [5.0, 7.0], 1.0),
    (9, "left_leg", [0.0, 7.0], 0.0),
    (10, "left_leg", [5.0, 7.0], 1.0),
    (12, "right_leg", [0.0, 7.0], 0.0),
    (13, "right_leg", [5.0, 7.0], 1.0),
];

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Source {
    Keys(Keyed),
    Gait(Gait),
    /// A second name for an earlier clip.
    Same(String),
}

fn motion(length: f32, stance: impl Fn(f32) -> Stance) -> Arc<Motion> {
    let steps = (length * KEYS_A_SECOND).round() as u16;
    let poses: Vec<_> = (0..=steps)
        .map(|step| length * f32::from(step) / f32::from(steps))
        .map(|time| (time, stance(time).transforms()))
        .collect();
    let channels =
        (0..BONES.len()).map(|bone| (bone, Channel::Rotation)).chain([(0, Channel::Position)]);
    let track = |(bone, channel): (usize, Channel)| {
        let keys = poses.iter().map(|(time, pose)| (*time, pose[bone].get(channel)));
        Track::through(BONES[bone].0, channel, keys)
    };
    Arc::new(Motion::new(channels.map(track).collect()))
}

fn surface() -> Arc<Surface> {
    let skin = Skin::stand_in(Default::default());
    let blocks = BLOCKS.into_iter().enumerate().flat_map(|(index, (bone, part, rows, above))| {
        // Blocks overlap at the joints, so one of each pair is a little thinner.
        let girth = if index % 2 == 0 && part != "head" { 0.97 } else { 1.0 };
        let size = vec3(girth, 1.0, girth) * PIXEL;
        let place = Mat4::from_scale_rotation_translation(
            size,
            Quat::from_rotation_y(PI),
            Vec3::Y * above * PIXEL,
        );
        let quads = Skin::rows(part, rows).into_iter().map(move |quad| quad.moved(place));
        Surface::triangles(quads, bone)
    });
    let image = skin.arm(crate::skeleton::Side::Right).image().clone();
    let joints = (0..BONES.len()).map(|bone| (bone, Mat4::IDENTITY)).collect();
    Surface::new(blocks.collect(), Arc::new(image), joints)
}

impl Model {
    /// The default character.
    pub(crate) fn figure() -> Arc<Self> {
        static FIGURE: LazyLock<Arc<Model>> = LazyLock::new(|| {
            let node = |(name, parent, offset): (&str, _, Vec3)| Node {
                name: name.to_owned(),
                parent,
                rest: Transform::at(offset * PIXEL),
                is_bone: true,
            };
            let mut model = Model {
                nodes: BONES.map(node).into(),
                surfaces: vec![surface()],
                ..Model::default()
            };
            for (name, source) in CLIPS.iter() {
                let motion = match source {
                    Source::Keys(keys) => motion(keys.length(), |time| keys.at(time)),
                    Source::Gait(gait) => motion(gait.length, |time| gait.at(time)),
                    Source::Same(first) => model
                        .motions
                        .iter()
                        .find(|(name, _)| name == first)
                        .map(|(_, it)| Arc::clone(it))
                        .unwrap_or_default(),
                };
                model.motions.push((name.clone(), motion));
            }
            Arc::new(model)
        });
        Arc::clone(&FIGURE)
    }
}
