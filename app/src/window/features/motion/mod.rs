//! The Motion panel: what lies on top of the keys, the loop's seam, the other hand, and the checks.

mod actions;
mod camera;
mod holds;
mod layers;
mod prompts;
mod spin;

use egui::{Label, RichText, Ui};
use haymaker_core::clip::LoopMode;
use haymaker_core::motion::{Flaw, Seam};
use haymaker_core::{Progress, Time};

use crate::colours::COLOURS;
use crate::window::base::{Action, Panel};
use crate::window::host::{ClipView, Computed, Feature, Host, MotionKey, Outbox, PackView};
use crate::window::widgets::{
    Notes, action_button, empty_state, flaw_card, flaws_in, heading, link_banner, padded, row, rule,
};
use crate::words;

#[derive(Default)]
pub(crate) struct MotionPanel {
    measured: Computed<MotionKey, (Option<Seam>, Vec<Flaw>)>,
}

impl MotionPanel {
    fn show_clip(&mut self, ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
        self.measured.update(open.motion_key(), out, || {
            let (clip, version) = (open.clip.clone(), open.preferences.version());
            let flaws = flaws_in(open, Time::ZERO..=clip.length());
            move |progress: &Progress| Some((Seam::of(&clip, version), flaws(progress)?))
        });
        let nothing = Default::default();
        let (seam, flaws) = self.measured.latest().unwrap_or(&nothing);
        padded(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
            let is_of_arms = open.clip.format().is_first_person;
            if is_of_arms {
                holds::show(ui, open, out);
                rule(ui);
            }
            layers::show(ui, open, out);
            rule(ui);
            looping(ui, open, seam.as_ref(), out);
            if !is_of_arms {
                return;
            }
            rule(ui);
            other_hand(ui, open, out);
            rule(ui);
            heading(ui, "Checks", &words::count(flaws.len(), "mark"));
            if flaws.is_empty() {
                ui.note("No jump, unwanted turn or hitch was found");
            }
            for (index, flaw) in flaws.iter().take(30).enumerate() {
                ui.push_id(index, |ui| flaw_card(ui, open, flaw, out));
            }
        });
    }
}

fn looping(ui: &mut Ui, open: ClipView<'_>, seam: Option<&Seam>, out: &mut Outbox) {
    let is_loop = open.clip.loop_mode() == LoopMode::Loop;
    heading(ui, "Loop", if is_loop { "" } else { "this clip does not loop" });
    ui.horizontal(|ui| {
        let checkbox = ui.checkbox(&mut open.clip.has_linked_ends(), "Link the ends");
        if checkbox.on_hover_text(Action::LinkEnds.tooltip(open.view)).clicked() {
            out.push(Action::LinkEnds);
        }
        ui.add_enabled_ui(is_loop, |ui| {
            action_button(ui, open.view, out, Action::OffsetInLoop, "Offset…")
        });
    });
    let Some(seam) = seam else { return };
    let ((track, gap), (fastest, hitch)) = (seam.gap, seam.hitch);
    let readings = [
        ("Pose", seam.is_closed(), format!("{} apart", words::amount(track.channel, gap)), track),
        ("Speed", seam.is_smooth(), format!("{:.0}% apart", hitch * 100.0), fastest),
    ];
    for (label, is_good, reading, track) in readings {
        let (verdict, colour) =
            if is_good { ("Seamless", COLOURS.success) } else { ("Seam", COLOURS.warning) };
        let text = RichText::new(format!("{verdict}: {reading}")).color(colour);
        row(ui, label, |ui| ui.add(Label::new(text).truncate()))
            .on_hover_text(format!("The worst channel is {}", words::track(track)));
    }
}

fn other_hand(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    let ClipView { view, session, clip, .. } = open;
    if clip.original().is_some() {
        heading(ui, "Other hand", "");
        return link_banner(ui, open, out);
    }
    let copy = session.pack().find(&clip.name_of_copy()).and_then(|(_, entry)| entry.clip());
    let state = match copy {
        Some(copy) if copy.original() == Some(clip.name()) => "its copy follows this clip",
        Some(_) => "its copy is not linked",
        None => "no copy yet",
    };
    heading(ui, "Other hand", state);
    ui.horizontal(|ui| {
        action_button(ui, view, out, Action::MirrorClip, "Copy this clip");
        if session.combo(clip).len() > 1 {
            action_button(ui, view, out, Action::MirrorCombo, "Copy the combo");
        }
    });
}

impl Feature for MotionPanel {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        ClipView::of(host.view()).is_some_and(|open| actions::run(action, open, out))
    }

    fn show(&mut self, ui: &mut Ui, panel: Panel, pack: PackView<'_>, out: &mut Outbox) -> bool {
        match (panel, ClipView::of(pack.view)) {
            (Panel::Motion, Some(open)) if open.session.performance().is_some() => empty_state(
                ui,
                "A Sequence has no motion of its own. Open one of its emotes",
                |_| {},
            ),
            (Panel::Motion, Some(open)) => self.show_clip(ui, open, out),
            _ => return false,
        }
        true
    }
}
