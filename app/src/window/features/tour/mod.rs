//! A first swing, from nothing to the game. Each step ends when the user has done it.

use egui::{Align, Align2, Area, Context, Frame, Id, Layout, RichText, Ui};
use egui_material_icons::icons::ICON_CLOSE;
use haymaker_core::Time;
use haymaker_core::clip::Clip;
use haymaker_core::pack::Target;

use crate::colours::COLOURS;
use crate::window::base::{Action, Workspace, theme};
use crate::window::host::{Destination, Feature, Host, Outbox, Request, View};
use crate::window::session::{Edit, Navigation, Session};
use crate::window::widgets::{Notes, icon_pressed, pressed, primary_button};

const WIDTH: f32 = 152.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Draw,
    Watch,
    Pose,
    Try,
    Export,
    Save,
    Done,
}

impl Step {
    const ALL: [Self; 7] =
        [Self::Draw, Self::Watch, Self::Pose, Self::Try, Self::Export, Self::Save, Self::Done];

    /// Its title, its text, and its button with what that does.
    fn card(self) -> (&'static str, &'static str, Option<(&'static str, Action)>) {
        match self {
            Self::Draw => (
                "Draw a swing",
                "Drag across the picture in one quick stroke, from the top right to the bottom left. The sword's tip will follow it.",
                None,
            ),
            Self::Watch => (
                "That is your swing",
                "Draw again until you like it. Then change one of its poses with the Hand tool.",
                Some(("Hand tool", Action::HandTool)),
            ),
            Self::Pose => (
                "Change the hit",
                "Drag the orange dot to move the fist, or the red arrow to point the blade. The small pictures below are the other poses.",
                None,
            ),
            Self::Try => (
                "Try it",
                "It already plays when you attack with any sword. See how that feels.",
                Some(("Rehearse", Action::Rehearse)),
            ),
            Self::Export => (
                "Put it in the game",
                "Click the picture to attack. When you like it, export the pack to Minecraft, which needs the mod Punchy!",
                Some(("Export", Action::Export)),
            ),
            Self::Save => (
                "Keep your project",
                "In the game, switch the pack on under Options > Resource Packs. Save your own copy too, to work on later.",
                Some(("Save", Action::Save)),
            ),
            Self::Done => (
                "All done",
                "Next, try a combo, a bow or any other template. The manual is in the Help menu.",
                Some(("Templates", Action::NewFromTemplate)),
            ),
        }
    }
}

#[derive(Default)]
pub(crate) struct Tour {
    step: Option<Step>,
    /// Where the history stood when the step began.
    position: usize,
}

impl Tour {
    fn start(&mut self, out: &mut Outbox) {
        out.push(Edit::opening("New clip", |edit, _| {
            let id = edit.new_clip("my_swing_right", Time::new(1.0).unwrap_or_default(), None)?;
            edit.bind(&Target::Group("SWORD".to_owned()), "attack", None, "my_swing")?;
            edit.mirror_clip(id).map(|_| Some(id))
        }));
        out.extend([Action::Animate, Action::DrawTool]);
        self.step = Some(Step::Draw);
    }

    fn is_done(&self, step: Step, view: View<'_>, session: &Session) -> bool {
        let is_exported = session.notes.export.is_some();
        match step {
            Step::Draw => {
                session.clip().is_some_and(|it| it.key_count() > 0) && !session.is_in_gesture()
            }
            Step::Watch => Action::DrawTool.is_on(view) == Some(false) || is_exported,
            Step::Pose => {
                session.document().position() > self.position
                    || view.workspace == Workspace::Playtest
                    || is_exported
            }
            Step::Try => view.workspace == Workspace::Playtest || is_exported,
            Step::Export => is_exported,
            Step::Save => session.disk.root().is_some(),
            Step::Done => session.pack().entries().count() > 2,
        }
    }

    fn advance(&mut self, step: Step, session: &Session, out: &mut Outbox) {
        self.step = Step::ALL.get(step as usize + 1).copied();
        self.position = session.document().position();
        if self.step == Some(Step::Pose) {
            let hit = session
                .clip()
                .into_iter()
                .flat_map(Clip::pose_names)
                .find(|(_, name)| *name == Clip::HIT);
            out.extend([Action::HandTool, Action::GoToStart]);
            out.extend(hit.map(|(time, _)| Navigation::Seek(time)));
        }
    }

    fn card(
        &mut self,
        ui: &mut Ui,
        step: Step,
        (view, session): (View<'_>, &Session),
        out: &mut Outbox,
    ) {
        let (title, text, button) = step.card();
        ui.set_width(WIDTH);
        ui.horizontal(|ui| {
            ui.remark(format!("Step {} of {}", step as usize + 1, Step::ALL.len()));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if icon_pressed(ui, ICON_CLOSE, "End the tour", "End the tour. Your work stays") {
                    self.step = None;
                }
            });
        });
        ui.label(RichText::new(title).font(theme::bold(15.0)));
        ui.label(text);
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            if let Some((label, action)) = button {
                let response =
                    ui.add(primary_button(label)).accessible_name(format!("Tour: {label}"));
                out.extend(
                    response.on_hover_text(action.tooltip(view)).clicked().then_some(action),
                );
            }
            if step != Step::Done && pressed(ui, "Skip", "Go on to the next step") {
                self.advance(step, session, out);
            }
        });
    }
}

impl Feature for Tour {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        let is_blank =
            |it: &Session| it.disk.home().path().is_none() && it.pack().paths().count() <= 1;
        match action {
            Action::Tour if host.session.as_ref().is_some_and(is_blank) => self.start(out),
            Action::Tour => out.push(Request::Leave(Destination::Blank(Action::Tour))),
            _ => return false,
        }
        true
    }

    fn show_floating(&mut self, context: &Context, view: View<'_>, out: &mut Outbox) {
        let Some((step, session)) = self.step.zip(view.session) else { return };
        if self.is_done(step, view, session) {
            context.request_repaint();
            return self.advance(step, session, out);
        }
        // Over the pack's tree, which has little in it yet.
        let area = Area::new(Id::unique("tour")).pivot(Align2::LEFT_TOP).default_pos([4.0, 250.0]);
        area.show(context, |ui| {
            let frame = Frame::popup(ui.style()).inner_margin(10).stroke((1.5, COLOURS.selection));
            frame.show(ui, |ui| self.card(ui, step, (view, session), out));
        });
    }
}
