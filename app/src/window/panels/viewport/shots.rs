//! The shots that the editor adds something of its own to.

use std::sync::LazyLock;

use egui::{Sense, Ui, vec2};
use glam::vec3;
use haymaker_core::clip::{Bone, Channel, Clip, Convention, Key, LoopMode, Moment, Pose, Side};
use haymaker_core::playback::{Cast, Frame, RETURN_SECONDS, Take};
use haymaker_core::stack::Stack;
use haymaker_core::{Time, Version};

use super::figure::add_figure;
use crate::colours::COLOURS;
use crate::picture::Shot;
use crate::window::host::View;
use crate::window::panels::ClipView;
use crate::window::session::Studio;
use crate::window::widgets;

const WIDE: f32 = 16.0 / 9.0;
/// How much of the selection colour, out of 255, the selected arm or item takes on.
const SELECTED_TINT: u8 = 22;
/// Of the nearest pose, and of the one beyond it.
const GHOST_OPACITIES: [f32; 2] = [0.4, 0.2];

/// Adds the arms on some sides as they are being edited, with their ghosts.
pub(super) fn dress(shot: &mut Shot, open: ClipView<'_>, frame: &Frame, sides: &[Side]) {
    let (studio, blank) = (open.studio, shot.clone());
    let arms = |frame: &Frame| {
        let mut shot = blank.clone();
        if open.clip.emote().is_some() {
            add_figure(&mut shot, open, frame.pose());
        } else {
            shot.add_arms(frame, open.view.scenery, sides.iter().copied());
        }
        shot.hide(|bone| studio.flags.is_hidden(bone));
        shot
    };
    *shot = arms(frame);
    if studio.playhead.is_playing() {
        return;
    }
    shot.tint(studio.bone(), COLOURS.selection, SELECTED_TINT);
    let take = studio.take(open.clip);
    for (is_later, colour) in [(false, COLOURS.axes[2]), (true, COLOURS.axes[0])] {
        let step = |&time: &Time| neighbouring_pose(open, time, is_later);
        let times = std::iter::successors(
            step(&studio.playhead.time()).filter(|_| open.preferences.ghosts),
            step,
        );
        for (time, opacity) in times.zip(GHOST_OPACITIES) {
            shot.add_ghost(arms(&studio.frame_at(&take, Moment::at(time))), colour, opacity);
        }
    }
}

/// The next time at which the author has keyed anything, at least a frame away.
fn neighbouring_pose(open: ClipView<'_>, time: Time, is_later: bool) -> Option<Time> {
    let gap = 0.9 / open.preferences.frame_rate() as f32;
    let from = Time::new(time.seconds() + if is_later { gap } else { -gap })?;
    let (tracks, is_own) =
        (open.clip.track_ids().map(|id| open.clip.track(id)), |key: &&Key| !key.is_added());
    let nearest = if is_later {
        tracks.filter_map(|track| track.range(from..).find(is_own)).map(Key::time).min()
    } else {
        tracks.filter_map(|track| track.range(..from).rfind(is_own)).map(Key::time).max()
    };
    nearest.filter(|time| (Time::ZERO..=open.clip.length()).contains(time))
}

/// Both arms in a pose, with a sword.
pub(crate) fn of_pose(pose: Pose, view: View<'_>) -> Shot {
    static BUILT_IN: LazyLock<Vec<Stack>> =
        LazyLock::new(|| Version::all().map(|version| Stack::new([], version)).collect());
    let (scenery, version) = (view.scenery, view.preferences.version());
    let stack = BUILT_IN.iter().find(|stack| stack.version() == version).unwrap_or(&BUILT_IN[0]);
    let staging =
        stack.stage(Cast::holding(Some(stack.item("iron_sword"))), None, scenery.rig(version));
    let (mut shot, mut frame) = (Shot::from_the_eye(WIDE), Frame::at_rest(&staging));
    *frame.pose_mut() = pose;
    shot.add_arms(&frame, scenery, Side::BOTH);
    shot
}

pub(crate) fn start_screen_pose() -> Pose {
    let mut pose = Pose::rest(Convention::V2);
    pose[Bone::RightArm.track(Channel::Rotation)] = vec3(-4.0, -18.0, 28.0);
    pose[Bone::RightArm.track(Channel::Position)] = vec3(3.0, 4.0, -2.0);
    pose
}

/// A small picture in which a clip plays at real speed, from `seconds` ago and again and again.
pub(crate) fn looping_preview(
    ui: &mut Ui,
    (view, studio): (View<'_>, &Studio),
    (clip, cast): (&Clip, Cast),
    seconds: f64,
) {
    let staging = studio.layers.stage(
        (clip, cast),
        view.preferences,
        view.scenery.rig(view.preferences.version()),
    );
    let take = Take::new(clip, &staging);
    let duration = take.timing().real_seconds(clip.length().as_f64().max(0.0));
    let is_loop = clip.loop_mode() == LoopMode::Loop && duration > 0.0;
    let now = seconds % (duration + if is_loop { 0.0 } else { RETURN_SECONDS });
    let time = Time::new(take.timing().clip_seconds(now.min(duration)) as f32).unwrap_or_default();
    let frame = take.frame(Moment::at(time));
    let frame = if now > duration { frame.returning(&staging, now - duration) } else { frame };
    let (rect, response) = ui.allocate_exact_size(vec2(288.0, 288.0 / WIDE), Sense::hover());
    widgets::name(&response, &format!("Preview of {}", clip.name()));
    view.pictures.paint(
        ui,
        rect,
        "hover",
        Shot::from_the_eye(WIDE).with_frame(&frame, view.scenery),
        4,
    );
    ui.ctx().request_repaint();
}
