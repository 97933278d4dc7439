//! The shots that the editor adds something of its own to.

use glam::Mat4;
use haymaker_core::Time;
use haymaker_core::clip::Moment;
use haymaker_core::playback::Frame;
use haymaker_core::skeleton::Side;

use super::figure::add_figure;
use crate::colours::COLOURS;
use crate::picture::Shot;
use crate::window::host::ClipView;

/// How much of the selection colour, out of 255, the selected arm or item takes on.
const SELECTED_TINT: u8 = 22;
/// Of the nearest pose, and of the one beyond it.
const GHOST_OPACITIES: [f32; 2] = [0.4, 0.2];

/// Adds the arms on some sides as they are being edited, with their ghosts. An arm
/// that the game leaves out is faint.
pub(super) fn add_rig(shot: &mut Shot, open: ClipView<'_>, frame: &Frame, sides: &[Side]) {
    let (session, blank) = (open.session, shot.clone());
    let arms = |frame: &Frame| {
        let mut shot = blank.clone();
        if open.clip.emote().is_some() {
            add_figure(&mut shot, open, frame.pose());
        } else if open.is_alone {
            open.parts(frame).into_iter().for_each(|it| shot.add_look(&it.look()));
        } else {
            shot.add_arms(frame, open.view.scenery, sides.iter().copied());
        }
        shot.hide(|bone| session.flags.is_hidden(bone));
        shot
    };
    *shot = arms(frame);
    for &side in sides.iter().filter(|&&side| !frame.hand(side).is_drawn) {
        shot.fade(side, if session.bone().side() == Some(side) { 0.5 } else { 0.16 });
    }
    if open.preferences.emitters && open.clip.emote().is_none() {
        sides.iter().for_each(|&side| add_emitters(shot, open, frame, side));
    }
    if let Some(old) = session.ghost() {
        let frame = session.framer()(&session.take(old), session.playhead.moment(old));
        shot.add_ghost(arms(&frame), COLOURS.events, GHOST_OPACITIES[0]);
    }
    if session.playhead.is_playing() {
        return;
    }
    shot.tint(session.bone(), COLOURS.selection, SELECTED_TINT);
    let take = session.take(open.clip);
    for (is_later, colour) in [(false, COLOURS.axes[2]), (true, COLOURS.axes[0])] {
        let step = |&time: &Time| neighbouring_pose(open, time, is_later);
        let times = std::iter::successors(
            step(&session.playhead.time()).filter(|_| open.preferences.ghosts),
            step,
        );
        for (time, opacity) in times.zip(GHOST_OPACITIES) {
            shot.add_ghost(arms(&session.framer()(&take, Moment::at(time))), colour, opacity);
        }
    }
}

fn add_emitters(shot: &mut Shot, open: ClipView<'_>, frame: &Frame, side: Side) {
    let item = frame.hand(side).item.as_ref().filter(|_| !open.is_alone || frame.poses_parts(side));
    let emitters = item.map(|it| open.session.packs.stack.emitters(it)).unwrap_or_default();
    if emitters.is_empty() {
        return;
    }
    let (look, matrix) = match open.parts(frame).filter(|_| open.is_alone) {
        Some(parts) => (parts.look(), Mat4::IDENTITY),
        None => (open.view.scenery.library.held(frame, side), frame.limb(side).item()),
    };
    emitters
        .iter()
        .filter_map(|it| look.emitter_box(it, matrix))
        .for_each(|it| shot.add_emitter(it));
}

/// The next time at which the author has keyed anything, at least a frame away.
fn neighbouring_pose(open: ClipView<'_>, time: Time, is_later: bool) -> Option<Time> {
    let gap = 0.9 / open.preferences.frame_rate() as f32;
    let from = Time::new(time.seconds() + if is_later { gap } else { -gap })?;
    open.clip.poses_around(open.clip.track_ids(), from)[usize::from(is_later)]
        .filter(|time| (Time::ZERO..=open.clip.end()).contains(time))
}
