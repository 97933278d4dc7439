//! Actions on the playhead and the selection.

use std::sync::Arc;

use haymaker_core::Time;
use haymaker_core::clip::{Clip, Ease, HandleKind, Lane};
use haymaker_core::edit::{Retime, Selection};
use haymaker_core::skeleton::{Channel, TrackId};

use super::prompts::{insert_time, name_pose, stretch};
use crate::window::base::{Action, Notice, Preferences};
use crate::window::host::{ClipView, Command, Outbox};
use crate::window::session::{Curve, Edit, KeySide, Navigation, Session};
use crate::words;

pub(crate) fn timeline_command(
    action: Action,
    ClipView { session, clip, preferences, .. }: ClipView<'_>,
    out: &mut Outbox,
) -> Option<Command> {
    let (now, selection) = (session.playhead.time(), session.selection());
    let rate = preferences.frame_rate();
    let select_all_but = |left_out: Arc<Selection>| {
        let clip = clip.clone();
        Command::on_keys(clip.key_count(), move || {
            let mut all = Selection::within(&clip, clip.track_ids(), Lane::BOTH, &..);
            all.remove(&left_out);
            Navigation::Select(all).into()
        })
    };
    let retime = |label, retime| Edit::Retime { label, retime }.into();
    Some(match action {
        Action::EndAtPlayhead => Edit::SetLength(now).into(),

        Action::SelectAll => select_all_but(Arc::default()),
        Action::SelectNone => Navigation::Select(Selection::default()).into(),
        Action::SelectColumn => {
            Navigation::Select(session.pose_column(clip, preferences, now)).into()
        }
        Action::InvertSelection => select_all_but(session.shared_selection()),
        Action::Stretch => stretch().into(),
        Action::NamePose => name_pose(clip, session.playhead.time()).into(),
        Action::InsertTime => insert_time().into(),
        Action::EaseInAndOut => Edit::SetEase(Ease::named("easeInOutCubic")).into(),
        Action::AddHandles => Edit::SetHandles(Some(HandleKind::Automatic)).into(),
        Action::MakePlain => {
            let (mut tracks, keys) = (session.editable_tracks(), &selection.keys);
            tracks.retain(|&track| {
                keys.is_empty()
                    || selection.times_in(track, Time::EARLIEST..=Time::LATEST).next().is_some()
            });
            let has_source =
                |&&id: &&TrackId| clip.has_source(id) || clip.track(id).has_added_keys();
            let names: Vec<_> =
                tracks.iter().filter(has_source).copied().map(words::track).collect();
            out.push(match names.join(", ").as_str() {
                "" => Notice::caution("These keys are plain already"),
                names => Notice::done(format!("All keys of {names} are now plain")),
            });
            Edit::of_clip("Make keys plain", move |edit, id| edit.make_plain(id, &tracks)).into()
        }
        Action::Delete => Edit::DeleteSelection.into(),
        Action::NudgeLater => retime("Nudge", preferences.shift(1.0 / rate)),
        Action::NudgeEarlier => {
            let room = selection.span()?.start().as_f64().max(0.0);
            retime("Nudge", preferences.shift(-room.min(1.0 / rate)))
        }
        Action::Reverse => {
            let span = selection.span()?;
            let reversed =
                preferences.stretch(span.start().as_f64().midpoint(span.end().as_f64()), -1.0);
            retime("Reverse", reversed)
        }
        Action::RaiseKeys | Action::LowerKeys if session.picked_curves.is_empty() => {
            let text = "pick a key in the curves first, so that it is clear which axis to change";
            Notice::refusal(text).into()
        }
        Action::RaiseKeys | Action::LowerKeys => {
            let sign = if action == Action::RaiseKeys { 1.0 } else { -1.0 };
            let step = |&curve: &Curve| {
                (curve, sign * if curve.track.channel == Channel::Rotation { 1.0 } else { 0.1 })
            };
            let amounts = session.picked_curves.iter().map(step).collect();
            Edit::DragCurves { retime: Retime::shift(0.0), amounts, side: KeySide::Both }.into()
        }
        _ => navigation(action, session, clip, preferences)?.into(),
    })
}

fn navigation(
    action: Action,
    session: &Session,
    clip: &Clip,
    preferences: &Preferences,
) -> Option<Navigation> {
    let now = session.playhead.time();
    let (start, end) = session.playhead.played(clip).into_inner();
    let rate = preferences.frame_rate();
    let frame = now.as_f64() * rate;
    // A frame's time is rounded, so it may lie just to either side of the frame.
    let slack = 0.02;
    Some(match action {
        Action::GoToStart => Navigation::Seek(start),
        Action::GoToEnd => Navigation::Seek(end),
        Action::PreviousFrame => {
            Navigation::Seek(Retime::frame_time((frame - slack).ceil() - 1.0, rate)?)
        }
        Action::NextFrame => {
            Navigation::Seek(Retime::frame_time((frame + slack).floor() + 1.0, rate)?)
        }
        Action::PreviousKey | Action::NextKey => {
            let shown = clip.track_ids().filter(|track| !session.flags.is_hidden(track.bone));
            Navigation::Seek(clip.poses_around(shown, now)[usize::from(action == Action::NextKey)]?)
        }
        Action::RangeStart => {
            Navigation::SetRange(Some(now..=if end > now { end } else { clip.end() }))
        }
        Action::RangeEnd => {
            Navigation::SetRange(Some(if start < now { start } else { Time::ZERO }..=now))
        }
        Action::ClearRange => Navigation::SetRange(None),
        _ => return None,
    })
}
