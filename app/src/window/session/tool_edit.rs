//! An edit that a feature defines for itself.

use std::sync::Arc;

use haymaker_core::clip::{Clip, ClipId};
use haymaker_core::edit::{EditError, Transaction};
use haymaker_core::pack::{FileWrite, Setting};

use super::edit::{Edit, Edited};
use super::focus::Focus;

/// About how long the text of a key is.
pub(crate) const BYTES_PER_KEY: usize = 30;

type Apply = dyn Fn(&mut Transaction<'_>, &mut Focus) -> Edited + Send + Sync;

#[derive(Clone)]
pub(crate) struct ToolEdit {
    pub(super) label: &'static str,
    pub(super) apply: Arc<Apply>,
    /// About how many keys it works on, unless it is all those of the open clip.
    pub(super) size: Option<usize>,
    /// Whether the views show the old motion while it is previewed.
    pub(super) has_ghost: bool,
}

impl PartialEq for ToolEdit {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.apply, &other.apply)
    }
}

impl Edit {
    pub(crate) fn with_focus(
        label: &'static str,
        apply: impl Fn(&mut Transaction<'_>, &mut Focus) -> Edited + Send + Sync + 'static,
    ) -> Self {
        Self::Tool(ToolEdit { label, apply: Arc::new(apply), size: None, has_ghost: false })
    }

    /// Of the open clip.
    pub(crate) fn of_clip(
        label: &'static str,
        apply: impl Fn(&mut Transaction<'_>, ClipId) -> Edited + Send + Sync + 'static,
    ) -> Self {
        Self::with_focus(label, move |edit, focus| {
            let id = focus.clip.ok_or(EditError::NoClip)?;
            refuse_linked(edit, id).and_then(|()| apply(edit, id))
        })
    }

    /// `apply` is given the clip that is open, and returns the one to open.
    pub(crate) fn opening(
        label: &'static str,
        apply: impl Fn(&mut Transaction<'_>, Option<ClipId>) -> Edited<Option<ClipId>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self::with_focus(label, move |edit, focus| apply(edit, focus.clip).map(|id| focus.open(id)))
    }

    /// Of rules, sounds or names, which takes no time.
    pub(crate) fn of_pack(
        label: &'static str,
        apply: impl Fn(&mut Transaction<'_>) -> Edited + Send + Sync + 'static,
    ) -> Self {
        Self::of_size(label, 0, apply)
    }

    /// Of what rule files set for targets beside their lists.
    pub(crate) fn of_settings(label: &'static str, settings: Vec<Setting>) -> Self {
        Self::of_pack(label, move |edit| edit.set_values(&settings))
    }

    pub(crate) fn of_size(
        label: &'static str,
        keys: usize,
        apply: impl Fn(&mut Transaction<'_>) -> Edited + Send + Sync + 'static,
    ) -> Self {
        Self::with_focus(label, move |edit, _| apply(edit)).sized(keys)
    }

    /// Says about how many keys it works on.
    pub(crate) fn sized(self, keys: usize) -> Self {
        match self {
            Self::Tool(tool) => Self::Tool(ToolEdit { size: Some(keys), ..tool }),
            other => other,
        }
    }

    /// For one that is slow however few the keys are.
    pub(crate) fn into_job(self) -> Self {
        self.sized(usize::MAX)
    }

    pub(crate) fn with_ghost(self) -> Self {
        match self {
            Self::Tool(tool) => Self::Tool(ToolEdit { has_ghost: true, ..tool }),
            other => other,
        }
    }

    pub(crate) fn of_files(label: &'static str, writes: Arc<[FileWrite]>) -> Self {
        let bytes: usize = writes.iter().filter_map(|write| Some(write.new.as_ref()?.len())).sum();
        Self::of_size(label, bytes / BYTES_PER_KEY, move |edit| {
            edit.write_files(&writes);
            Ok(())
        })
    }
}

/// A linked copy changes only with its original.
pub(crate) fn refuse_linked(edit: &Transaction<'_>, id: ClipId) -> Edited {
    let original = edit.pack().clip(id).and_then(Clip::original);
    original.map_or(Ok(()), |original| Err(EditError::Linked(original.to_owned())))
}
