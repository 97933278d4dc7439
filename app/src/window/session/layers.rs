//! The open pack among the other packs of its stack, and what the check has found there.

use std::path::PathBuf;
use std::sync::Arc;

use haymaker_core::Version;
use haymaker_core::check::{Finding, check};
use haymaker_core::edit::{Document, StateId};
use haymaker_core::pack::Pack;
use haymaker_core::problem::Severity;
use haymaker_core::stack::{Level, Stack};

/// The packs that are loaded along with the open one. They are only read.
#[derive(Clone, Default)]
pub(crate) struct Neighbours {
    /// The highest first.
    pub(crate) packs: Vec<(PathBuf, Pack)>,
    /// How many of them are above the open pack.
    pub(crate) level: Level,
}

/// The whole stack at one point of the open pack's history.
pub(crate) struct Layers {
    pub(crate) stack: Arc<Stack>,
    /// That of the open pack.
    pub(crate) level: Level,
    pub(crate) state: StateId,
}

/// The open pack's problems, the gravest first.
pub(crate) struct Audit {
    pub(crate) layers: Arc<Layers>,
    pub(crate) findings: Vec<Finding>,
}

impl Neighbours {
    /// The path of the pack at each level; the open pack has `None`.
    pub(crate) fn order(&self) -> Vec<Option<PathBuf>> {
        let mut order: Vec<_> = self.packs.iter().map(|(path, _)| Some(path.clone())).collect();
        order.insert(self.level, None);
        order
    }
}

impl Layers {
    pub(super) fn new(document: &Document, neighbours: &Neighbours, version: Version) -> Arc<Self> {
        let mut packs: Vec<_> = neighbours.packs.iter().map(|(_, pack)| pack.clone()).collect();
        packs.insert(neighbours.level, document.pack().clone());
        let stack = Arc::new(Stack::new(packs, version));
        Arc::new(Self { stack, level: neighbours.level, state: document.state() })
    }

    pub(crate) fn pack(&self) -> &Pack {
        &self.stack.packs()[self.level]
    }
}

impl Audit {
    pub(crate) fn of(layers: Arc<Layers>) -> Self {
        Self { findings: check(&layers.stack, layers.level), layers }
    }

    pub(crate) fn of_severity(&self, severity: Severity) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(move |finding| finding.problem.code.severity() == severity)
    }

    /// The errors and the warnings.
    pub(crate) fn serious(&self) -> impl Iterator<Item = &Finding> {
        self.of_severity(Severity::Error).chain(self.of_severity(Severity::Warning))
    }
}
