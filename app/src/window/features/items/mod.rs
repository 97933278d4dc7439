//! The Items workspace: finding an item, placing it in the hand, and fitting a whole mod.

mod browser;
mod choice;
mod fitting;
mod hanging;
mod import;
mod model;
mod motion;
mod picture;
mod placing;
mod sheet;
mod tuning;

use egui::{Align, Layout, Ui};
use haymaker_core::fit::mod_of;
use haymaker_core::playback::Held;

use crate::window::base::{Action, Notice, Panel, Workspace};
use crate::window::host::{Feature, Host, Outbox, PackView, Request};
use browser::Browser;
use choice::{Choice, Scene};
use fitting::Fitting;
use picture::{ItemTool, ItemView};
use sheet::Sheet;
use tuning::TuningPanel;

#[derive(Default)]
pub(crate) struct Items {
    choice: Choice,
    browser: Browser,
    pub(crate) view: ItemView,
    sheet: Sheet,
    tuning: TuningPanel,
    /// While suggestions are looked over, the pictures are of those.
    fitting: Option<Fitting>,
}

impl Feature for Items {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        match action {
            Action::MoveTool => self.view.tool = ItemTool::Move,
            Action::RotateTool => self.view.tool = ItemTool::Turn,
            Action::ScaleTool => self.view.tool = ItemTool::Scale,
            Action::SwapView => self.view.swap(),
            Action::FitMod
                if host.scenery.library.catalog().ids().all(|id| mod_of(id) == "minecraft") =>
            {
                out.push(Notice::caution(
                    "No mod's items are known yet. Choose the game, or a mod's jar",
                ));
                out.extend([Action::Items, Action::OwnFiles]);
            }
            Action::FitMod => {
                self.fitting = Some(Fitting::default());
                out.push(Panel::Sheet);
            }
            Action::ImportModel => out.push(model::path_dialog()),
            Action::ImportTuning => {
                out.push(import::dialog(host.settings.preferences.files.game.as_deref()))
            }
            _ => return false,
        }
        true
    }

    fn answer(&mut self, request: &Request, host: &mut Host, out: &mut Outbox) -> bool {
        match request {
            Request::ShowItem(id) => {
                self.choice.choose(vec![id.clone()]);
                out.push(Panel::ItemView);
            }
            Request::ImportModel(path) => {
                let held =
                    host.session.as_ref().and_then(|it| it.cast().item.as_ref()).map(Held::id);
                let chosen =
                    self.choice.ids().last().filter(|_| host.workspace == Workspace::Items);
                out.push(model::read(
                    path.clone(),
                    chosen.map(String::as_str).or(held).unwrap_or_default().to_owned(),
                ));
            }
            _ => return false,
        }
        true
    }

    fn show(&mut self, ui: &mut Ui, panel: Panel, pack: PackView<'_>, out: &mut Outbox) -> bool {
        let proposal = self.fitting.as_ref().and_then(Fitting::proposal);
        let scene = Scene::new(pack, proposal.as_deref());
        match panel {
            Panel::Items => self.browser.show(ui, scene, &mut self.choice, out),
            Panel::ItemView => self.view.show(ui, scene, &self.choice, out),
            Panel::Tuning => self.tuning.show(ui, scene, (&mut self.choice, &self.view), out),
            Panel::Sheet => match &mut self.fitting {
                Some(fitting) => {
                    let is_over = fitting.show(ui, pack, &mut self.choice, out);
                    self.fitting.take_if(|_| is_over);
                }
                None => self.sheet.show(ui, scene, (&mut self.browser, &mut self.choice), out),
            },
            _ => return false,
        }
        true
    }

    fn show_beside_tabs(&mut self, ui: &mut Ui, panel: Panel, pack: PackView<'_>, _: &mut Outbox) {
        if panel == Panel::ItemView {
            let proposal = self.fitting.as_ref().and_then(Fitting::proposal);
            let scene = Scene::new(pack, proposal.as_deref());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                self.view.controls(ui, scene, &mut self.choice)
            });
        }
    }

    fn begin_frame(&mut self, host: &mut Host, out: &mut Outbox) {
        let Some(session) = host.session.as_ref().filter(|_| host.workspace == Workspace::Items)
        else {
            return;
        };
        self.browser.refresh(session, &host.scenery, &mut self.choice, out);
        if let Some(fitting) = &mut self.fitting {
            fitting.refresh(session, &host.scenery, self.browser.only_mod(), out);
        }
    }
}
