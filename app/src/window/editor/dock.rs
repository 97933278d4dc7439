//! Panels that dock and resize.

use std::sync::Arc;

use egui::{
    Align2, Color32, Galley, Id, Rect, Response, Role, Sense, Stroke, Ui, UiBuilder, Visuals,
    WidgetInfo, WidgetText, vec2,
};
use egui_tiles::{
    Behavior, Container, Linear, LinearDir, ResizeState, SimplificationOptions, TabState, Tabs,
    Tile, TileId, Tiles, Tree, UiResponse,
};

use crate::colours::COLOURS;
use crate::window::base::{Action, Layout, Panel, Settings, Workspace, theme};
use crate::window::host::{Features, Outbox, PackView};
use crate::window::widgets::{Paint, action_button, empty_state};

pub(crate) struct Dock {
    /// One for each workspace.
    trees: [Tree<Panel>; Workspace::ALL.len()],
    /// What a workspace shows for now in place of its own tree. It is never stored.
    maximised: Option<(Workspace, Tree<Panel>)>,
    /// The panel under the pointer, and the height that there is for all, as of the last frame.
    pointed_at: Option<Panel>,
    height: f32,
}

/// The toolbar, the ruler and the Pose row.
const SLIM_TIMELINE: f32 = 122.0;

impl Dock {
    pub(crate) fn new(settings: &Settings) -> Self {
        let trees = Workspace::ALL.map(|it| tree_of(it, settings.layout_of(it).clone()));
        Self { trees, maximised: None, pointed_at: None, height: 0.0 }
    }

    /// Gives the panel under the pointer the whole window, or puts the others back.
    pub(crate) fn toggle_maximised(&mut self, workspace: Workspace) {
        if self.maximised.take().is_some_and(|(shown, _)| shown == workspace) {
            return;
        }
        let largest = [Panel::PlayerView, Panel::RuleTable, Panel::SceneView][workspace as usize];
        let views = [Panel::PlayerView, Panel::OrbitView];
        let panel = self.pointed_at.unwrap_or(largest);
        let layout =
            views.iter().position(|it| *it == panel).map_or(Layout::Panel(panel), |active| {
                let views = Layout::Tabs { tabs: views.map(Layout::Panel).into(), active };
                Layout::Column(vec![
                    (self.height - SLIM_TIMELINE, views),
                    (SLIM_TIMELINE, Layout::Panel(Panel::Timeline)),
                ])
            });
        let mut tiles = Tiles::default();
        let root = build(&mut tiles, layout);
        self.maximised = Some((workspace, Tree::new(Id::unique("maximised"), root, tiles)));
    }

    pub(crate) fn reset(&mut self, workspace: Workspace) {
        self.maximised = None;
        self.trees[workspace as usize] = tree_of(workspace, workspace.first_layout());
    }

    /// Returns the workspace that has the panel: the one that is shown, if that has it.
    pub(crate) fn reveal(&mut self, shown: Workspace, panel: Panel) -> Workspace {
        self.maximised.take_if(|(_, tree)| !tree.make_active(|_, tile| *tile == Tile::Pane(panel)));
        let has_it = |it: &Workspace| self.trees[*it as usize].tiles.find_pane(&panel).is_some();
        let mut workspaces = std::iter::once(shown).chain(Workspace::ALL);
        let workspace = workspaces.find(has_it).unwrap_or_default();
        self.trees[workspace as usize].make_active(|_, tile| *tile == Tile::Pane(panel));
        workspace
    }

    pub(crate) fn note_layouts(&self, settings: &mut Settings) {
        [settings.layout, settings.rules_layout, settings.playtest_layout] =
            Workspace::ALL.map(|workspace| {
                let tree = &self.trees[workspace as usize];
                let layout = tree.root().and_then(|root| describe(&tree.tiles, root));
                layout.unwrap_or_else(|| workspace.first_layout())
            });
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        all: &mut Features,
        pack: PackView<'_>,
        out: &mut Outbox,
    ) {
        let tree = match &mut self.maximised {
            Some((workspace, tree)) if *workspace == pack.view.workspace => tree,
            _ => &mut self.trees[pack.view.workspace as usize],
        };
        let timeline = tree.tiles.find_pane(&Panel::Timeline);
        self.height = ui.available_height();
        let mut frames = Frames { features: all, pack, out, timeline, pointed_at: None };
        tree.ui(&mut frames, ui);
        self.pointed_at = frames.pointed_at;
    }
}

