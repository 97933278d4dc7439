//! Sounds: the cues in clips, the files, and the events that join the two.

use std::collections::HashSet;
use std::io::Cursor;

use super::clip_fixes::extending;
use super::report::Report;
use super::survey::{Survey, legal_name};
use super::{Finding, Fix, tokens};
use crate::clip::{Clip, Lane};
use crate::json::{Kind, Node};
use crate::pack::path::is_legal_character;
use crate::pack::rules::read::trimmed_text;
use crate::pack::rules::schema::read_number;
use crate::pack::{Pack, PackPath, slug};
use crate::problem::Code;
use crate::{Time, token};

fn is_built_in(name: &str) -> bool {
    Pack::built_in_sounds().iter().any(|known| known == name)
}

fn has_file(name: &str, survey: &Survey<'_>) -> bool {
    is_built_in(name) || survey.stack.packs().iter().any(|pack| pack.sound(name).is_some())
}

pub(super) fn check_cues(
    report: &mut Report<'_>,
    node: Node<'_>,
    clip: &Clip,
    survey: &Survey<'_>,
) {
    for cue in node.get(Lane::Sounds.member_name()).map(Node::members).unwrap_or_default() {
        let value = cue.value.get("effect").unwrap_or(cue.value);
        let Some(name) = value.text().and_then(|_| trimmed_text(value)) else {
            if matches!(cue.value.kind(), Kind::Array | Kind::Object) {
                let message = "a sound is a name, or an object with the name in `effect`";
                report.at(Code::IgnoredMarker, cue.value, message);
            }
            continue;
        };
        let legal = legal_name(&name);
        if !name.chars().all(is_legal_character)
            || (name.ends_with(".ogg") && !has_file(&name, survey))
        {
            let message = format!("`{name}` may have only a-z 0-9 _ - . and no `.ogg`");
            let fix = Fix::spelling(value, &legal).safe_if(has_file(&legal, survey));
            report.at(Code::BadSoundName, value, message).offer([fix]);
        } else if is_missing(&name, survey) {
            let near = survey.sounds().closest(&name);
            report
                .at(Code::MissingSound, value, absence(&name))
                .offer(near.map(|near| Fix::spelling(value, near)));
        }
        let time = Time::parse(&cue.name())
            .filter(|&time| time > clip.length() && clip.length() > Time::ZERO);
        if let Some(time) = time {
            let message =
                format!("`{name}` is at {time} s, and the clip ends at {} s", clip.length());
            report.at(Code::MarkerPastEnd, cue.label, message).offer([extending(clip, time)]);
        }
    }
    for word in tokens::words(node) {
        // The pet mod brings the sounds of its own tokens.
        let name = token::cued_sound(&word.text).filter(|_| word.text.starts_with("play_sound_"));
        if let Some(name) = name.filter(|name| is_missing(name, survey)) {
            report.within(Code::MissingSound, word.span.clone(), absence(name));
        }
    }
}

/// Loose clip files have nowhere to keep a sound.
fn is_missing(name: &str, survey: &Survey<'_>) -> bool {
    !survey.pack.is_loose() && !has_file(name, survey)
}

fn absence(name: &str) -> String {
    format!("there is no `{}{name}.ogg`", PackPath::sound_folder())
}

/// Why the game cannot play a file, if it cannot.
pub(super) fn check_content(path: &PackPath, survey: &Survey<'_>) -> Option<Finding> {
    let finding = |code, message: String| Some(Finding::of_file(path.as_str(), code, message));
    let bytes = survey.pack.read(path).ok().flatten().unwrap_or_default();
    let head = &bytes[..bytes.len().min(512)];
    if !head.starts_with(b"OggS") || !head.windows(7).any(|mark| mark == b"\x01vorbis") {
        return finding(Code::NotVorbis, "it is not Ogg Vorbis, whatever its name says".to_owned());
    }
    let (mut reader, mut is_whole) = (ogg::PacketReader::new(Cursor::new(&bytes)), false);
    while !is_whole {
        let Ok(Some(packet)) = reader.read_packet() else {
            return finding(Code::UnplayableSound, "the file is damaged or cut short".to_owned());
        };
        // The count follows the version in Vorbis's first header.
        let channels = packet.data.strip_prefix(b"\x01vorbis").and_then(|header| header.get(4));
        if let Some(count) =
            channels.filter(|count| packet.first_in_stream() && !matches!(count, 1 | 2))
        {
            let message =
                format!("it has {count} channels; drop it on the Sounds lane to mix it down");
            return finding(Code::UnplayableSound, message);
        }
        is_whole = packet.last_in_stream();
    }
    None
}

