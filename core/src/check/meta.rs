//! `pack.mcmeta`.

use super::Fix;
use super::report::Report;
use crate::json::{Kind, Node};
use crate::pack::meta::{Formats, LAST_OLD_FORMAT, all_formats};
use crate::pack::overlay;
use crate::problem::Code;

pub(super) fn check(report: &mut Report<'_>, root: Node<'_>) {
    let rewriting = |label: &str| {
        Fix::editing(label, |edit| {
            let about = edit.pack().about();
            edit.set_about(&about)
        })
    };
    let Some(pack) = root.get("pack").filter(|pack| pack.is_object()) else {
        report
            .at(Code::BadPackMeta, root, "there is no `pack` object")
            .offer(root.is_object().then(|| rewriting("add one for every game version")));
        return;
    };
    if pack.get("description").is_none() {
        report
            .at(Code::BadPackMeta, pack, "`pack` has no `description`")
            .offer([rewriting("add an empty one")]);
    }
    let formats = Formats::of(pack);
    let fields = ["min_format", "supported_formats", "pack_format", "max_format"];
    let place = fields.into_iter().find_map(|name| pack.get(name)).unwrap_or(pack);
    let (oldest, _) = all_formats();
    match (formats.fault(), formats.range()) {
        (Some(fault), range) => {
            let (low, high) = range.unwrap_or(all_formats());
            let label = format!(
                "state the formats {} to {} in every field",
                low.max(oldest),
                high.max(oldest)
            );
            // One number alone can be meant in only one way.
            let is_plain = fields.iter().filter(|name| pack.get(name).is_some()).count() == 1
                && pack.get("pack_format").is_some();
            report
                .at(Code::BadPackFormat, place, fault)
                .offer([rewriting(&label).safe_if(is_plain && pack.get("description").is_some())]);
        }
        (None, Some((_, high))) if high < oldest => {
            let message = format!("the format {high} is older than Minecraft 1.20.1");
            report.at(Code::OldPackFormat, place, message);
        }
        (None, _) => {}
    }
    let has_list =
        |section: &Node<'_>| section.get("entries").is_some_and(|it| it.kind() == Kind::Array);
    if let Some(section) = root.get("overlays").filter(|section| !has_list(section)) {
        let message = "`overlays` is an object with a list called `entries`";
        report.at(Code::BadOverlay, section, message);
    }
    check_overlays(report, &Vec::from_iter(overlay::entries(root)));
}

fn check_overlays(report: &mut Report<'_>, overlays: &[Node<'_>]) {
    let reaches_down = |entry: &Node<'_>| {
        let lowest = entry.get("min_format").or(entry.get("formats"));
        let lowest = lowest.map(|it| it.get("min_inclusive").or(it.items().next()).unwrap_or(it));
        lowest.and_then(Node::number).is_some_and(|format| format <= LAST_OLD_FORMAT as f32)
    };
    let needs_formats = overlays.iter().any(reaches_down);
    for &entry in overlays {
        let is_legal = |name: &str| {
            !name.is_empty()
                && name.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_.".contains(&it))
        };
        if !entry.get("directory").and_then(Node::text).is_some_and(|name| is_legal(&name)) {
            let message =
                "an overlay's `directory` may have only letters, digits, `-`, `_` and `.`";
            report.at(Code::BadPackMeta, entry.get("directory").unwrap_or(entry), message);
        }
        if let Some(fault) = Formats::of_overlay(entry).overlay_fault() {
            report.at(Code::BadOverlay, entry, format!("this overlay {fault}"));
        }
        match entry.get("formats") {
            None if needs_formats => drop(report.at(
                Code::BadPackFormat,
                entry,
                "as one overlay reaches down to format 64, each needs `formats`",
            )),
            Some(formats) if !needs_formats => drop(report.at(
                Code::BadPackFormat,
                formats,
                "as no overlay reaches down to format 64, none may have `formats`",
            )),
            _ => {}
        }
    }
}
