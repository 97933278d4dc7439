//! What is remembered about one pack, outside it: where it is exported to, and its stack.

use std::path::{Path, PathBuf};

use haymaker_core::export::{Receipt, Request};
use serde::{Deserialize, Serialize};

use crate::window::base::{Notice, stored};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PackNotes {
    version: u32,
    /// What its exports are called, which is the name that the game lists.
    pub(crate) name: Option<String>,
    pub(crate) export: Option<ExportOrder>,
    /// The other packs of its stack, the highest first.
    pub(crate) stack: Vec<PathBuf>,
    /// How many of those are above it.
    pub(crate) level: usize,
    /// What a later release has added.
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

/// What to export, and where to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ExportOrder {
    pub(crate) path: PathBuf,
    /// Only this clip, not the whole pack.
    pub(crate) clip: Option<String>,
    /// What is to play that clip: a target as the command line writes it, and a type.
    pub(crate) rule: Option<(String, String)>,
    pub(crate) takes_rules: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) replaces: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) include: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) exclude: Vec<String>,
    pub(crate) receipt: Receipt,
}

impl Default for PackNotes {
    fn default() -> Self {
        Self {
            version: VERSION,
            name: None,
            export: None,
            stack: Vec::new(),
            level: 0,
            unknown: serde_json::Map::new(),
        }
    }
}

impl PackNotes {
    pub(crate) fn load(path: &Path) -> (Self, Option<Notice>) {
        stored::load(path, "This pack's export settings")
    }
    /// The path of the pack at each level of its stack; this pack has `None`.
    pub(crate) fn order(&self) -> Vec<Option<PathBuf>> {
        let mut order: Vec<_> = self.stack.iter().cloned().map(Some).collect();
        order.insert(self.level.min(order.len()), None);
        order
    }
}

impl ExportOrder {
    pub(crate) fn request(&self) -> Request {
        let mut request = Request::default();
        request.clip.clone_from(&self.clip);
        request.rule =
            self.rule.as_ref().and_then(|(target, it)| Some((target.parse().ok()?, it.clone())));
        (request.takes_rules, request.receipt) = (self.takes_rules, self.receipt.clone());
        (request.replaces, request.include, request.exclude) =
            (self.replaces, self.include.clone(), self.exclude.clone());
        request
    }
}