fn tree_of(workspace: Workspace, layout: Layout) -> Tree<Panel> {
    let mut tiles = Tiles::default();
    let root = build(&mut tiles, layout.completed(workspace));
    Tree::new(Id::unique(("dock", workspace)), root, tiles)
}

fn build(tiles: &mut Tiles<Panel>, layout: Layout) -> TileId {
    let (direction, parts) = match layout {
        Layout::Panel(panel) => return tiles.insert_pane(panel),
        Layout::Tabs { tabs, active } => {
            let mut tabs = Tabs::new(tabs.into_iter().map(|tab| build(tiles, tab)).collect());
            tabs.active = tabs.children.get(active).copied().or(tabs.active);
            return tiles.insert_container(tabs);
        }
        Layout::Row(parts) => (LinearDir::Horizontal, parts),
        Layout::Column(parts) => (LinearDir::Vertical, parts),
    };
    let mut linear = Linear::new(direction, Vec::new());
    for (share, part) in parts {
        let child = build(tiles, part);
        linear.add_child(child);
        linear.shares.set_share(child, share.clamp(0.001, 1000.0));
    }
    tiles.insert_container(linear)
}

fn describe(tiles: &Tiles<Panel>, id: TileId) -> Option<Layout> {
    let container = match tiles.get(id)? {
        Tile::Pane(panel) => return Some(Layout::Panel(*panel)),
        Tile::Container(container) => container,
    };
    let parts = |share: &dyn Fn(TileId) -> f32| {
        container
            .children()
            .filter_map(|&child| Some((share(child), describe(tiles, child)?)))
            .collect()
    };
    Some(match container {
        Container::Tabs(tabs) => Layout::Tabs {
            tabs: tabs.children.iter().filter_map(|&child| describe(tiles, child)).collect(),
            active: tabs.children.iter().position(|&child| tabs.is_active(child)).unwrap_or(0),
        },
        Container::Linear(linear) if linear.dir == LinearDir::Vertical => {
            Layout::Column(parts(&|child| linear.shares[child]))
        }
        Container::Linear(linear) => Layout::Row(parts(&|child| linear.shares[child])),
        Container::Grid(_) => Layout::Row(parts(&|_| 1.0)),
    })
}

const TAB_PADDING: f32 = 22.0;

fn tab_label(ui: &Ui, title: WidgetText) -> Arc<Galley> {
    title.into_galley(ui, Some(egui::TextWrapMode::Extend), f32::INFINITY, theme::body())
}

/// Draws the tabs, and what is under them.
struct Frames<'a> {
    features: &'a mut Features,
    pack: PackView<'a>,
    out: &'a mut Outbox,
    timeline: Option<TileId>,
    pointed_at: Option<Panel>,
}

