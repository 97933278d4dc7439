//! Applying one fix, or all that are safe.

use super::fix::Edit;
use super::{Finding, Fix, check};
use crate::edit::{Document, EditError, Transaction};
use crate::pack::Pack;
use crate::stack::{Level, Stack};
use crate::{Progress, Version};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// Mending one thing can bring another to light, but only a few layers deep.
const MAX_ROUNDS: usize = 12;

/// What applying all safe fixes comes to.
#[derive(Debug)]
pub struct Fixed {
    /// The pack with them.
    pub pack: Pack,
    pub mended: Vec<Finding>,
    pub left: Vec<Finding>,
}

impl Finding {
    /// The pack that it was found in, with one of its fixes.
    pub fn fixed(&self, pack: &Pack, fix: &Fix, version: Version) -> Result<Pack, EditError> {
        let mut document = Document::new(pack.clone(), version);
        document.edit("Fix", |edit| {
            replace_text(edit, &[(self, fix)])?;
            fix.edit.as_ref().map_or(Ok(()), |change| change(edit, &self.file))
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
                    .or_insert_with(|| document.edit("Fix", |it| edit(it, &finding.file)).is_ok())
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
