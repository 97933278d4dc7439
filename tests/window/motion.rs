//! The clips that a job has saved, as the game would read them, and ways to measure them.

use egui::Key;
use glam::{Mat4, Vec3};
use haymaker_core::clip::{Clip, Moment, Pose};
use haymaker_core::pack::Pack;
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::{Bone, TrackId};
use haymaker_core::stack::Stack;
use haymaker_core::{Time, Version, check};

use super::driver::*;

pub(super) fn pose(clip: &Clip, seconds: f32) -> Pose {
    clip.sample(Moment::at(Time::new(seconds).unwrap()), Version::default())
}

/// 240 times a second.
pub(super) fn moments(from: f32, to: f32) -> impl Iterator<Item = f32> {
    (0..=((to - from) * 240.0).round() as u16).map(move |step| from + f32::from(step) / 240.0)
}

/// What a bone does to what it carries.
pub(super) fn matrix(bone: Bone, pose: &Pose) -> Mat4 {
    let grip = bone.side().filter(|_| bone.is_grip());
    grip.map_or_else(
        || Rig::of(Version::default()).local(bone, pose),
        |side| Rig::of(Version::default()).grip(side, pose),
    )
}

/// Within 0.1° and 0.01 unit.
#[track_caller]
pub(super) fn check_same(a: Mat4, b: Mat4) {
    let turn = (0..3)
        .map(|axis| a.col(axis).truncate().distance(b.col(axis).truncate()))
        .fold(0.0, f32::max);
    let scale = a.x_axis.length();
    assert!(
        turn.to_degrees() <= 0.1 * scale && a.w_axis.distance(b.w_axis) <= 0.01,
        "{a} is not {b}"
    );
}

#[track_caller]
pub(super) fn check_same_pose(a: &Pose, b: &Pose) {
    Bone::ALL.into_iter().for_each(|bone| check_same(matrix(bone, a), matrix(bone, b)));
}

/// The largest step of a channel in 1/240 s.
pub(super) fn largest_step(clip: &Clip, id: TrackId, from: f32, to: f32) -> f32 {
    let values: Vec<Vec3> = moments(from, to).map(|seconds| pose(clip, seconds)[id]).collect();
    values.windows(2).map(|pair| pair[0].distance(pair[1])).fold(0.0, f32::max)
}

impl Driver {
    /// Saves, and checks what has to be true at the end of every job: no error, the files play as
    /// the window does, and every step undoes and redoes exactly.
    #[track_caller]
    pub(super) fn finish_job(&mut self) -> Pack {
        self.key_with(CTRL, Key::S);
        let (pack, _) = Pack::open(&self.root()).unwrap();
        let findings = check::check(&Stack::new([pack.clone()], Version::default()), 0);
        assert!(
            !findings
                .iter()
                .any(|it| it.problem.is_error() || it.problem.code.name().contains("source")),
            "{findings:?}"
        );
        for (_, entry) in self.session().pack().entries() {
            assert_eq!(entry.clip(), Some(clip(&pack, entry.name())));
        }
        let steps = self.session().document().position();
        (0..steps).for_each(|_| self.key_with(CTRL, Key::Z));
        assert!(
            self.session().pack().entries().all(|(_, it)| it.clip().unwrap().layers().is_empty())
        );
        (0..steps).for_each(|_| self.key_with(CTRL, Key::Y));
        assert!(self.session().pack().changes_since(&pack).unwrap().is_empty());
        pack
    }

    /// Starts again on what was saved.
    pub(super) fn reopened(&self, clip: &'static str) -> Self {
        Setup {
            home: Some(self.home.clone()),
            path: Some(self.root()),
            clip: Some(clip),
            ..Setup::default()
        }
        .start()
    }

    /// Types three numbers into a row of fields at a time.
    pub(super) fn pose_at(&mut self, seconds: f64, row: &str, values: [f32; 3]) {
        self.seek(seconds);
        for (axis, value) in ["X", "Y", "Z"].iter().zip(values).filter(|(_, value)| *value != 0.0) {
            self.enter(&format!("{row} {axis}"), &value.to_string());
        }
    }
}

pub(super) fn clip<'a>(pack: &'a Pack, name: &str) -> &'a Clip {
    pack.find(name).unwrap_or_else(|| panic!("there is no {name}")).1.clip().unwrap()
}
