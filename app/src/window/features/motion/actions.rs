//! The actions that add motion on top of the keys, and that tie clips together.

use glam::{Vec3, vec3};
use haymaker_core::clip::{Clip, ClipEntry, Effect, Layer};
use haymaker_core::edit::{EditError, Holder};
use haymaker_core::skeleton::{Channel, Side};

use super::prompts::{hold_pose, offset_in_loop};
use super::{holds, spin};
use crate::window::base::{Action, Notice, Panel};
use crate::window::host::{ClipView, Outbox};
use crate::window::session::{Edit, Navigation, Pivot, Session, refuse_linked};

/// The real seconds in which a pose layer comes and goes.
const POSE_FADE: f64 = 0.3;

/// Returns whether the action is one of these.
pub(crate) fn run(action: Action, open: ClipView<'_>, out: &mut Outbox) -> bool {
    let ClipView { session, clip, preferences, .. } = open;
    let (bone, channel) = (session.bone(), preferences.tool.channel());
    let size = [vec3(1.5, 0.0, 0.0), vec3(0.0, 0.3, 0.0), Vec3::splat(0.03)][channel as usize];
    // Arms fill the screen, so the same sway would not be seen on anything else.
    let size = size * if clip.format().is_first_person { 1.0 } else { 8.0 };
    let size = if channel == Channel::Position { size / clip.format().position_unit } else { size };
    let mut layer = match action {
        _ if let Some(edit) = edit_for(action, open) => {
            out.push(edit);
            out.push(Panel::Motion);
            return true;
        }
        Action::AddWave => Layer::new(bone, Effect::Wave { channel, size, cycles: 1, phase: 0.0 }),
        Action::AddShake => {
            let size = Vec3::splat(size.max_element());
            let shake =
                Effect::Shake { channel, size, rate: 14.0, seed: clip.layers().len() as u32 + 1 };
            Layer::new(bone, shake)
        }
        Action::AddLag => {
            let grip = bone.side().unwrap_or(session.cast().acting).grip();
            Layer::new(grip, Effect::Lag { delay: 0.04, overshoot: 0.5 })
        }
        Action::AddSpin => match spin::twirl(open) {
            Some(layer) => layer,
            None => {
                out.push(Notice::caution(
                    "This hand holds nothing to spin. Choose an item above the picture",
                ));
                return true;
            }
        },
        _ => return run_on_clip(action, session, clip, out),
    };
    layer.range = session
        .playhead
        .range
        .clone()
        .map(|it| [it.start().seconds(), it.end().seconds()])
        .or(layer.range);
    out.push(Edit::with_focus("Add layer", move |edit, focus| {
        let id = focus.clip.ok_or(EditError::NoClip)?;
        refuse_linked(edit, id)?;
        focus.bone = layer.bone;
        edit.add_layer(id, layer.clone()).map(drop)
    }));
    out.push(Panel::Motion);
    true
}

fn run_on_clip(action: Action, session: &Session, clip: &Clip, out: &mut Outbox) -> bool {
    match action {
        Action::SetPivot if session.pivot == Pivot::Own => {
            out.push(Navigation::SetPivot(Pivot::Picking));
            out.push(Notice::done("Click the point of the item or the arm to turn about"));
        }
        Action::SetPivot => out.push(Navigation::SetPivot(Pivot::Own)),
        Action::OffsetInLoop => out.push(offset_in_loop()),
        Action::HoldPose => out.push(hold_pose()),
        Action::LinkEnds => {
            let (label, links) =
                if clip.has_linked_ends() { ("Unlink ends", false) } else { ("Link ends", true) };
            out.push(Edit::of_clip(label, move |edit, id| edit.link_ends(id, links)));
        }
        Action::MirrorClip => mirror([clip], session, out),
        Action::MirrorCombo => {
            mirror(session.combo(clip).into_iter().map(|(_, clip)| clip), session, out)
        }
        Action::Unlink if clip.original().is_some() => out
            .push(Edit::with_focus("Unlink copy", |edit, focus| {
                edit.unlink(focus.clip.ok_or(EditError::NoClip)?)
            })),
        Action::Unlink => out.push(Notice::caution("This clip follows no other")),
        _ => return false,
    }
    true
}

fn edit_for(action: Action, open: ClipView<'_>) -> Option<Edit> {
    let holder = match action {
        Action::AddPoseLayer => return Some(add_pose_layer(open)),
        Action::GripLock => Holder::Both,
        Action::Pass => Holder::OtherHand,
        Action::Toss => Holder::Nobody,
        Action::ItemLock => Holder::WithOtherItem,
        _ => return None,
    };
    Some(holds::hand_to(open, holder, None))
}

fn add_pose_layer(ClipView { session, clip, .. }: ClipView<'_>) -> Edit {
    let time = session.playhead.time();
    let fade = (POSE_FADE * session.timing(clip).rate_at(time)) as f32;
    let range = session.playhead.range.clone().map(|it| [it.start().seconds(), it.end().seconds()]);
    let bone = session.bone().side().map_or(session.bone(), Side::arm);
    Edit::with_focus("Add layer", move |edit, focus| {
        let id = focus.clip.ok_or(EditError::NoClip)?;
        refuse_linked(edit, id)?;
        focus.layer = Some(edit.add_pose_layer(id, (bone, time), range, fade)?);
        Ok(())
    })
}

fn mirror<'a>(clips: impl IntoIterator<Item = &'a Clip>, session: &Session, out: &mut Outbox) {
    let find = |name: &str| session.pack().find(name).map(|(_, entry)| entry);
    // A linked copy is brought up to date from its original.
    let originals =
        clips.into_iter().filter_map(|clip| find(clip.original().unwrap_or(clip.name())));
    let (ids, copies): (Vec<_>, Vec<_>) =
        originals.filter_map(|entry| Some((entry.id(), entry.clip()?.name_of_copy()))).unzip();
    let is_own = |name: &&String| {
        find(name).and_then(ClipEntry::clip).is_some_and(|it| it.original().is_none())
    };
    out.push(match copies.iter().find(is_own) {
        Some(name) => Notice::caution(format!(
            "The keys that {name} had were replaced by the mirror image. Undo brings them back"
        )),
        None => Notice::done(format!("{} will follow every edit", copies.join(", "))),
    });
    out.push(Edit::with_focus("Copy for the other hand", move |edit, _| {
        ids.iter().try_for_each(|&id| {
            edit.name_for_its_hand(id).and_then(|()| edit.mirror_clip(id)).map(drop)
        })
    }));
}
