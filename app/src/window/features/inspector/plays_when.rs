//! The rules that play the open clip.

use egui::Ui;
use haymaker_core::clip::{ClipEntry, ClipId};
use haymaker_core::edit::EditError;
use haymaker_core::pack::Binding;
use haymaker_core::skeleton::Side;

use crate::window::base::{Action, Notice};
use crate::window::host::{ClipView, Outbox, PackView};
use crate::window::session::Edit;
use crate::window::widgets::{
    FILL, Notes, RuleForm, RuleSlot, action_button, choice, dropdown, heading, offer_hidden,
    pressed, row,
};
use crate::words;

#[derive(Default)]
pub(super) struct PlaysWhen {
    clip: Option<ClipId>,
    /// The rule that is shown, if there are several.
    shown: Option<RuleForm>,
    /// A rule that is being made, and has no action yet.
    draft: Option<RuleForm>,
}

impl PlaysWhen {
    pub(super) fn show(&mut self, ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
        let (session, clip) = (open.session, open.session.entry().map(ClipEntry::id));
        if self.clip != clip {
            *self = Self { clip, ..Self::default() };
        }
        let bindings = &session.bindings;
        let remark = if bindings.is_empty() {
            "no rule yet".to_owned()
        } else {
            words::count(bindings.len(), "rule")
        };
        heading(ui, "Plays when", &remark);
        if session.pack().is_lone_file() {
            ui.note("A clip file by itself has no rules. Choose a target and an action when you export it");
            return action_button(ui, open.view, out, Action::Export, "Export…");
        }
        let binding = bindings
            .iter()
            .find(|binding| Some(RuleForm::of(binding)) == self.shown)
            .or(bindings.first());
        let binding = binding.filter(|_| self.draft.is_none());
        if bindings.len() > usize::from(binding.is_some()) {
            let label = |binding: &Binding| {
                format!(
                    "{} · {}",
                    words::target(&binding.rule.target),
                    words::action(&binding.rule.action, Some(&binding.field))
                )
            };
            row(ui, "Rule", |ui| {
                let list = |ui: &mut Ui| {
                    for other in bindings {
                        if choice(ui, Some(other) == binding, &label(other)) {
                            (self.shown, self.draft) = (Some(RuleForm::of(other)), None);
                        }
                    }
                };
                let text = binding.map_or_else(|| "A new one".to_owned(), label);
                dropdown(ui, "Rule", &text, FILL, list)
                    .on_hover_text("Several rules play this clip");
            });
        }

        let before = binding
            .map(RuleForm::of)
            .or_else(|| self.draft.clone())
            .unwrap_or_else(|| RuleForm::for_held(session.cast().item.as_ref()));
        let mut form = before.clone();
        form.show(ui, PackView { view: open.view, session }, true, out);
        match form.slot() {
            _ if form == before => {}
            Some(slot) => {
                out.extend(displaced(open, &slot));
                out.typed(rebind(binding.cloned(), Some(slot)));
                (self.shown, self.draft) = (Some(form), None);
            }
            None => self.draft = Some(form),
        }
        if let Some(binding) = binding {
            row(ui, "", |ui| {
                if pressed(ui, "Add another", "Let another item or action play this clip too") {
                    self.draft = Some(RuleForm::default());
                }
                if pressed(ui, "Remove", "Take this clip out of the rule") {
                    out.push(rebind(Some(binding.clone()), None));
                }
            });
            offer_hidden(ui, &session.packs, &binding.rule.target, out);
        }
    }
}

/// Says so if another clip has the place that this one is taking.
fn displaced(open: ClipView<'_>, slot: &RuleSlot) -> Option<Notice> {
    let (_, rule) = open.session.pack().rule_for(&slot.target, &slot.action)?;
    let (_, name) =
        rule.clips.iter().find(|(field, _)| slot.field.as_ref().is_none_or(|own| own == field))?;
    (!open.clip.name().starts_with(name.as_str()))
        .then(|| Notice::caution(format!("This takes the place of {name} in that rule")))
}

/// Takes the open clip out of one place in a rule, puts it into another, or both.
fn rebind(old: Option<Binding>, new: Option<RuleSlot>) -> Edit {
    Edit::with_focus("Change when the clip plays", move |edit, focus| {
        let id = focus.clip.ok_or(EditError::NoClip)?;
        let name = edit.clip(id)?.name().to_owned();
        // Without its `_right` or `_left`, the name also finds the other hand's copy.
        let stem = Side::split_name(&name).map(|(stem, _)| stem);
        let reference =
            stem.filter(|stem| edit.pack().copies(stem).iter().any(|(_, copy)| copy.id() == id));
        if let Some(old) = &old {
            edit.unbind(old);
        }
        new.as_ref().map_or(Ok(()), |slot| {
            edit.bind(&slot.target, &slot.action, slot.field.as_deref(), reference.unwrap_or(&name))
        })
    })
}
