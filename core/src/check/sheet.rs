//! One file as the check sees it.

use std::sync::Arc;

use crate::clip::{ClipFile, Format};
use crate::json::{Document, Grammar, Mended, Node, SyntaxError, look_alikes};
use crate::pack::{Identity, Pack, PackPath, Role, RuleFile};

/// A file's text. If that does not parse but can be mended, the mended text is what is checked, so
/// that one missing comma does not hide every other problem.
#[derive(Debug)]
pub(super) struct Sheet {
    pub(super) path: PackPath,
    pub(super) written: Arc<[u8]>,
    pub(super) error: Option<SyntaxError>,
    pub(super) mended: Option<Mended>,
    parsed: Option<Arc<Document>>,
    pub(super) content: Content,
}

#[derive(Debug)]
pub(super) enum Content {
    Clips(ClipFile),
    Rules(RuleFile),
    /// `pack.mcmeta` or `sounds.json`.
    Settings,
    /// Of model parts.
    Definition,
    StrayDefinition,
    /// It looks like a file of this role, but is not where the game looks for one.
    Stray(Role),
    Unknown,
}

impl Sheet {
    /// `None` for a file that is none of Punchy's business.
    pub(super) fn open(pack: &Pack, path: &PackPath) -> Option<Self> {
        let role = pack.role_of(path);
        let clips = pack.clip_files.get(path).map(ClipFile::as_saved);
        let written = match &clips {
            Some(file) => file.bytes_as_read(),
            None if !pack.concerns_punchy(path) => return None,
            None => pack.read(path).ok()??,
        };
        let grammar = if role == Role::Settings { Grammar::Strict } else { Grammar::Lenient };
        let known = clips.as_ref().and_then(ClipFile::document).cloned();
        let parsed =
            known.map_or_else(|| Document::parse(Arc::clone(&written), grammar).map(Arc::new), Ok);
        let needs_mending = parsed.is_err() || !look_alikes(&written).is_empty();
        let mended = needs_mending.then(|| Mended::of(&written, grammar)).flatten();
        let (error, parsed) = (parsed.as_ref().err().cloned(), parsed.ok());
        let mut sheet =
            Self { path: path.clone(), written, error, mended, parsed, content: Content::Unknown };

        sheet.content = match (pack.identify(path, &sheet.written, sheet.root()), sheet.document())
        {
            (Identity::StrayDefinition, _) => Content::StrayDefinition,
            (Identity::Stray(role), _) => Content::Stray(role),
            (_, None) => Content::Unknown,
            (Identity::InPlace(Role::Definition), _) => Content::Definition,
            (Identity::InPlace(role @ (Role::Clips | Role::ItemClips)), Some(document)) => {
                let format = if role == Role::Clips { &Format::PUNCHY } else { &Format::PARTS };
                let mended = || ClipFile::read_as(Arc::clone(document.bytes()), format);
                Content::Clips(clips.filter(|_| sheet.mended.is_none()).unwrap_or_else(mended))
            }
            (Identity::InPlace(Role::Rules), Some(document)) => {
                Content::Rules(RuleFile::read_regardless(document))
            }
            (Identity::InPlace(_), _) => Content::Settings,
        };
        Some(sheet)
    }

    pub(super) fn document(&self) -> Option<&Arc<Document>> {
        self.mended.as_ref().map(|mended| &mended.document).or(self.parsed.as_ref())
    }

    pub(super) fn root(&self) -> Option<Node<'_>> {
        self.document().map(|document| document.root())
    }
}
