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
    pub(crate) const ALL: [Self; 8] = [
        Self::Pack,
        Self::Poses,
        Self::PlayerView,
        Self::OrbitView,
        Self::Timeline,
        Self::Inspector,
        Self::Problems,
        Self::History,
    ];

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Pack => "Pack",
            Self::Poses => "Poses",
            Self::PlayerView => "Player view",
            Self::OrbitView => "Orbit view",
            Self::Timeline => "Timeline",
            Self::Inspector => "Inspector",
            Self::Problems => "Problems",
            Self::History => "History",
        }
    }
}

impl Default for Layout {
    fn default() -> Self {
        let tabs = |panels: &[Panel]| Self::Tabs {
            tabs: panels.iter().copied().map(Self::Panel).collect(),
            active: 0,
        };
        let views = Self::Row(vec![
            (0.195, tabs(&[Panel::Pack, Panel::Poses])),
            (0.47, tabs(&[Panel::PlayerView])),
            (0.335, tabs(&[Panel::OrbitView])),
        ]);
        Self::Row(vec![
            (0.795, Self::Column(vec![(0.53, views), (0.47, tabs(&[Panel::Timeline]))])),
            (0.205, tabs(&[Panel::Inspector, Panel::Problems, Panel::History])),
        ])
    }
}

impl Layout {
    /// This layout with each panel that it lacks, such as one from a later release, as a tab.
    pub(crate) fn completed(mut self) -> Self {
        let missing: Vec<_> = Panel::ALL.into_iter().filter(|&panel| !self.has(panel)).collect();
        if !missing.is_empty() {
            self.add_tabs(missing.into_iter().map(Self::Panel));
        }
        self
    }

    fn has(&self, wanted: Panel) -> bool {
        match self {
            Self::Panel(panel) => *panel == wanted,
            Self::Tabs { tabs, .. } => tabs.iter().any(|tab| tab.has(wanted)),
            Self::Row(parts) | Self::Column(parts) => {
                parts.iter().any(|(_, part)| part.has(wanted))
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
