//! What an export wrote, so that the next one to the same place can tell what has happened since.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::pack::{FileWrite, Pack, PackPath, fingerprint};

/// The files that exports have left in one place. It is stored, so its form never changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Receipt(BTreeMap<String, Written>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Written {
    hash: String,
    /// Whether the file was not there before, and so holds nothing but what was exported.
    is_own: bool,
}

fn hash(bytes: &[u8]) -> String {
    format!("{:016x}", fingerprint(bytes))
}

impl Receipt {
    /// The files that were made by exports and that nobody has touched. They are written afresh, so
    /// that a clip or a rule which has been deleted since goes from the destination too.
    pub(super) fn own_files(&self, destination: &Pack) -> Vec<PackPath> {
        let is_untouched = |path: &&PackPath| {
            let written = self.0.get(path.as_str()).filter(|written| written.is_own);
            written.is_some_and(|it| {
                destination.read(path).is_ok_and(|now| now.is_some_and(|now| hash(&now) == it.hash))
            })
        };
        destination.paths().filter(is_untouched).cloned().collect()
    }

    /// Whether a write would replace what was changed, or remove what was added, after an export.
    pub(super) fn is_overtaken(&self, write: &FileWrite) -> bool {
        match (self.0.get(write.path.as_str()), &write.old) {
            (Some(written), Some(old)) => written.hash != hash(old),
            (None, _) => write.new.is_none() && !self.0.is_empty(),
            (Some(_), None) => false,
        }
    }

    pub(super) fn after(&self, writes: &[FileWrite]) -> Self {
        let mut receipt = self.clone();
        for write in writes {
            let was_own = receipt.0.remove(write.path.as_str()).is_some_and(|it| it.is_own);
            let is_own = write.old.is_none() || (was_own && !self.is_overtaken(write));
            let written = write.new.as_ref().map(|new| Written { hash: hash(new), is_own });
            receipt.0.extend(written.map(|written| (write.path.to_string(), written)));
        }
        receipt
    }
}
