//! Fixes. A safe one neither invents a value nor chooses between two meanings.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::clip::ClipId;
use crate::edit::{EditError, Transaction};
use crate::json::{Node, quote};
use crate::pack::{Pack, PackPath};

/// It is given the file of its finding.
pub(super) type Edit = dyn Fn(&mut Transaction<'_>, &str) -> Result<(), EditError> + Send + Sync;

/// One way to mend a problem.
#[derive(Clone)]
pub struct Fix {
    label: String,
    is_safe: bool,
    /// Stretches of the finding's file, and their new text.
    pub(super) replacements: Vec<(Range<usize>, String)>,
    pub(super) edit: Option<Arc<Edit>>,
}

impl Fix {
    pub(super) fn replacing(
        label: impl Into<String>,
        replacements: Vec<(Range<usize>, String)>,
    ) -> Self {
        Self { label: label.into(), is_safe: false, replacements, edit: None }
    }

    /// Puts JSON in the place of a value.
    pub(super) fn writing(node: Node<'_>, json: impl Into<String>) -> Self {
        let json = json.into();
        Self::replacing(format!("write `{json}`"), vec![(node.range(), json)])
    }

    /// Puts text in the place of a value or a name.
    pub(super) fn spelling(node: Node<'_>, text: &str) -> Self {
        Self::replacing(format!("write `{text}`"), vec![(node.range(), quote(text))])
    }

    pub(super) fn editing(
        label: impl Into<String>,
        edit: impl Fn(&mut Transaction<'_>) -> Result<(), EditError> + Send + Sync + 'static,
    ) -> Self {
        Self { edit: Some(Arc::new(move |it, _| edit(it))), ..Self::replacing(label, Vec::new()) }
    }

    pub(super) fn editing_clip(
        label: impl Into<String>,
        name: &str,
        edit: impl Fn(&mut Transaction<'_>, ClipId) -> Result<(), EditError> + Send + Sync + 'static,
    ) -> Self {
        let name = name.to_owned();
        let edit: Arc<Edit> = Arc::new(move |transaction, file| {
            let found =
                PackPath::new(file).and_then(|file| transaction.pack().find_from(&file, &name));
            let id = found.ok_or(EditError::NoClip)?.1.id();
            edit(transaction, id)
        });
        Self { edit: Some(edit), ..Self::replacing(label, Vec::new()) }
    }

    /// `None` if another file is in the way.
    pub(super) fn moving(pack: &Pack, from: &PackPath, to: PackPath) -> Option<Self> {
        let (from, is_free) = (from.clone(), !pack.has_file(&to));
        is_free.then(|| {
            Self::editing(format!("move it to `{to}`"), move |edit| edit.move_file(&from, &to))
        })
    }

    pub(super) fn safe(self) -> Self {
        self.safe_if(true)
    }

    pub(super) fn safe_if(self, is_safe: bool) -> Self {
        Self { is_safe, ..self }
    }

    /// What it does, as an order: "add the missing comma".
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Whether it can be applied unseen.
    pub fn is_safe(&self) -> bool {
        self.is_safe
    }
}

impl fmt::Debug for Fix {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Fix").field("label", &self.label).finish_non_exhaustive()
    }
}
