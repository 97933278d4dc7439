//! The Reshape panel: sliders on the motion, pins, and the tools for dense keys.

mod clips;
mod sliders;

use egui::Ui;
use haymaker_core::Time;

use crate::window::base::{Action, Notice, Panel};
use crate::window::host::{ClipView, Feature, Host, Outbox, PackView};
use crate::window::session::{Edit, FalloffSetting, Navigation};
use crate::window::widgets::{Notes, Slider, action_button, heading, link_banner, padded, rule};
use crate::words;
use clips::OtherClips;
use sliders::Sliders;

/// In real seconds.
const HIT_STOP: f64 = 0.08;

const REACH: Slider<'_> = Slider {
    label: "Reach",
    help: "How far posing takes keys along, in real seconds to either side. The wheel sets it during a drag",
    range: FalloffSetting::REACHES,
    origin: *FalloffSetting::REACHES.start(),
    step: 0.02,
    reading: sliders::seconds,
};

#[derive(Default)]
pub(crate) struct ReshapePanel {
    others: OtherClips,
    sliders: Sliders,
}

impl ReshapePanel {
    fn show_clip(&mut self, ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
        let ClipView { view, session, clip, .. } = open;
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        link_banner(ui, open, out);
        let scope = match (self.others.ids().len(), session.selection().keys.len()) {
            (0, 0) => "the whole clip".to_owned(),
            (0, keys) => format!("{} selected", words::count(keys, "key")),
            (others, _) => format!("{} whole clips", others + 1),
        };
        heading(ui, "Reshape", &scope);
        self.others.show(ui, open);
        self.sliders.show(ui, open, self.others.ids(), out);

        rule(ui);
        heading(ui, "Pins", &words::count(clip.pins().count(), "pin"));
        ui.note("A pinned pose stays as it is. Drag its pin on the ruler to retime the motion");
        ui.horizontal(|ui| {
            let is_pinned = clip.pins().any(|pin| pin == session.playhead.time());
            action_button(ui, view, out, Action::Pin, if is_pinned { "Unpin" } else { "Pin here" });
            action_button(ui, view, out, Action::RemovePins, "Clear");
            action_button(ui, view, out, Action::HitStop, "Hit-stop");
        });
        switch(ui, open, Action::Ripple, "Later keys ripple", out);

        rule(ui);
        heading(ui, "Dense keys", &words::count(clip.key_count(), "key"));
        switch(ui, open, Action::Falloff, "Posing has a falloff", out);
        let mut falloff = session.falloff;
        if REACH.show(ui, &mut falloff.reach).changed() {
            out.push(Navigation::SetFalloff(falloff));
        }
        ui.horizontal(|ui| {
            action_button(ui, view, out, Action::FindPoses, "Find the poses…");
            action_button(ui, view, out, Action::AddPoseLayer, "Pose layer");
        });
    }
}

fn switch(ui: &mut Ui, open: ClipView<'_>, action: Action, label: &str, out: &mut Outbox) {
    let checkbox = ui.checkbox(&mut (action.is_on(open.view) == Some(true)), label);
    out.extend(checkbox.on_hover_text(action.tooltip(open.view)).clicked().then_some(action));
}

impl Feature for ReshapePanel {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        let Some(ClipView { session, clip, preferences, .. }) = ClipView::of(host.view()) else {
            return false;
        };
        let now = session.playhead.time();
        match action {
            Action::ShowSliders => out.push(Panel::Reshape),
            Action::Falloff if session.pose_layer().is_some() => {
                out.push(Notice::caution("A pose layer has its own range, and needs no falloff"));
            }
            Action::Falloff => {
                let is_on = Some(!session.has_falloff());
                out.push(Navigation::SetFalloff(FalloffSetting { is_on, ..session.falloff }));
            }
            Action::Pin if now <= Time::ZERO => {
                out.push(Notice::caution("The start stays where it is, with no pin"))
            }
            Action::Pin => out.push(Edit::toggle_pin(clip, now)),
            Action::RemovePins => {
                let pins = Vec::from_iter(clip.pins());
                out.push(Edit::of_clip("Remove pins", move |edit, id| {
                    pins.iter().try_for_each(|&pin| edit.set_pin(id, pin, false))
                }));
            }
            Action::HitStop => {
                let seconds = HIT_STOP * session.timing(clip).rate_at(now);
                let seconds = preferences.nearest_frame(seconds).as_f64().max(seconds / 2.0);
                let (tracks, ripples) = (session.editable_tracks(), preferences.ripples);
                out.push(Edit::of_clip("Hit-stop", move |edit, id| {
                    edit.hit_stop(id, &tracks, (now, seconds), ripples)
                }));
            }
            _ => return false,
        }
        true
    }

    fn show(&mut self, ui: &mut Ui, panel: Panel, pack: PackView<'_>, out: &mut Outbox) -> bool {
        match (panel, ClipView::of(pack.view)) {
            (Panel::Reshape, Some(open)) => padded(ui, |ui| self.show_clip(ui, open, out)),
            _ => return false,
        }
        true
    }
}
