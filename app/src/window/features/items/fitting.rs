//! Fit a mod: looking over the suggestions in the sheet, and accepting them together.

use std::collections::HashSet;
use std::sync::Arc;

use egui::{Margin, Ui};
use haymaker_core::Progress;
use haymaker_core::edit::{Document, EditError};
use haymaker_core::fit::{Fitted, Suggestion, fit};
use haymaker_core::look::Library;
use haymaker_core::stack::Stack;

use super::choice::Choice;
use crate::colours::COLOURS;
use crate::picture::Scenery;
use crate::window::base::Panel;
use crate::window::host::{Computed, Outbox, PackView};
use crate::window::session::{Edit, PackStack, Session};
use crate::window::widgets::{
    ByAddress, ItemGrid, ItemPicture, ItemTile, Notes, TileClick, choose, empty_state, pressed,
    primary_button, toolbar,
};
use crate::words;

/// Suggestions, and the stack as it would be with them.
pub(super) struct Proposal {
    groups: Vec<Fitted>,
    pub(super) stack: Arc<Stack>,
}

type Outcome = Result<Arc<Proposal>, EditError>;

#[derive(Default)]
pub(super) struct Fitting {
    proposal: Computed<(ByAddress<PackStack>, Option<String>), Outcome>,
    /// The ids whose ticks have been taken away.
    left_out: HashSet<String>,
    shows_each_item: bool,
    grid: ItemGrid,
}

impl Proposal {
    fn new(
        packs: &PackStack,
        library: &Library,
        only: Option<&str>,
        progress: &Progress,
    ) -> Option<Outcome> {
        let (old, groups) = (&packs.stack, fit(&packs.stack, library, only, progress)?);
        let mut document = Document::new(packs.pack().clone(), old.version());
        Some(document.edit("Fit", |edit| edit.add_fitted(old, &groups)).map(|()| {
            let mut all = old.packs().to_vec();
            all[packs.level] = document.pack().clone();
            Arc::new(Self {
                groups,
                stack: Arc::new(Stack::new(all, old.version()).in_game(old.catalog())),
            })
        }))
    }

    pub(super) fn suggestion(&self, id: &str) -> Option<&Suggestion> {
        self.groups.iter().flat_map(|it| &it.items).find(|it| it.item.id() == id)
    }
}

impl Fitting {
    pub(super) fn proposal(&self) -> Option<Arc<Proposal>> {
        self.proposal.latest()?.as_ref().ok().cloned()
    }

    pub(super) fn refresh(
        &mut self,
        session: &Session,
        scenery: &Scenery,
        only: Option<&str>,
        out: &mut Outbox,
    ) {
        let only = only.map(str::to_owned);
        self.proposal.update((ByAddress::of(&session.packs), only.clone()), out, || {
            let (packs, library) = (Arc::clone(&session.packs), Arc::clone(&scenery.library));
            move |progress: &Progress| Proposal::new(&packs, &library, only.as_deref(), progress)
        });
    }

    /// Returns whether it is over.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        pack: PackView<'_>,
        choice: &mut Choice,
        out: &mut Outbox,
    ) -> bool {
        let mut is_over = false;
        let mut waiting = |ui: &mut Ui, text: &str, share: Option<f32>| {
            empty_state(ui, text, |ui| {
                if let Some(share) = share {
                    ui.add(
                        egui::ProgressBar::new(share)
                            .desired_width(220.0)
                            .desired_height(6.0)
                            .fill(COLOURS.selection),
                    );
                    ui.ctx().request_repaint();
                }
                is_over =
                    pressed(ui, if share.is_some() { "Cancel" } else { "Close" }, "Change nothing");
            });
        };
        match self.proposal.current().cloned() {
            None => waiting(ui, "Looking at each item…", Some(self.proposal.share_done())),
            Some(Err(error)) => waiting(ui, &words::prose(error), None),
            Some(Ok(it)) if it.groups.is_empty() => {
                waiting(ui, "Every weapon and tool of these mods has a rule", None)
            }
            Some(Ok(proposal)) => {
                toolbar(ui, |ui| is_over = self.buttons(ui, &proposal, pack.session, out));
                let frame = egui::Frame::new().inner_margin(Margin::symmetric(8, 0));
                frame.show(ui, |ui| self.tiles(ui, (pack, &proposal), choice, out));
            }
        }
        is_over
    }

    fn is_ticked(&self, suggestion: &Suggestion) -> bool {
        !self.left_out.contains(suggestion.item.id())
    }

    fn buttons(
        &mut self,
        ui: &mut Ui,
        proposal: &Proposal,
        session: &Session,
        out: &mut Outbox,
    ) -> bool {
        let all = proposal.groups.iter().flat_map(|it| &it.items);
        let count = all.filter(|it| self.is_ticked(it)).count();
        let accept = ui.add_enabled(
            count > 0,
            primary_button(&format!("Accept {}", words::count(count, "item"))),
        );
        let is_accepted = accept
            .on_hover_text("Write the rules of all that are ticked, as one undo step")
            .clicked();
        let is_cancelled = pressed(ui, "Cancel", "Change nothing");
        let options = [
            (false, "By group", "One picture for the items that share a pose"),
            (true, "Each item", "A picture for every item"),
        ];
        choose(ui, &mut self.shows_each_item, &options, None);
        ui.remark("Suggestions. Untick what should get no rule");
        if is_accepted {
            let mut groups = proposal.groups.clone();
            groups.iter_mut().for_each(|group| group.items.retain(|it| self.is_ticked(it)));
            groups.retain(|it| !it.items.is_empty());
            let stack = Arc::clone(&session.packs.stack);
            out.push(
                Edit::of_pack("Fit a mod", move |edit| edit.add_fitted(&stack, &groups)).into_job(),
            );
        }
        is_accepted || is_cancelled
    }

    fn tiles(
        &mut self,
        ui: &mut Ui,
        (pack, proposal): (PackView<'_>, &Proposal),
        choice: &mut Choice,
        out: &mut Outbox,
    ) {
        let size = |group: &Fitted| if self.shows_each_item { 1 } else { group.items.len() };
        let shown = Vec::from_iter(
            proposal.groups.iter().flat_map(|group| group.items.chunks(size(group))),
        );
        let left_out = &self.left_out;
        let tile = |index: usize| {
            let (first, more) = (&shown[index][0], shown[index].len() - 1);
            let name = words::item_in(proposal.stack.catalog(), Some(&first.item));
            let others = if more == 0 { String::new() } else { format!(" · +{more}") };
            ItemTile {
                item: Some(first.item.clone()),
                label: name,
                remark: format!("{} · {}{others}", first.class.group, first.class.name),
                tooltip: format!("{}\n{}", first.item.id(), words::prose(&first.reason)),
                is_chosen: choice.has(first.item.id()),
                tick: Some(shown[index].iter().any(|it| !left_out.contains(it.item.id()))),
            }
        };
        let picture = ItemPicture::InHand(&proposal.stack, choice.side);
        match self.grid.show(ui, (pack.view, picture), shown.len(), tile, out) {
            Some(TileClick::Tick(index)) => {
                let was_ticked = shown[index].iter().any(|it| self.is_ticked(it));
                for id in shown[index].iter().map(|it| it.item.id()) {
                    _ = if was_ticked {
                        self.left_out.insert(id.to_owned())
                    } else {
                        self.left_out.remove(id)
                    };
                }
            }
            Some(TileClick::Picture(index)) => {
                choice.choose(vec![shown[index][0].item.id().to_owned()])
            }
            Some(TileClick::Twice(_)) => out.push(Panel::ItemView),
            None => {}
        }
    }
}
