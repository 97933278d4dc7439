//! The motion checks in words, each with its fix.

use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::Ui;
use haymaker_core::motion::{self, Flaw, FlawKind};
use haymaker_core::playback::Take;
use haymaker_core::{Progress, Time};

use super::buttons::pressed;
use super::text::Notes;
use crate::colours::COLOURS;
use crate::window::host::{ClipView, Outbox};
use crate::window::session::{Edit, Navigation};
use crate::words;

/// The search for them, for a job to run.
pub(crate) fn flaws_in(
    open: ClipView<'_>,
    times: RangeInclusive<Time>,
) -> impl FnOnce(&Progress) -> Option<Vec<Flaw>> + use<> {
    let (clip, staging) = (open.clip.clone(), Arc::clone(open.session.staging()));
    let others = open.session.combo(open.clip).into_iter().map(|(_, clip)| clip);
    let others: Vec<_> = others.filter(|other| other.name() != clip.name()).cloned().collect();
    move |_| {
        Some(motion::flaws(&Take::new(&clip, &staging).settled(), &Vec::from_iter(&others), &times))
    }
}

/// What is wrong, and what the fix is called.
fn describe(flaw: &Flaw) -> (String, &'static str) {
    let (track, size) = (words::track(flaw.track), words::amount(flaw.track.channel, flaw.size));
    match flaw.kind {
        FlawKind::Gap => {
            (format!("The loop jumps at its seam: {track} by {size}"), "Close the seam")
        }
        FlawKind::Hitch => (
            format!(
                "The loop hitches at its seam: the speed of {track} changes by {:.0}%",
                flaw.size * 100.0
            ),
            "Smooth the seam",
        ),
        FlawKind::JumpFromRest => {
            (format!("The clip starts away from rest: {track} by {size}"), "Lead in from rest")
        }
        FlawKind::JumpToRest => {
            (format!("The clip ends away from rest: {track} by {size}"), "Return to rest")
        }
        FlawKind::FullTurn => (
            format!(
                "{track} turns {size} on the way here, though a shorter way leads to the same pose"
            ),
            "Take the short way",
        ),
        FlawKind::Unwinds => (
            format!("{track} ends at {size}, which the game will unwind on the way back to rest"),
            "Drop the turns",
        ),
        FlawKind::Pop => (format!("{track} pops by {size} at a spherical key"), "Make it Smooth"),
        _ => (
            format!("At real speed this pose of {track} is over in less than two frames"),
            "Hold the pose",
        ),
    }
}

pub(crate) fn flaw_card(ui: &mut Ui, open: ClipView<'_>, flaw: &Flaw, out: &mut Outbox) {
    let (text, remedy) = describe(flaw);
    ui.note_in(COLOURS.text, text);
    ui.horizontal(|ui| {
        if pressed(ui, remedy, "Fix this, as one undo step") {
            let (flaw, timing) = (*flaw, open.session.timing(open.clip));
            out.push(Edit::of_clip("Fix motion", move |edit, id| edit.mend(id, &flaw, &timing)));
        }
        if pressed(ui, &format!("Go to {:.2} s", flaw.time.seconds()), "Show it") {
            out.push(Navigation::SelectBone(flaw.track.bone));
            out.push(Navigation::Seek(flaw.time));
        }
    });
}
