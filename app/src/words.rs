//! Numbers and names as the window and the command line write them.

use std::collections::BTreeMap;
use std::time::SystemTime;

use haymaker_core::bake::{BlendDifference, Difference, Tolerance};
use haymaker_core::check::Finding;
use haymaker_core::clip::{Ease, Effect, HandleKind, Mode};
use haymaker_core::export::Export;
use haymaker_core::import::Imported;
use haymaker_core::pack::{Target, is_reserved_name};
use haymaker_core::playback::{ActionType, Held};
use haymaker_core::skeleton::{Channel, TrackId};

/// `1 key`, `2 keys`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The first few of some names, and how many more there are.
pub(crate) fn some_of(names: &[&str], most: usize) -> String {
    match names.split_at_checked(most) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

/// `3 files added, 1 removed`.
pub(crate) fn changes(export: &Export) -> String {
    let counts =
        export.changes().map(|paths| paths.len()).into_iter().zip(["added", "changed", "removed"]);
    let parts =
        counts.filter(|(number, _)| *number > 0).enumerate().map(|(index, (number, verb))| {
            if index == 0 {
                format!("{} {verb}", count(number, "file"))
            } else {
                format!("{number} {verb}")
            }
        });
    let text = Vec::from_iter(parts).join(", ");
    if text.is_empty() { "nothing to change".to_owned() } else { text }
}

/// What the export of a pack or a clip file of this name is called.
pub(crate) fn export_name(name: &str) -> String {
    folder_name(name.trim_end_matches(".json").trim_end_matches(".animation"))
}

/// A name without what some file system refuses, or would read as a path.
pub(crate) fn folder_name(name: &str) -> String {
    let is_refused = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
    let name = name.replace(is_refused, "_").trim_matches([' ', '.']).to_owned();
    if is_reserved_name(&name) { format!("_{name}") } else { name }
}

/// A number with at most this many decimals, and no zeros at its end.
pub(crate) fn decimal(number: f64, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    let text = if decimals == 0 { &text } else { text.trim_end_matches('0').trim_end_matches('.') };
    if text == "-0" { "0" } else { text }.to_owned()
}

pub(crate) fn channel(channel: Channel) -> &'static str {
    match channel {
        Channel::Rotation => "Rotation",
        Channel::Position => "Position",
        Channel::Scale => "Scale",
        Channel::Visible => "Visible",
    }
}

pub(crate) const AXES: [&str; 3] = ["X", "Y", "Z"];

pub(crate) fn track(id: TrackId) -> String {
    format!("{} {}", id.bone.name(), id.channel.name())
}

pub(crate) fn mode(mode: Mode) -> &'static str {
    match mode {
        Mode::Linear => "Linear",
        Mode::CatmullRom => "Smooth",
        Mode::SphericalLinear => "Arc",
        Mode::SphericalSquad => "Smooth arc",
    }
}

/// Such as "Back, out".
pub(crate) fn ease(ease: Option<Ease>) -> String {
    let word = match ease {
        None => return "No ease".to_owned(),
        Some(Ease::Steps(steps)) => return count(steps.into(), "step"),
        Some(Ease::Gecko(easing, _)) => {
            return format!("{} (GeckoLib)", self::ease(Some(Ease::Curve(easing))));
        }
        Some(ease) => ease.word(),
    };
    let directions = [("easeInOut", "in and out"), ("easeIn", "in"), ("easeOut", "out")];
    let named = |(prefix, direction)| Some(format!("{}, {direction}", word.strip_prefix(prefix)?));
    directions.into_iter().find_map(named).unwrap_or_else(|| "Hold until the next key".to_owned())
}

/// A size in a channel's own unit.
pub(crate) fn amount(channel: Channel, size: f32) -> String {
    match channel {
        Channel::Rotation => format!("{}°", decimal(size.into(), 1)),
        Channel::Position => format!("{} units", decimal(size.into(), 2)),
        _ => decimal(size.into(), 3),
    }
}

pub(crate) fn percent(share: f32) -> String {
    format!("{:.0}%", (share * 100.0).round() + 0.0)
}

pub(crate) fn effect(effect: &Effect) -> &'static str {
    match effect {
        Effect::Wave { .. } => "Wave",
        Effect::Shake { .. } => "Shake",
        Effect::Lag { .. } => "Lag",
        Effect::Pivot { .. } => "Pivot",
        Effect::Spin(spin) if spin.turns == 0 => "Direct turn",
        Effect::Spin(_) => "Spin",
        Effect::Pose { .. } => "Pose layer",
        Effect::Lean { .. } => "Camera",
        Effect::GripLock(_) => "Grip lock",
        Effect::Handover(_) => "Pass",
        Effect::ItemLock(_) => "Item lock",
        Effect::Taken { .. } => "Passed item",
        Effect::Toss { .. } => "Toss",
    }
}

