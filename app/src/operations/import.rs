//! Adding the clips of another tool's file to a pack.

use haymaker_core::edit::{Document, EditError};
use haymaker_core::import::{Import, ImportOptions, Imported};
use haymaker_core::pack::Pack;
use haymaker_core::{Progress, Version};

/// Returns the pack with the clips, and what each is called there.
pub(crate) fn import_into(
    pack: Pack,
    import: &Import,
    options: &ImportOptions,
    version: Version,
    progress: &Progress,
) -> Result<(Pack, Vec<Imported>), EditError> {
    let mut document = Document::new(pack, version).stopped_by(progress);
    let added = document.edit("Import", |edit| import.add_to(edit, options))?;
    Ok((document.pack().clone(), added))
}