impl Behavior<Panel> for Frames<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, panel: &mut Panel) -> UiResponse {
        let rect = ui.max_rect();
        ui.painter().rect_filled(rect, 0, COLOURS.panel);
        // The timeline needs its height more than it needs a tab, so its toolbar is what drags it.
        let grip = (*panel == Panel::Timeline).then(|| {
            let toolbar = rect.with_max_y(rect.top() + 30.0);
            ui.interact(toolbar, ui.scope_id().with("grip"), Sense::CLICK | Sense::DRAG)
        });
        if ui.rect_contains_pointer(rect) {
            self.pointed_at = Some(*panel);
        }
        if grip.as_ref().is_some_and(Response::double_clicked) {
            self.out.push(Action::Maximise);
        }
        let mut inside = ui.new_child(UiBuilder::new().id_salt(*panel).max_rect(rect));
        inside.shrink_clip_rect(rect);
        if !self.features.0.iter_mut().any(|it| it.show(&mut inside, *panel, self.pack, self.out)) {
            show_without_clip(&mut inside, *panel, self.pack, self.out);
        }
        if grip.is_some_and(|grip| grip.drag_started()) {
            UiResponse::DragStarted
        } else {
            UiResponse::None
        }
    }

    fn top_bar_right_ui(
        &mut self,
        tiles: &Tiles<Panel>,
        ui: &mut Ui,
        _: TileId,
        tabs: &Tabs,
        _: &mut f32,
    ) {
        let Some(&panel) = tabs.active.and_then(|tile| tiles.get_pane(&tile)) else { return };
        let titles = tabs.children.iter().map(|&tile| self.tab_title_for_tile(tiles, tile));
        let taken: f32 = titles.map(|title| tab_label(ui, title).size().x + TAB_PADDING).sum();
        let bar = ui.max_rect();
        let mut strip = ui.new_child(
            UiBuilder::new()
                .id_salt(panel)
                .max_rect(bar.with_min_x(bar.right().min(bar.left() + taken + 14.0))),
        );
        strip.shrink_clip_rect(strip.max_rect());
        let width = strip.available_width();
        self.features
            .0
            .iter_mut()
            .for_each(|it| it.show_beside_tabs(&mut strip, panel, self.pack, self.out));
        // The tabs' own area would lie on top of these controls.
        if strip.min_rect().width() > 0.0 {
            ui.add_space(width);
        }
    }

    fn is_tab_bar_visible(&self, _: TileId, tabs: &Tabs) -> bool {
        tabs.children.len() > 1 || tabs.children.first().copied() != self.timeline
    }

    fn tab_title_for_pane(&mut self, panel: &Panel) -> WidgetText {
        match self.pack.session.checked.as_ref().map_or(0, |checked| checked.serious().count()) {
            count if count > 0 && *panel == Panel::Problems => {
                format!("{} {count}", panel.title()).into()
            }
            _ => panel.title().into(),
        }
    }

    fn tab_ui(
        &mut self,
        tiles: &mut Tiles<Panel>,
        ui: &mut Ui,
        id: Id,
        tile: TileId,
        state: &TabState,
    ) -> Response {
        let galley = tab_label(ui, self.tab_title_for_tile(tiles, tile));
        let (_, rect) =
            ui.allocate_space(vec2(galley.size().x + TAB_PADDING, ui.available_height()));
        let response = ui.interact(rect, id, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::selected(Role::Tab, true, state.active, galley.text()));
        if state.active && !state.is_being_dragged {
            ui.painter().rect_filled(rect, 0, COLOURS.panel);
            let accent = Rect::from_min_size(rect.min, vec2(rect.width(), 2.0));
            ui.painter().rect_filled(accent, 0, COLOURS.selection);
        }
        if !state.is_being_dragged {
            let colour =
                if state.active || response.hovered() { COLOURS.text } else { COLOURS.muted };
            let middle = rect.center() + vec2(0.0, 1.0);
            ui.painter().line_at(middle, Align2::CENTER_CENTER, galley, colour);
        }
        if response.hovered() {
            self.pointed_at = tiles.get_pane(&tile).copied();
        }
        if response.double_clicked() {
            self.out.push(Action::Maximise);
        }
        response.on_hover_text(
            "Drag to dock this panel somewhere else, or double-click for the whole window",
        )
    }

    fn tab_bar_height(&self, _: &egui::Style) -> f32 {
        28.0
    }

    fn tab_bar_color(&self, _: &Visuals) -> Color32 {
        COLOURS.background
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        2.0
    }

    fn min_size(&self) -> f32 {
        SLIM_TIMELINE
    }

    fn resize_stroke(&self, _: &egui::Style, state: ResizeState) -> Stroke {
        let colour =
            if state == ResizeState::Idle { COLOURS.background } else { COLOURS.selection };
        Stroke::new(2.0, colour)
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..SimplificationOptions::default() }
    }
}

/// What a panel says when it has no clip to show.
fn show_without_clip(ui: &mut Ui, panel: Panel, pack: PackView<'_>, out: &mut Outbox) {
    let PackView { view, session } = pack;
    let text = match (session.awaited_clip(), session.entry()) {
        (Some(name), _) => &format!("{name} is back as soon as its file parses"),
        (None, Some(_)) => "The game does not load this clip. The Inspector says why",
        _ if session.pack().entries().next().is_some() => "Choose a clip under Pack",
        _ if panel == Panel::PlayerView => {
            return empty_state(ui, "This pack has no clip yet", |ui| {
                action_button(ui, view, out, Action::NewClip, "New clip…");
                action_button(ui, view, out, Action::NewFromTemplate, "From a template…");
            });
        }
        _ => "Make a clip, and it shows here",
    };
    empty_state(ui, text, |_| {});
}
