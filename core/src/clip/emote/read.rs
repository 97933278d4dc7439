//! An Emote file as a whole: what both kinds share, and an Animation's settings.

use std::cell::RefCell;
use std::sync::Arc;

use super::field::Field;
use super::{Emote, MOST_TICKS, events, nodes, sequence, time_of, tracks};
use crate::clip::{Clip, Lane, LoopMode, Marker};
use crate::json::Node;
use crate::molang::{Dialect, Programs};
use crate::problem::{Code, Findings};
use crate::token;

const MOST_BYTES: usize = 8 << 20;
const STOP_CONDITIONS: [&str; 6] =
    ["jump", "submerge", "ride", "damage", "attack", "game_mode_change"];

pub(crate) fn is_emote(root: Node<'_>) -> bool {
    root.get("schema_version").is_some() && root.get("animations").is_none()
}

/// By the text alone, which may not parse.
pub(crate) fn is_emote_text(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(bytes).contains("\"schema_version\"")
}

/// Reads all that can be read. The mod loads the file only if no error was reported.
pub(crate) fn clip(node: Node<'_>) -> (Clip, Findings) {
    let findings = RefCell::default();
    let name = node
        .get("id")
        .and_then(Node::text)
        .filter(|id| !id.trim().is_empty())
        .unwrap_or("emote".into());
    let mut clip = Clip { format: &crate::clip::Format::EMOTE, ..Clip::blank(name.trim()) };
    clip.set_skeleton(Arc::default());
    // Its numbers are then taken as they are, with no short way and no rest pose of the arms.
    clip.change_effects(|effects| effects.push(token::V2.to_owned()));
    let root = Field::root(node, &findings);
    match root.need("schema_version") {
        Some(version) if version.node.number() == Some(4.0) => {
            clip.emote = Some(Arc::new(file(&root, &mut clip)))
        }
        Some(version) => {
            let found = String::from_utf8_lossy(version.node.source());
            let message = format!("is {found}, and Haymaker opens only schema 4");
            version.report(Code::UnsupportedSchema, message);
        }
        None => {}
    }
    let mut findings = findings.into_inner();
    if !findings.has_errors() {
        crate::clip::punchy::source::read(node, &mut clip, &mut findings);
    }
    (clip, findings)
}

fn file(root: &Field<'_>, clip: &mut Clip) -> Emote {
    root.ensure(root.node.source().len() <= MOST_BYTES, "is larger than 8 MiB");
    root.need("id").and_then(|id| id.id());
    root.late("target_minecraft_version").and_then(|version| version.text());
    let (mut emote, metadata, settings) =
        (Emote::default(), root.need("metadata"), root.need("settings"));
    if let Some(metadata) = metadata {
        emote.title = metadata.need("name").and_then(|it| it.filled_text()).unwrap_or_default();
        emote.description =
            metadata.need("description").and_then(|it| it.text()).unwrap_or_default();
    }
    if let Some(settings) = &settings {
        emote.cooldown = settings.need("cooldown").and_then(|it| it.ticks()).unwrap_or_default();
        settings.need("player").and_then(|it| player(&it));
    }
    match root.need("type").and_then(|it| it.one_of(&["animation", "sequence"])) {
        Some("sequence") => sequence::read(root, &mut emote),
        Some(_) => drop(animation(root, settings.as_ref(), clip, &mut emote)),
        None => {}
    }
    emote
}

fn player(player: &Field<'_>) -> Option<f32> {
    player.need("hidden").and_then(|it| it.flag());
    let conditions = player.need("stop_conditions")?;
    for name in STOP_CONDITIONS {
        conditions.need(name).and_then(|it| it.flag());
    }
    conditions.need("movement_distance")?.number(0.0, f32::MAX)
}

fn playback(settings: &Field<'_>, emote: &mut Emote) -> Option<LoopMode> {
    settings.need("standalone").and_then(|it| it.flag());
    settings.get("rotation_deadzone").and_then(|it| it.number(0.0, 180.0));
    settings.late("display_interpolation").and_then(|it| it.ticks());
    let playback = settings.need("playback")?;
    let mode = playback.need("mode")?.one_of(&["once", "hold", "loop", "server_sync"])?;
    let loop_mode = match mode {
        "once" => LoopMode::Once,
        "hold" => LoopMode::Hold,
        _ => LoopMode::Loop,
    };
    emote.mode = mode.to_owned();
    if let Some(delay) = playback.get("loop_delay") {
        emote.loop_delay = delay.ticks()?;
        let message = "has to be 0 unless the Animation loops";
        delay.ensure(emote.loop_delay == 0 || loop_mode == LoopMode::Loop, message);
    }
    Some(loop_mode)
}

fn animation(
    root: &Field<'_>,
    settings: Option<&Field<'_>>,
    clip: &mut Clip,
    emote: &mut Emote,
) -> Option<()> {
    clip.loop_mode = settings.and_then(|it| playback(it, emote)).unwrap_or_default();
    let mut programs = Programs::default();
    if let Some(molang) = root
        .get("molang")
        .filter(|it| it.ensure(it.node.is_object(), "has to be an object").is_some())
    {
        [programs.initialize, programs.tick] =
            ["initialize", "tick"].map(|name| molang.get(name)?.molang(Dialect::Program));
        if let Some(tick) = molang.get("tick").filter(|_| emote.mode == "server_sync") {
            let message = "is not allowed with server_sync, which can be joined at any time";
            tick.report(Code::BadEmoteMolang, message);
        }
    }
    emote.nodes = root.need("nodes").map(|it| nodes::read(&it)).unwrap_or_default();
    let timeline = root.need("timeline")?;
    let duration = timeline.need("duration").and_then(|field| {
        field.some_ticks().filter(|&ticks| {
            field.ensure(ticks <= MOST_TICKS, "cannot be more than 12,000 ticks").is_some()
        })
    });
    let duration = duration.unwrap_or(MOST_TICKS);
    clip.length = time_of(duration);
    emote.events = timeline
        .get("events")
        .map(|it| events::read(&it, &emote.nodes, duration))
        .unwrap_or_default();
    let timed = emote.events.iter().filter_map(|it| {
        Some(Marker { time: time_of(it.tick?), text: it.commands.first()?.clone() })
    });
    clip.change_markers(Lane::Events, |markers| markers.extend(timed));
    tracks::read(&timeline.need("tracks")?, clip, emote, duration);
    clip.run_with(programs, 0);
    Some(())
}
