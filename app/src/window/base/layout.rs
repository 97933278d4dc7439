//! How the panels are arranged, in a form of our own that can be stored for good.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Panel {
    Pack,
    Poses,
    PlayerView,
    OrbitView,
    Timeline,
    Inspector,
    Problems,
    History,
    Text,
    Stack,
    Groups,
    RuleTable,
    Rule,
    Why,
    Motion,
    Reshape,
    Molang,
    Player,
    Scene,
    SceneView,
    Object,
    Clips,
    Script,
    Console,
    Items,
    ItemView,
    Sheet,
    Tuning,
    Playtest,
}

/// One arrangement of panels, for one kind of work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Workspace {
    #[default]
    Animate,
    Rules,
    Playtest,
    Items,
    /// The part of Playtest that has scripts.
    Scenes,
}

/// The parts of a row or a column come with their shares of its size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Layout {
    Panel(Panel),
    Tabs { tabs: Vec<Layout>, active: usize },
    Row(Vec<(f32, Layout)>),
    Column(Vec<(f32, Layout)>),
}

impl Panel {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Pack => "Pack",
            Self::Poses => "Poses",
            Self::PlayerView | Self::ItemView => "Player view",
            Self::Items => "All items",
            Self::Sheet => "Contact sheet",
            Self::Tuning => "In the hand",
            Self::OrbitView => "Orbit view",
            Self::Timeline => "Timeline",
            Self::Inspector => "Inspector",
            Self::Problems => "Problems",
            Self::History => "History",
            Self::Text => "Text",
            Self::Motion => "Motion",
            Self::Reshape => "Reshape",
            Self::Molang => "Molang",
            Self::Player => "Player",
            Self::Playtest => "Play the pack",
            Self::Scene => "Scene",
            Self::SceneView => "Scene view",
            Self::Object => "Object",
            Self::Clips => "Playing now",
            Self::Script => "Script",
            Self::Console => "Console",
            Self::Stack => "Pack stack",
            Self::Groups => "Custom groups",
            Self::RuleTable => "What plays",
            Self::Rule => "Rule",
            Self::Why => "Why doesn't my clip play?",
        }
    }
}

impl Workspace {
    pub(crate) const ALL: [Self; 5] =
        [Self::Animate, Self::Rules, Self::Playtest, Self::Items, Self::Scenes];

    pub(crate) fn first_layout(self) -> Layout {
        use Panel::*;
        let tabs = |panels: &[Panel]| Layout::Tabs {
            tabs: panels.iter().copied().map(Layout::Panel).collect(),
            active: 0,
        };
        match self {
            Self::Animate => {
                let views = Layout::Row(vec![
                    (0.183, tabs(&[Pack, Poses, History])),
                    (0.817, tabs(&[PlayerView, OrbitView, Text, Molang, Player])),
                ]);
                Layout::Row(vec![
                    (0.787, Layout::Column(vec![(0.695, views), (0.305, tabs(&[Timeline]))])),
                    (0.213, tabs(&[Inspector, Motion, Reshape, Problems])),
                ])
            }
            Self::Playtest => tabs(&[Playtest]),
            Self::Scenes => {
                let below = Layout::Row(vec![(0.62, tabs(&[Script])), (0.38, tabs(&[Console]))]);
                Layout::Row(vec![
                    (0.165, Layout::Column(vec![(0.5, tabs(&[Scene])), (0.5, tabs(&[Clips]))])),
                    (0.625, Layout::Column(vec![(0.6, tabs(&[SceneView])), (0.4, below)])),
                    (0.21, tabs(&[Object])),
                ])
            }
            Self::Items => Layout::Row(vec![
                (0.205, tabs(&[Items])),
                (0.57, tabs(&[ItemView, Sheet])),
                (0.225, tabs(&[Tuning, Problems, History])),
            ]),
            Self::Rules => Layout::Row(vec![
                (0.2, tabs(&[Stack, Groups])),
                (
                    0.57,
                    Layout::Column(vec![(0.66, tabs(&[RuleTable, Text])), (0.34, tabs(&[Why]))]),
                ),
                (0.23, tabs(&[Rule, Problems, History])),
            ]),
        }
    }
}

impl Layout {
    /// This layout with each panel that it lacks, such as one from a later release, as a tab.
    pub(crate) fn completed(mut self, workspace: Workspace) -> Self {
        let present = self.panels();
        let mut missing = workspace.first_layout().panels();
        missing.retain(|panel| !present.contains(panel));
        if !missing.is_empty() {
            self.add_tabs(missing.into_iter().map(Self::Panel));
        }
        self
    }

    fn panels(&self) -> Vec<Panel> {
        match self {
            Self::Panel(panel) => vec![*panel],
            Self::Tabs { tabs, .. } => tabs.iter().flat_map(Self::panels).collect(),
            Self::Row(parts) | Self::Column(parts) => {
                parts.iter().flat_map(|(_, part)| part.panels()).collect()
            }
        }
    }

    fn add_tabs(&mut self, added: impl Iterator<Item = Self>) {
        match self {
            Self::Tabs { tabs, .. } => tabs.extend(added),
            Self::Row(parts) | Self::Column(parts) if !parts.is_empty() => {
                let last = parts.len() - 1;
                parts[last].1.add_tabs(added);
            }
            _ => {
                *self = Self::Tabs {
                    tabs: std::iter::once(self.clone()).chain(added).collect(),
                    active: 0,
                }
            }
        }
    }
}
