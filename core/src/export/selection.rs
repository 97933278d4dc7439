//! Which files of a pack an export takes.

use glob::{MatchOptions, Pattern};

use super::{ExportError, Request};
use crate::pack::{Pack, PackPath};

/// A pack with only what is to be exported.
pub(super) struct Selection {
    pub(super) pack: Pack,
    pub(super) left_out: Vec<PackPath>,
    pub(super) warnings: Vec<String>,
}

/// The pattern that matches a path, whatever characters it has, and nothing else.
pub fn pattern_for(path: &PackPath) -> String {
    format!("/{}", Pattern::escape(path.as_str()))
}

/// As in `.gitignore`: one with no slash matches a name at any depth, and a folder stands for all in it.
struct Glob<'a> {
    text: &'a str,
    pattern: Pattern,
    is_anchored: bool,
}

impl<'a> Glob<'a> {
    fn all(texts: &'a [String]) -> Result<Vec<Self>, ExportError> {
        let parse = |text: &'a String| {
            let plain = text.replace('\\', "/");
            let plain = plain.trim().trim_end_matches('/');
            let pattern = Pattern::new(plain.trim_start_matches("./").trim_start_matches('/'))
                .map_err(|error| ExportError::BadPattern(text.clone(), error.msg))?;
            Ok(Self { text, pattern, is_anchored: plain.contains('/') })
        };
        texts.iter().map(parse).collect()
    }

    fn matches(&self, path: &PackPath) -> bool {
        let options = MatchOptions {
            case_sensitive: false,
            require_literal_separator: true,
            ..MatchOptions::new()
        };
        let (path, fits) = (path.as_str(), |text: &str| self.pattern.matches_with(text, options));
        if self.is_anchored {
            fits(path) || path.match_indices('/').any(|(end, _)| fits(&path[..end]))
        } else {
            path.split('/').any(fits)
        }
    }
}

impl Selection {
    pub(super) fn of(source: &Pack, request: &Request) -> Result<Self, ExportError> {
        let (include, exclude) = (Glob::all(&request.include)?, Glob::all(&request.exclude)?);
        let idle = include
            .iter()
            .chain(&exclude)
            .filter(|glob| !source.paths().any(|path| glob.matches(path)));
        let warnings =
            idle.map(|glob| format!("no file of the pack matches `{}`", glob.text)).collect();
        let is_left_out = |path: &&PackPath| {
            let is_in = |globs: &[Glob<'_>]| globs.iter().any(|glob| glob.matches(path));
            is_in(&exclude) || !(source.is_published(path) || is_in(&include))
        };
        let mut left_out: Vec<_> = source.paths().filter(is_left_out).cloned().collect();
        left_out.sort();
        let mut pack = source.clone();
        left_out.iter().for_each(|path| drop(pack.swap_file(path, None)));
        pack.remarks.retain(|(file, _)| {
            PackPath::new(file).is_none_or(|it| left_out.binary_search(&it).is_err())
        });
        Ok(Self { pack, left_out, warnings })
    }
}