/// Says which imported clips did not get their own names, if any.
pub(crate) fn renamed(clips: &[Imported]) -> Option<String> {
    let renamed = clips.iter().filter(|clip| clip.name != clip.wanted);
    let pairs: Vec<_> = renamed.map(|clip| format!("{} as {}", clip.wanted, clip.name)).collect();
    (!pairs.is_empty()).then(|| {
        format!("Some names were taken, so these came in with a number: {}", pairs.join(", "))
    })
}

pub(crate) fn handles(kind: Option<HandleKind>) -> &'static str {
    match kind {
        None => "No handles",
        Some(HandleKind::Automatic) => "Automatic",
        Some(HandleKind::Flat) => "Flat",
        Some(HandleKind::Aligned) => "Aligned",
        Some(_) => "Free",
    }
}

/// The part of a difference that is largest for its tolerance, and when it is.
pub(crate) fn difference(difference: &Difference) -> String {
    let sizes =
        [(difference.angle, "°"), (difference.distance, " units"), (difference.scale, " in scale")];
    let share =
        |(channel, (size, _)): &(Channel, (f32, _))| size / Tolerance::default().of(*channel);
    match Channel::ALL.into_iter().zip(sizes).max_by(|a, b| share(a).total_cmp(&share(b))) {
        Some(largest @ (_, (size, unit))) if share(&largest) >= 0.01 => {
            let size = decimal(size.into(), if size < 1.0 { 4 } else { 1 });
            format!("{size}{unit} at {} s", decimal(difference.at.as_f64(), 3))
        }
        _ => "nothing".to_owned(),
    }
}

/// How a converted clip differs in the game's blends, if that is past the tolerance.
pub(crate) fn blends(blends: BlendDifference, tolerance: Tolerance) -> Option<String> {
    let parts = [
        (blends.fading_in, "as it fades in over another clip"),
        (blends.returning, "on the way back to rest"),
    ];
    let parts = parts.into_iter().filter(|(angle, _)| *angle > tolerance.of(Channel::Rotation));
    let parts: Vec<_> =
        parts.map(|(angle, when)| format!("{} {when}", amount(Channel::Rotation, angle))).collect();
    (!parts.is_empty()).then(|| parts.join(", and "))
}

pub(crate) fn parse_tolerance(text: &str) -> Result<Tolerance, String> {
    let degrees = text.trim().trim_end_matches('°').replace(',', ".").parse().ok();
    degrees
        .and_then(Tolerance::from_degrees)
        .ok_or_else(|| "give degrees, from 0.005 to 45".to_owned())
}

pub(crate) fn target(target: &Target) -> String {
    match target {
        Target::Tag(id) => format!("#{id}"),
        Target::Variant { id, renamed, model_data } => {
            let marks: Vec<_> =
                [renamed, model_data].into_iter().flatten().map(String::as_str).collect();
            format!("{id} ({})", marks.join(", "))
        }
        Target::Default => "Any item".to_owned(),
        other => other.name().to_owned(),
    }
}

/// `Attack, hit 2`.
pub(crate) fn action(action: &str, field: Option<&str>) -> String {
    let Some(known) = ActionType::named(action) else { return action.to_owned() };
    match known.fields.iter().find(|known| Some(known.name.as_str()) == field) {
        Some(field) => format!("{}, {}", known.label, field.label),
        None => known.label.clone(),
    }
}

/// `1 error, 2 warnings`; `None` if there is nothing to count.
pub(crate) fn tally<'a>(findings: impl Iterator<Item = &'a Finding>) -> Option<String> {
    let mut counts = BTreeMap::<_, usize>::new();
    findings.for_each(|finding| *counts.entry(finding.problem.code.severity()).or_default() += 1);
    let parts: Vec<_> =
        counts.into_iter().map(|(severity, number)| count(number, severity.name())).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// An error as a sentence starts.
pub(crate) fn sentence(message: impl std::fmt::Display) -> String {
    let message = message.to_string();
    let mut letters = message.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A message as the window shows it: a sentence, with quotation marks for backticks.
pub(crate) fn prose(message: impl std::fmt::Display) -> String {
    let mut quotes = ['“', '”'].into_iter().cycle();
    let mut quoted = |letter| if letter == '`' { quotes.next().unwrap_or(letter) } else { letter };
    sentence(message).chars().map(&mut quoted).collect()
}

/// `5 minutes ago`.
pub(crate) fn ago(time: SystemTime) -> String {
    let seconds = time.elapsed().unwrap_or_default().as_secs() as usize;
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute"), (1, "second")];
    let largest = units.into_iter().find(|(size, _)| seconds >= *size);
    largest.map_or("just now".to_owned(), |(size, unit)| count(seconds / size, unit) + " ago")
}

/// `Iron sword`.
pub(crate) fn item_in(catalog: &haymaker_core::look::Catalog, held: Option<&Held>) -> String {
    held.and_then(|it| catalog.name_of(it.id())).map_or_else(|| item(held), str::to_owned)
}

/// Where the game's own name for it is not known.
pub(crate) fn item(item: Option<&Held>) -> String {
    let name = |item: &Held| {
        sentence(item.id().rsplit([':', '/']).next().unwrap_or_default().replace('_', " "))
    };
    item.map_or("Empty hand".to_owned(), name)
}
