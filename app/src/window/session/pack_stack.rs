//! The open pack among the other packs of its stack, and what the check has found there.

use std::path::PathBuf;
use std::sync::Arc;

use haymaker_core::Version;
use haymaker_core::check::{Finding, check};
use haymaker_core::edit::{Document, StateId};
use haymaker_core::look::Catalog;
use haymaker_core::pack::Pack;
use haymaker_core::problem::Severity;
use haymaker_core::stack::{Level, Stack};

/// The packs that are loaded along with the open one. They are only read.
#[derive(Clone, Default)]
pub(crate) struct OtherPacks {
    /// The highest first.
    pub(crate) packs: Vec<(PathBuf, Pack)>,
    /// How many of them are above the open pack.
    pub(crate) level: Level,
}

/// The whole stack at one point of the open pack's history.
pub(crate) struct PackStack {
    pub(crate) stack: Arc<Stack>,
    /// That of the open pack.
    pub(crate) level: Level,
    pub(crate) state: StateId,
}

/// The open pack's problems, the gravest first.
pub(crate) struct CheckResult {
    pub(crate) packs: Arc<PackStack>,
    pub(crate) findings: Vec<Finding>,
}

impl OtherPacks {
    /// The path of the pack at each level; the open pack has `None`.
    pub(crate) fn order(&self) -> Vec<Option<PathBuf>> {
        let mut order: Vec<_> = self.packs.iter().map(|(path, _)| Some(path.clone())).collect();
        order.insert(self.level, None);
        order
    }
}

impl PackStack {
    pub(super) fn new(
        document: &Document,
        other_packs: &OtherPacks,
        (version, catalog): (Version, &Arc<Catalog>),
    ) -> Arc<Self> {
        let mut packs: Vec<_> = other_packs.packs.iter().map(|(_, pack)| pack.clone()).collect();
        packs.insert(other_packs.level, document.pack().clone());
        let stack = Arc::new(Stack::new(packs, version).in_game(catalog));
        Arc::new(Self { stack, level: other_packs.level, state: document.state() })
    }

    pub(crate) fn pack(&self) -> &Pack {
        &self.stack.packs()[self.level]
    }
}

impl CheckResult {
    pub(crate) fn of(packs: Arc<PackStack>) -> Self {
        Self { findings: check(&packs.stack, packs.level), packs }
    }

    pub(crate) fn of_severity(&self, severity: Severity) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(move |finding| finding.problem.code.severity() == severity)
    }

    /// The errors and the warnings.
    pub(crate) fn serious(&self) -> impl Iterator<Item = &Finding> {
        self.of_severity(Severity::Error).chain(self.of_severity(Severity::Warning))
    }
}
