//! Panels that dock and resize.

use egui::{Id, Ui};
use egui_tiles::{Container, Linear, LinearDir, Tabs, Tile, TileId, Tiles, Tree};

use super::frames::Frames;
use crate::window::base::{Layout, Panel, Settings, Workspace};
use crate::window::host::{Features, Outbox, PackView};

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
pub(super) const SLIM_TIMELINE: f32 = 122.0;

impl Dock {
    pub(crate) fn new(settings: &Settings) -> Self {
        let trees = Workspace::ALL.map(|it| tree_of(it, settings.layout_of(it)));
        Self { trees, maximised: None, pointed_at: None, height: 0.0 }
    }

    /// Gives the panel under the pointer the whole window, or puts the others back.
    pub(crate) fn toggle_maximised(&mut self, workspace: Workspace) {
        if self.maximised.take().is_some_and(|(shown, _)| shown == workspace) {
            return;
        }
        let largest = [
            Panel::PlayerView,
            Panel::RuleTable,
            Panel::Playtest,
            Panel::ItemView,
            Panel::SceneView,
        ][workspace as usize];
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
        [
            settings.layout,
            settings.rules_layout,
            _,
            settings.items_layout,
            settings.scenes_layout,
        ] = Workspace::ALL.map(|workspace| {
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
