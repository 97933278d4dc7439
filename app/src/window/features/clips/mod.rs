//! The pack's clips: the tree, and making, naming and mirroring them.

mod continuing;
mod pack_tree;
mod prompts;
mod templates;

pub(crate) use continuing::Continuing;
pub(crate) use pack_tree::PackTree;
pub(crate) use prompts::{new_clip, rename_clip};
pub(crate) use templates::TemplateDialog;
