//! `pack.mcmeta`. Minecraft has changed how it states versions twice, and newer releases refuse a
//! file whose old and new fields disagree.

use std::borrow::Cow;
use std::sync::Arc;

use serde::Deserialize;

use super::{Blob, FACTS, Pack, PackPath, overlay};
use crate::json::{Container, Document, Draft, Grammar, Kind, Node};
use crate::problem::{Code, Problem};

/// The last format that is stated with `supported_formats`.
pub(crate) const LAST_OLD_FORMAT: u32 = 64;

/// The releases of Minecraft that share one format of resource pack.
#[derive(Debug, Deserialize)]
pub struct GameRelease {
    /// Such as `1.21 – 1.21.1`.
    pub name: String,
    /// The format's major number.
    pub format: u32,
}

/// What the game's list of packs shows of a pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct About {
    /// The words of its description, with any `§` colour codes.
    pub description: String,
    /// The oldest and the newest format that it is for.
    pub formats: (u32, u32),
}

impl GameRelease {
    /// Every release that Punchy! may run on, the oldest first.
    pub fn all() -> &'static [Self] {
        &FACTS.releases
    }
}

impl Pack {
    /// What its `pack.mcmeta` says. What that leaves out is as in a new pack.
    pub fn about(&self) -> About {
        let document = self.text(&PackPath::meta()).and_then(|text| parse_settings(&text).ok());
        let pack = document.as_ref().and_then(|document| document.root().get("pack"));
        About {
            description: pack
                .and_then(|pack| pack.get("description"))
                .map(words)
                .unwrap_or_default(),
            formats: pack.and_then(|pack| Formats::of(pack).range()).unwrap_or(all_formats()),
        }
    }

    /// Its `pack.png`.
    pub fn icon(&self) -> Option<Blob> {
        self.content(&PackPath::icon())
    }
}

/// The words of a text component.
fn words(node: Node<'_>) -> String {
    let parts = node.items().chain(["text", "extra"].into_iter().filter_map(|name| node.get(name)));
    node.scalar_text().map_or_else(|| parts.map(words).collect(), Into::into)
}

pub(crate) fn all_formats() -> (u32, u32) {
    (FACTS.oldest_format, FACTS.newest_format)
}

/// The text of a pack's file, changed in just those things in which it differs from `about`.
pub(crate) fn describing(pack: &Pack, about: &About) -> Result<Arc<[u8]>, Problem> {
    let text = pack.text(&PackPath::meta());
    let document = text.as_ref().map_or_else(|| Ok(Document::empty_object()), parse_settings)?;
    let (stated, present) = (document.root().get("pack"), pack.about());
    let mut root = Draft::Kept(document.root());
    let section = root.as_object().member("pack").as_object();
    if about.description != present.description || section.position("description").is_none() {
        *section.member("description") = Draft::text(&about.description);
    }
    if about.formats != present.formats || stated.is_none_or(|it| Formats::of(it).fault().is_some())
    {
        set_formats(section, about.formats);
    }
    Ok(document.print(&root).into())
}

fn set_formats(pack: &mut Container<'_>, (oldest, newest): (u32, u32)) {
    let (oldest, newest) =
        (oldest.max(FACTS.oldest_format), newest.max(oldest).max(FACTS.oldest_format));
    if oldest <= LAST_OLD_FORMAT {
        *pack.member("pack_format") = Draft::literal(oldest);
        *pack.member("supported_formats") =
            Draft::list([oldest, newest].map(Draft::literal)).on_one_line();
    } else {
        ["pack_format", "supported_formats"].into_iter().for_each(|name| pack.remove(name));
    }
    *pack.member("min_format") = Draft::literal(oldest);
    *pack.member("max_format") = Draft::literal(newest);
}

/// A new file, for a range of game versions.
pub(crate) fn new(description: &str, formats: (u32, u32)) -> Vec<u8> {
    let document = Document::empty_object();
    let mut root = Draft::Kept(document.root());
    let pack = root.as_object().member("pack").as_object();
    *pack.member("description") = Draft::text(description);
    set_formats(pack, formats);
    document.print(&root)
}

