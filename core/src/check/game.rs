//! What the real game has to say about a pack: in its log, and by the order of its packs.
//!
//! The mod's wording is not known, so a line counts if it has one of the pack's paths or clips in it.

use std::collections::{HashMap, HashSet};

use super::{Finding, Place};
use crate::edit::Selection;
use crate::pack::{Pack, PackPath, Variant};
use crate::problem::Code;
use crate::stack::{Level, Stack};

/// Minecraft writes this whenever it loads its packs.
const RELOAD: &str = "Reloading ResourceManager";
const MOST_LINES: usize = 200;
const LONGEST_LINE: usize = 400;

pub fn not_enabled(name: &str) -> Finding {
    let message = format!("switch `{name}` on in the game, under Options > Resource Packs");
    Finding::of_file("options.txt", Code::NotEnabled, message)
}

fn of_clip(code: Code, message: String, (file, name): (&PackPath, &str)) -> Finding {
    let leads_to = Some(Place::Clip(file.clone(), name.to_owned(), Selection::default()));
    Finding {
        clip: Some(name.to_owned()),
        leads_to,
        ..Finding::of_file(file.as_str(), code, message)
    }
}

/// The clips and rules of one pack that a higher one takes the place of.
pub fn check_order(stack: &Stack, level: Level) -> Vec<Finding> {
    let advice =
        |other: Level| format!("`{}` has one too; move this pack above it", stack.name_of(other));
    let clips = stack.packs()[level].loaded().filter_map(|(file, entry)| {
        let winner = stack.copies(entry.name()).first().filter(|it| it.level < level)?;
        let message = format!("the clip `{}` is hidden, as {}", entry.name(), advice(winner.level));
        Some(of_clip(Code::HiddenInGame, message, (file, entry.name())))
    });
    let rules = stack.all_entries().filter(|it| it.level == level).filter_map(|entry| {
        let (other, _) = entry.overridden_by.as_ref().filter(|it| it.0 < level)?;
        let message = format!(
            "the `{}` rule for {} is hidden, as {}",
            entry.rule.action,
            entry.rule.target.name(),
            advice(*other)
        );
        let leads_to = Some(Place::Rule(entry.file.clone(), Box::new(entry.rule.clone())));
        Some(Finding {
            leads_to,
            ..Finding::of_file(entry.file.as_str(), Code::HiddenInGame, message)
        })
    });
    clips.chain(rules).collect()
}

/// Each file under the names that a log may have for it: its path, its id, and a sound's event.
fn files_by_name(pack: &Pack) -> HashMap<String, &PackPath> {
    let mut names = HashMap::new();
    for path in pack.paths() {
        let Some((space, rest)) =
            path.as_str().strip_prefix("assets/").and_then(|it| it.split_once('/'))
        else {
            continue;
        };
        let event = path.sound_name().map(|it| Variant::of_sound(it).id);
        let spellings = [path.to_string(), format!("{space}:{rest}")]
            .into_iter()
            .chain(rest.contains('/').then(|| rest.to_owned()));
        names.extend(spellings.chain(event).map(|it| (it, path)));
    }
    names
}

/// The bytes of the line that a message such as Gson's names.
fn line_named(message: &str, text: &[u8]) -> Option<std::ops::Range<usize>> {
    let number: usize = message
        .split_once(" line ")?
        .1
        .split(|it: char| !it.is_ascii_digit())
        .next()?
        .parse()
        .ok()?;
    let mut lengths = text.split_inclusive(|it| *it == b'\n').map(<[u8]>::len);
    let start = lengths.by_ref().take(number.checked_sub(1)?).sum();
    Some(start..start + lengths.next()?.saturating_sub(1))
}

/// The lines about a pack since the game last loaded its packs.
pub fn check_log(pack: &Pack, log: &str) -> Vec<Finding> {
    let (files, mut seen) = (files_by_name(pack), HashSet::new());
    let latest =
        log.rfind(RELOAD).map_or(log, |at| log[at..].split_once('\n').unwrap_or_default().1);
    let finding = |entry: &str| {
        // An exception on the next line has the cause.
        let mut lines = entry.lines();
        let (head, said) =
            lines.next()?.split_once("]:").or_else(|| entry.lines().next()?.rsplit_once(']'))?;
        let said = [said.trim()]
            .into_iter()
            .chain(lines.next().map(str::trim))
            .collect::<Vec<_>>()
            .join(" ");
        let code = if ["/INFO", "/DEBUG"].iter().any(|it| head.contains(it)) {
            Code::GameRemark
        } else {
            Code::GameWarning
        };
        let is_of_the_mod = [head, &said].iter().any(|it| it.to_lowercase().contains("punchy"));
        let words = said
            .split(|it: char| !it.is_alphanumeric() && !"_-./:".contains(it))
            .map(|it| it.trim_end_matches(['.', ':']));
        let file = words.clone().find_map(|it| files.get(it).copied());
        let clip = words.filter(|_| is_of_the_mod).find_map(|it| pack.find(it));
        let message = String::from_iter(said.chars().take(LONGEST_LINE));
        if said.contains("[CHAT]")
            || (file.is_none() && clip.is_none())
            || !seen.insert(message.clone())
        {
            return None;
        }
        let text = file.and_then(|it| {
            pack.text_files().any(|other| other == it).then(|| pack.read(it).ok().flatten())?
        });
        let line = text.as_ref().and_then(|it| line_named(&said, it));
        Some(match clip.filter(|_| line.is_none()) {
            Some((file, entry)) => of_clip(code, message, (file, entry.name())),
            None => {
                let leads_to = file
                    .filter(|_| text.is_some())
                    .map(|it| Place::Text(it.clone(), line.unwrap_or_default()));
                Finding { leads_to, ..Finding::of_file(file?.as_str(), code, message) }
            }
        })
    };
    latest.split("\n[").filter_map(finding).take(MOST_LINES).collect()
}
