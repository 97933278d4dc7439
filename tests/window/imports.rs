//! Imports between the window's folders run one way.

use std::path::Path;

/// Each may use those before it.
const LAYERS: [&str; 6] = ["base", "session", "host", "widgets", "features", "editor"];

/// The folders below `window` that each path in a file's text leads to.
fn imports<'a>(folders: &[&'a str], is_mod: bool, text: &'a str) -> Vec<Vec<&'a str>> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
    let resolve = |path: &'a str| {
        if let Some(rest) = path.strip_prefix("crate::window::") {
            return Some(rest.split("::").collect());
        }
        let ups = path.split("::").take_while(|part| *part == "super").count();
        let kept = (folders.len() + usize::from(!is_mod)).saturating_sub(ups).min(folders.len());
        (ups > 0)
            .then(|| folders[..kept].iter().copied().chain(path.split("::").skip(ups)).collect())
    };
    words.filter(|word| word.contains("::")).filter_map(resolve).collect()
}

fn is_allowed(from: &[&str], to: &[&str]) -> bool {
    let rank = |path: &[&str]| LAYERS.iter().position(|layer| Some(layer) == path.first());
    match (from, to) {
        (["features", own, ..], ["features", other, ..]) => own == other,
        _ => rank(to).is_some() && rank(to) <= rank(from),
    }
}

#[test]
fn a_folder_uses_only_those_below_it_and_a_feature_no_other() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/window");
    let files = walkdir::WalkDir::new(&root).min_depth(2).into_iter().flatten();
    let mut count = 0;
    for file in files.filter(|entry| entry.file_type().is_file()) {
        let path = file.path().strip_prefix(&root).unwrap();
        let folders: Vec<_> =
            path.parent().unwrap().iter().map(|it| it.to_str().unwrap()).collect();
        let text = std::fs::read_to_string(file.path()).unwrap();
        for import in imports(&folders, path.ends_with("mod.rs"), &text) {
            assert!(is_allowed(&folders, &import), "{} uses {}", path.display(), import.join("::"));
            count += 1;
        }
    }
    assert!(count > 300, "only {count} imports were found");
}

#[test]
fn every_way_to_name_another_folder_is_caught() {
    let own = ["features", "timeline"];
    for (text, is_mod) in [
        ("use crate::window::features::rules::Rules;", false),
        ("use crate::window::{base, editor};", false),
        ("crate::window::editor::run()", false),
        ("super::super::rules::show()", false),
        ("use super::{rules, sounds};", true),
    ] {
        assert!(!imports(&own, is_mod, text).iter().all(|it| is_allowed(&own, it)), "{text}");
    }
}
