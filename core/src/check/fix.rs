//! Fixes. A safe one neither invents a value nor chooses between two meanings.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::{Finding, check};
use crate::clip::ClipId;
use crate::edit::{Document, EditError, Transaction};
use crate::json::{Node, quote};
use crate::pack::{Pack, PackPath};
use crate::stack::{Level, Stack};
use crate::{Progress, Version};

/// Mending one thing can bring another to light, but only a few layers deep.
const MAX_ROUNDS: usize = 12;

type Edit = dyn Fn(&mut Transaction<'_>) -> Result<(), EditError> + Send + Sync;

/// One way to mend a problem.
#[derive(Clone)]
pub struct Fix {
    label: String,
    is_safe: bool,
    /// Stretches of the finding's file, and their new text.
    replacements: Vec<(Range<usize>, String)>,
    edit: Option<Arc<Edit>>,
}

/// What applying all safe fixes comes to.
#[derive(Debug)]
pub struct Fixed {
    /// The pack with them.
    pub pack: Pack,
    /// The problems that they mend.
    pub mended: Vec<Finding>,
    /// The problems that are left.
    pub left: Vec<Finding>,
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
        Self { edit: Some(Arc::new(edit)), ..Self::replacing(label, Vec::new()) }
    }

    pub(super) fn editing_clip(
        label: impl Into<String>,
        name: &str,
        edit: impl Fn(&mut Transaction<'_>, ClipId) -> Result<(), EditError> + Send + Sync + 'static,
    ) -> Self {
        let name = name.to_owned();
        Self::editing(label, move |transaction| {
            let id = transaction.pack().find(&name).ok_or(EditError::NoClip)?.1.id();
            edit(transaction, id)
        })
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

impl Finding {
    /// The pack that it was found in, with one of its fixes.
    pub fn fixed(&self, pack: &Pack, fix: &Fix, version: Version) -> Result<Pack, EditError> {
        let mut document = Document::new(pack.clone(), version);
        document.edit("Fix", |edit| {
            replace_text(edit, &[(self, fix)])?;
            fix.edit.as_ref().map_or(Ok(()), |change| change(edit))
        })?;
        Ok(document.pack().clone())
    }
}

/// All the findings are in one file. Its syntax is mended too, as they were found behind that.
fn replace_text(edit: &mut Transaction<'_>, fixes: &[(&Finding, &Fix)]) -> Result<(), EditError> {
    let Some((sheet, _)) = fixes.iter().find_map(|(finding, _)| finding.source.as_ref()) else {
        return Ok(());
    };
    if edit.pack().read(&sheet.path).ok().flatten().as_ref() != Some(&sheet.written) {
        return Err(EditError::Outdated);
    }
    let replacements = fixes.iter().flat_map(|(_, fix)| &fix.replacements);
    let replacements = replacements.map(|(range, text)| (range.clone(), text.as_str())).collect();
    if let Some(document) = sheet.document() {
        edit.set_content(&sheet.path, Some(document.with_replaced(replacements)));
    }
    Ok(())
}

/// Applies safe fixes to one pack of a stack until there are none, so a second run changes nothing.
pub fn fix_all(stack: &Stack, level: Level, progress: &Progress) -> Fixed {
    let mut packs = stack.packs().to_vec();
    let (mut mended, mut left) = (Vec::new(), check(stack, level));
    for _ in (0..MAX_ROUNDS).take_while(|_| !progress.is_cancelled()) {
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for (finding, fix) in left.iter().filter_map(|it| Some((it, it.safe_fix()?))) {
            by_file.entry(&finding.file).or_default().push((finding, fix));
        }
        let mut document = Document::new(packs[level].clone(), stack.version());
        // Text goes first, while the files are still where they were found.
        by_file.retain(|_, fixes| document.edit("Fix", |edit| replace_text(edit, fixes)).is_ok());
        let mut outcomes = HashMap::new();
        for (finding, fix) in
            by_file.into_values().flatten().take_while(|_| !progress.is_cancelled())
        {
            // One that fails is found again, and stays among those that are left.
            let make = |edit: &Arc<Edit>| {
                *outcomes
                    .entry(Arc::as_ptr(edit).cast::<()>())
                    .or_insert_with(|| document.edit("Fix", |it| edit(it)).is_ok())
            };
            if fix.edit.as_ref().is_none_or(make) {
                mended.push(finding.clone());
            }
        }
        if document.position() == 0 {
            break;
        }
        packs[level] = document.pack().clone();
        left = check(&Stack::new(packs.clone(), stack.version()), level);
    }
    Fixed { pack: packs.swap_remove(level), mended, left }
}