/// A file with the overlays of another, which replace those of the same folder.
pub(crate) fn with_overlays_of(text: &Arc<[u8]>, other: &Arc<[u8]>) -> Result<Arc<[u8]>, Problem> {
    let (document, other) = (parse_settings(text)?, parse_settings(other)?);
    let directory =
        |entry: Node<'_>| entry.get("directory").and_then(Node::text).map(Cow::into_owned);
    let mut root = Draft::Kept(document.root());
    for theirs in overlay::entries(other.root()) {
        if overlay::entries(document.root()).any(|ours| ours.means_same(theirs)) {
            continue;
        }
        let list = root.as_object().member("overlays").as_object().member("entries").as_list();
        match overlay::entries(document.root())
            .position(|ours| directory(ours) == directory(theirs))
        {
            Some(index) => list.entries[index].value = Draft::Kept(theirs),
            None => list.push(Draft::Kept(theirs)),
        }
    }
    Ok(document.print(&root).into())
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

/// The major numbers in the four format fields.
pub(crate) struct Formats {
    single: Option<u32>,
    supported: Option<(u32, u32)>,
    min: Option<u32>,
    max: Option<u32>,
}

impl Formats {
    pub(crate) fn of(pack: Node<'_>) -> Self {
        Self::read(pack, "supported_formats")
    }

    pub(crate) fn of_overlay(entry: Node<'_>) -> Self {
        Self { single: None, ..Self::read(entry, "formats") }
    }

    /// Why an overlay is used by no version of the game, or by fewer than it seems.
    pub(crate) fn overlay_fault(&self) -> Option<&'static str> {
        let ranges = [self.supported, self.min.zip(self.max)];
        match () {
            () if self.min.is_some() != self.max.is_some() => {
                Some("has only one of `min_format` and `max_format`")
            }
            () if ranges == [None; 2] => Some("has no range of formats"),
            () if ranges.iter().flatten().any(|(low, high)| low > high) => {
                Some("has its lowest format above its highest")
            }
            () => None,
        }
    }

    fn read(pack: Node<'_>, range_name: &str) -> Self {
        let major = |node: Node<'_>| Some(node.items().next().unwrap_or(node).number()? as u32);
        let supported = pack.get(range_name).and_then(|node| {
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

    /// The widest range that any of them states.
    pub(crate) fn range(&self) -> Option<(u32, u32)> {
        let (low, high) = self.supported.unzip();
        let stated = [self.single, low, high, self.min, self.max].into_iter().flatten();
        stated.clone().min().zip(stated.max())
    }

    /// Why Minecraft 1.21.9 and later refuse them.
    pub(crate) fn fault(&self) -> Option<&'static str> {
        let Self { single, supported, .. } = *self;
        let (low, high) = match (self.min, self.max) {
            (Some(min), Some(max)) => (min, max),
            (None, None) => match self.range() {
                None => return Some("no format is stated"),
                Some((_, high)) if high > LAST_OLD_FORMAT => {
                    return Some("a format above 64 needs `min_format` and `max_format`");
                }
                Some(_) => supported?,
            },
            _ => return Some("only one of `min_format` and `max_format` is there"),
        };
        let is_old = low <= LAST_OLD_FORMAT;
        let faults = [
            (low > high, "the lowest format is above the highest"),
            (
                !is_old && supported.is_some(),
                "with `min_format` above 64, `supported_formats` may not be there",
            ),
            (
                is_old && single.zip(supported).is_none(),
                "a range that starts at 64 or below needs both `pack_format` and `supported_formats`",
            ),
            (
                supported.is_some_and(|(start, end)| {
                    start != low || ![high, LAST_OLD_FORMAT].contains(&end)
                }),
                "`supported_formats` has to start at `min_format`, and end at `max_format` or 64",
            ),
            (
                single.is_some_and(|it| !(low.max(FACTS.oldest_format)..=high).contains(&it)),
                "`pack_format` is outside the range, or below 15",
            ),
        ];
        faults.into_iter().find(|(holds, _)| *holds).map(|(_, fault)| fault)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_accepted(fields: &str) -> bool {
        let document = parse_settings(&format!("{{{fields}}}").as_bytes().into()).unwrap();
        Formats::of(document.root()).fault().is_none()
    }

    #[test]
    fn a_new_file_covers_every_version() {
        let value: serde_json::Value =
            serde_json::from_slice(&new("My \"pack\"", all_formats())).unwrap();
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
