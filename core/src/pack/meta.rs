//! `pack.mcmeta`. Minecraft has changed how it states versions twice, and newer releases refuse a
//! file whose old and new fields disagree.

use std::sync::Arc;

use super::FACTS;
use crate::json::{Document, Draft, Grammar, Kind, Node};
use crate::problem::{Code, Problem};

/// The last format that is stated with `supported_formats`.
const LAST_OLD_FORMAT: u32 = 64;

/// A file that every supported game version loads.
pub(crate) fn new(description: &str) -> Vec<u8> {
    with_all_formats(&Document::empty_object(), description)
}

/// The file, with its formats widened if they leave out a supported game version.
pub(crate) fn widened(bytes: Arc<[u8]>, description: &str) -> Result<Arc<[u8]>, Problem> {
    mended(bytes, description, |formats| formats.are_accepted() && formats.cover_all())
}

/// The file, with its formats rewritten only if Minecraft would refuse them.
pub(crate) fn made_valid(bytes: Arc<[u8]>, description: &str) -> Result<Arc<[u8]>, Problem> {
    mended(bytes, description, Formats::are_accepted)
}

fn mended(
    bytes: Arc<[u8]>,
    description: &str,
    is_fine: impl Fn(&Formats) -> bool,
) -> Result<Arc<[u8]>, Problem> {
    let document = parse_settings(&bytes)?;
    let pack = document.root().get("pack");
    if pack.is_some_and(|pack| is_fine(&Formats::of(pack)) && pack.get("description").is_some()) {
        return Ok(bytes);
    }
    Ok(with_all_formats(&document, description).into())
}

/// Parses one of Minecraft's own files, which are strict JSON with an object at the top.
pub(super) fn parse_settings(bytes: &Arc<[u8]>) -> Result<Document, Problem> {
    let document = Document::parse(Arc::clone(bytes), Grammar::Strict)
        .map_err(|error| Problem::of_syntax(bytes, error))?;
    if !document.root().is_object() {
        return Err(Problem::of_file(Code::TopNotObject, "the file is not an object"));
    }
    Ok(document)
}

fn with_all_formats(document: &Document, description: &str) -> Vec<u8> {
    let stated = document.root().get("pack").and_then(|pack| Formats::of(pack).max);
    let (oldest, newest) = (FACTS.oldest_format, FACTS.newest_format.max(stated.unwrap_or(0)));
    let mut root = Draft::Kept(document.root());
    let pack = root.as_object().member("pack").as_object();
    if pack.position("description").is_none() {
        *pack.member("description") = Draft::text(description);
    }
    *pack.member("pack_format") = Draft::literal(oldest);
    *pack.member("supported_formats") =
        Draft::list([oldest, newest].map(Draft::literal)).on_one_line();
    *pack.member("min_format") = Draft::literal(oldest);
    *pack.member("max_format") = Draft::literal(newest);
    document.print(&root)
}

/// The major numbers in the four format fields.
struct Formats {
    single: Option<u32>,
    supported: Option<(u32, u32)>,
    min: Option<u32>,
    max: Option<u32>,
}

impl Formats {
    fn of(pack: Node<'_>) -> Self {
        let major = |node: Node<'_>| Some(node.items().next().unwrap_or(node).number()? as u32);
        let supported = pack.get("supported_formats").and_then(|node| {
            let (low, high) = match node.kind() {
                Kind::Object => (node.get("min_inclusive")?, node.get("max_inclusive")?),
                Kind::Array => (node.items().next()?, node.items().nth(1)?),
                _ => (node, node),
            };
            major(low).zip(major(high))
        });
        let [single, min, max] =
            ["pack_format", "min_format", "max_format"].map(|name| pack.get(name).and_then(major));
        Self { single, supported, min, max }
    }

    /// Whether Minecraft 1.21.9 and later accept them.
    fn are_accepted(&self) -> bool {
        let single_is_in = |low: u32, high: u32| {
            self.single
                .is_some_and(|single| (low.max(FACTS.oldest_format)..=high).contains(&single))
        };
        match (self.min, self.max, self.supported) {
            (None, None, None) => self.single.is_some_and(|single| single <= LAST_OLD_FORMAT),
            (None, None, Some((low, high))) => high <= LAST_OLD_FORMAT && single_is_in(low, high),
            (Some(min), Some(max), None) => {
                (LAST_OLD_FORMAT + 1..=max).contains(&min)
                    && (self.single.is_none() || single_is_in(min, max))
            }
            (Some(min), Some(max), Some((low, high))) => {
                min <= LAST_OLD_FORMAT
                    && low == min
                    && (high == max || high == LAST_OLD_FORMAT)
                    && single_is_in(min, max)
            }
            _ => false,
        }
    }

    fn cover_all(&self) -> bool {
        // 1.20.1 reads nothing but `pack_format`.
        self.single == Some(FACTS.oldest_format) && self.max >= Some(FACTS.newest_format)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_accepted(fields: &str) -> bool {
        let document = parse_settings(&format!("{{{fields}}}").as_bytes().into()).unwrap();
        Formats::of(document.root()).are_accepted()
    }

    #[test]
    fn a_new_file_covers_every_version() {
        let value: serde_json::Value = serde_json::from_slice(&new("My \"pack\"")).unwrap();
        let expected = serde_json::json!({"pack": {
            "description": "My \"pack\"", "pack_format": 15, "supported_formats": [15, 97],
            "min_format": 15, "max_format": 97,
        }});
        assert_eq!(value, expected);
    }

    #[test]
    fn formats_are_judged_as_minecraft_judges_them() {
        let accepted = [
            r#""pack_format": 34"#,
            r#""min_format": 97, "max_format": [97, 1]"#,
            r#""pack_format": 15, "supported_formats": [15, 64], "min_format": 15, "max_format": 97"#,
        ];
        let refused = [
            "",
            r#""pack_format": 75"#,
            r#""min_format": 97"#,
            r#""min_format": 97, "max_format": 88"#,
            r#""min_format": 69, "max_format": 97, "supported_formats": [69, 97]"#,
            r#""pack_format": 15, "min_format": 15, "max_format": 97"#,
            r#""pack_format": 34, "supported_formats": [34, 97], "min_format": 15, "max_format": 97"#,
            r#""pack_format": 8, "supported_formats": [8, 64]"#,
        ];
        assert!(accepted.into_iter().all(is_accepted));
        assert_eq!(refused.into_iter().find(|fields| is_accepted(fields)), None);
    }
}
