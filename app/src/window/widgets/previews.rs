//! Small pictures of a pose or a clip, outside the main views.

use std::sync::LazyLock;

use egui::{Sense, Ui, vec2};
use haymaker_core::clip::{Clip, LoopMode, Moment, Pose};
use haymaker_core::playback::{Cast, Frame, RETURN_SECONDS, Staging, Take};
use haymaker_core::skeleton::Side;
use haymaker_core::stack::Stack;
use haymaker_core::{Time, Version};

use crate::picture::Shot;
use crate::window::host::{PackView, View};
use crate::window::widgets;

const WIDE: f32 = 16.0 / 9.0;

/// A player under the built-in rules.
pub(crate) fn with_a_sword(clip: Option<&Clip>, view: View<'_>) -> Staging {
    static BUILT_IN: LazyLock<Vec<Stack>> =
        LazyLock::new(|| Version::all().map(|version| Stack::new([], version)).collect());
    let (scenery, version) = (view.scenery, view.preferences.version());
    let stack = BUILT_IN.iter().find(|stack| stack.version() == version).unwrap_or(&BUILT_IN[0]);
    let cast = clip.map_or_else(|| Cast::holding(None), |it| stack.cast_for(it));
    stack.stage(Cast { item: Some(stack.item("iron_sword")), ..cast }, clip, scenery.rig(version))
}

/// Both arms in a pose, with a sword.
pub(crate) fn of_pose(pose: Pose, view: View<'_>) -> Shot {
    let (scenery, staging) = (view.scenery, with_a_sword(None, view));
    let (mut shot, mut frame) = (Shot::from_the_eye(WIDE), Frame::at_rest(&staging));
    *frame.pose_mut() = pose;
    shot.add_arms(&frame, scenery, Side::BOTH);
    shot
}

/// A clip that has been playing at real speed for some seconds, again and again.
pub(crate) fn looping_shot(clip: &Clip, staging: &Staging, seconds: f64, view: View<'_>) -> Shot {
    let take = Take::new(clip, staging);
    let duration = take.timing().real_seconds(clip.end().as_f64());
    let is_loop = clip.loop_mode() == LoopMode::Loop && duration > 0.0;
    let now = seconds % (duration + if is_loop { 0.0 } else { RETURN_SECONDS });
    let time = Time::new(take.timing().clip_seconds(now.min(duration)) as f32).unwrap_or_default();
    let frame = take.frame(Moment::at(time));
    let frame = if now > duration { frame.returning(staging, now - duration) } else { frame };
    Shot::in_game(&frame, WIDE).with_frame(&frame, view.scenery)
}

/// Several clips that play one after another, again and again. One that holds does so for a moment.
pub(crate) fn shot_in_turn(
    clips: &[(&Clip, Staging)],
    seconds: f64,
    view: View<'_>,
) -> Option<Shot> {
    let duration = |(clip, staging): &(&Clip, Staging)| {
        Take::new(clip, staging).timing().real_seconds(clip.end().as_f64())
    };
    let holds = clips.last()?.0.loop_mode() == LoopMode::Hold;
    let mut left =
        seconds % (clips.iter().map(duration).sum::<f64>() + if holds { 0.6 } else { 0.0 });
    let (last, earlier) = clips.split_last()?;
    let mut playing = last;
    for it in earlier {
        if left < duration(it) {
            playing = it;
            break;
        }
        left -= duration(it);
    }
    Some(looping_shot(playing.0, &playing.1, left.min(duration(playing)), view))
}

/// A small picture of a looping clip.
pub(crate) fn looping_preview(
    ui: &mut Ui,
    pack: PackView<'_>,
    (clip, cast): (&Clip, Cast),
    seconds: f64,
) {
    let (rect, response) = ui.allocate_exact_size(vec2(288.0, 288.0 / WIDE), Sense::hover());
    widgets::name(&response, &format!("Preview of {}", clip.name()));
    let shot = looping_shot(clip, &pack.stage(clip, cast), seconds, pack.view);
    pack.view.pictures.paint(ui, rect, "hover", shot, 4);
    ui.ctx().request_repaint();
}