/// The files in the folder that the game takes sounds from.
pub(super) fn check_files(survey: &Survey<'_>) -> Vec<Finding> {
    let (mut found, mut undefined) = (Vec::new(), Vec::new());
    let finding = |name: &str, code, message: &str| {
        Finding::of_file(&format!("{}{name}.ogg", PackPath::sound_folder()), code, message)
    };
    for name in survey.pack.sound_names().filter(|name| !is_built_in(name)) {
        let events = || survey.events.iter().flatten();
        let has_event = events().any(|events| events.has_event(name));
        if !survey.cued_sounds.contains(name) {
            if has_event || !events().any(|events| events.mentions_file(name)) {
                found.push(finding(name, Code::UnusedSound, "no clip cues this sound"));
            }
        } else if !has_event && survey.events.iter().all(Option::is_some) {
            undefined.push(name.to_owned());
        }
    }
    // One fix for them all, as each edit prints the whole file.
    let names = undefined.clone();
    let label = if undefined.len() > 1 { "add all the missing events" } else { "add the event" };
    let fix = Fix::editing(label, move |edit| edit.define_sounds(&names)).safe();
    for name in undefined {
        let message =
            format!("`{}` has no event `animationssounds/{name}`", PackPath::sound_events());
        found.push_mut(finding(&name, Code::SoundWithoutEvent, &message)).offer([fix.clone()]);
    }
    found
}

pub(super) fn check_events(report: &mut Report<'_>, root: Node<'_>, survey: &Survey<'_>) {
    if !root.is_object() {
        let message = format!("the file is {}, not an object", root.kind().describe());
        report.at(Code::TopNotObject, root, message);
    }
    let names: HashSet<_> = root.written_members().map(|event| event.name()).collect();
    for event in root.members() {
        let name = event.name();
        if !name.split('/').all(|part| part.chars().all(is_legal_character)) {
            let legal = name
                .rsplit(':')
                .next()
                .unwrap_or(&name)
                .split('/')
                .map(slug)
                .collect::<Vec<_>>()
                .join("/");
            let fix = Fix::spelling(event.label, &legal).safe_if(!names.contains(&*legal));
            report
                .at(
                    Code::BadSoundEvent,
                    event.label,
                    format!("`{name}` may have only a-z 0-9 _ - . /"),
                )
                .offer([fix]);
        }
        let sounds = event.value.get("sounds");
        if !event.value.is_object() || sounds.is_some_and(|list| list.kind() != Kind::Array) {
            let message = "an event is an object with a list called `sounds`";
            report.at(Code::BadSoundEvent, event.value, message);
        } else if sounds.into_iter().flat_map(Node::items).next().is_none()
            && event.value.get("replace").is_none()
        {
            let message = format!("the event `{name}` lists no sound");
            report.at(Code::MissingSound, event.label, message);
        }
        for sound in sounds.into_iter().flat_map(Node::items) {
            check_event_sound(report, sound, survey);
        }
    }
}

fn check_event_sound(report: &mut Report<'_>, sound: Node<'_>, survey: &Survey<'_>) {
    for field in ["volume", "pitch", "weight"] {
        if let Some(value) =
            sound.get(field).filter(|&value| read_number(value).is_none_or(|it| it <= 0.0))
        {
            report.at(Code::BadSoundEvent, value, format!("`{field}` has to be a number above 0"));
        }
    }
    let file = sound.get("name").unwrap_or(sound);
    let Some(text) = file.text() else {
        report.at(Code::BadSoundEvent, sound, "a sound is a name, or an object with a `name`");
        return;
    };
    let path = PackPath::of_sound_id(&text);
    let is_there = |path: &PackPath| {
        path.sound_name().is_some_and(|name| has_file(name, survey))
            || survey.stack.packs().iter().any(|pack| pack.has_file(path))
    };
    if sound.get("type").and_then(Node::text).is_some_and(|kind| kind == "event")
        || path.as_ref().is_some_and(is_there)
    {
        return;
    }
    let legal = legal_name(&text);
    let own = has_file(&legal, survey)
        .then(|| Fix::spelling(file, &format!("punchy:animationssounds/{legal}")));
    let own = own.map(|fix| fix.safe_if(text.contains("animationssounds/")));
    let Some(path) = path else {
        let message = format!("`{text}` may have only a-z 0-9 _ - . / and one `:`");
        report.at(Code::BadSoundName, file, message).offer(own);
        return;
    };
    let can_be_elsewhere = match text.split_once(':').unwrap_or(("minecraft", &text)) {
        (_, name) if name.contains("animationssounds/") => false,
        // All of Minecraft's own sounds are in folders.
        ("minecraft", name) => name.contains('/') && !name.ends_with(".ogg"),
        (namespace, _) => namespace != "punchy",
    };
    // A cue of it is reported where it stands.
    let is_cued = path.sound_name().is_some_and(|name| survey.cued_sounds.contains(name));
    if !can_be_elsewhere && (own.is_some() || !is_cued) {
        report
            .at(Code::MissingSound, file, format!("`{text}` leads to `{path}`, which is not there"))
            .offer(own);
    }
}
